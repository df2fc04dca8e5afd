"""The colours of a hex map, beyond those that every map has."""

from typing import NamedTuple

from maproom.core.engine.scenario import Colour
from maproom.tui.render import palette
from maproom.tui.render.palette import CellStyle

_GRID_LINES: dict[Colour, int] = {
    "grey": 246,
    "sand": 144,
    "blue": 108,
    "brown": 137,
    "red": 131,
    "green": 106,
    "teal": 139,
}

# A ground is a background, with the faint colour of the grid on it as its foreground.
GROUNDS = {colour: CellStyle(line, palette.SIDE_COLOURS[colour].ground) for colour, line in _GRID_LINES.items()}
LIT = CellStyle(186, palette.LIT_GROUND)
CURSOR = CellStyle(178, palette.CURSOR_GROUND)
CONTESTED = CellStyle(180, palette.CONTESTED_GROUND)
SHADED = CellStyle(134, palette.SHADED_GROUND)

SCENERY = {"forest": palette.HEX_FOREST, "marsh": 30, "mountain": 95}
MARK = CellStyle(palette.BLACK, 255, bold=True, monochrome="bold")
FRONTIER = 241
TOWN = 240
RIVER_BEHIND_LINE = 117
"""The background of a front or a fortified line that follows a river."""
NUMBER = CellStyle(238, 255)


class Ink(NamedTuple):
    """A character that is written on whatever ground lies under it."""

    char: str
    foreground: int | None = None
    """None for the grid, which takes its colour from the ground, and gives way where two grounds meet."""
    bold: bool = False
    background: int | None = None
    """In place of the ground's."""

    def style_on(self, ground: CellStyle) -> CellStyle:
        return CellStyle(self.foreground or ground.foreground, self.background or ground.background, self.bold)

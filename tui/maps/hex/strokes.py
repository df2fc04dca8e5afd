"""The lines that a hexside can be drawn with."""

from typing import Literal, NamedTuple

from maproom.tui.maps.hex.shapes import EAST, NORTH_WEST, SIZES, SOUTH_EAST, WEST, HexSize
from maproom.tui.render.display_options import DisplayOptions

Feature = Literal["grid", "border", "river", "major river", "fortified"]
"""What can run along a hexside."""


class Stroke(NamedTuple):
    """The characters of one kind of line."""

    upright: str
    rising: tuple[str, str, str]
    """A side that slopes up to the right, at each of the SIZES."""
    falling: tuple[str, str, str]
    top: str
    """Where two slopes meet at the top of a hex."""
    bottom: str

    def side(self, size: HexSize, direction: int) -> str:
        """A character for each cell of one side of a hex."""
        if direction in (EAST, WEST):
            return self.upright * (size.down - 1)
        slopes = self.rising if direction in (NORTH_WEST, SOUTH_EAST) else self.falling
        return slopes[SIZES.index(size)]


def _uniform(char: str) -> Stroke:
    """A line of one character, whichever way it runs."""
    slopes = (char, char * 2, char * 3)
    return Stroke(char, slopes, slopes, char, char)


_UNICODE: dict[Feature, Stroke] = {
    "grid": Stroke("│", ("╱", "⡠⠔", "⡠⠔⠊"), ("╲", "⠢⢄", "⠑⠢⢄"), "⠉", "⣀"),
    "border": Stroke("╏", ("•", "⠤⠒", "⠤⠒⠊"), ("•", "⠒⠤", "⠑⠒⠤"), "⠉", "⣀"),
    "river": Stroke("┃", ("╱", "⣠⠞", "⣠⠴⠚"), ("╲", "⠳⣄", "⠓⠦⣄"), "⠛", "⣤"),
    "major river": Stroke("█", ("▞", "▄▀", "▄▞▀"), ("▚", "▀▄", "▀▚▄"), "▀", "▄"),
    "fortified": _uniform("#"),
}
_ASCII: dict[Feature, Stroke] = {
    "grid": Stroke("|", ("/", ".'", ".-'"), ("\\", "'.", "'-."), " ", " "),
    "border": _uniform(":"),
    "river": Stroke("|", ("/", ".'", ".-'"), ("\\", "'.", "'-."), "'", "."),
    "major river": _uniform("="),
    "fortified": _uniform("#"),
}
# Without colour, rivers must stand out by their shape alone. So the grid is only dots, and a border is no line.
_MONOCHROME: dict[Feature, Stroke] = {
    "grid": _uniform(" ")._replace(top=".", bottom="."),
    "border": _ASCII["border"],
}


def stroke_for(feature: Feature, display_options: DisplayOptions) -> Stroke:
    """The line to draw a feature with."""
    if not display_options.colour and feature in _MONOCHROME:
        return _MONOCHROME[feature]
    return _ASCII[feature] if display_options.ascii else _UNICODE[feature]

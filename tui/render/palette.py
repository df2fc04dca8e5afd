"""Every colour, from the 256 that all terminals have, with what stands in for it under NO_COLOR."""

from functools import cache
from typing import NamedTuple

from rich.color import Color
from rich.style import Style

from maproom.core.display.scene import Tone
from maproom.core.engine.scenario import Colour


class CellStyle(NamedTuple):
    """The style of a character cell. Colours are numbers among the terminal's 256."""

    foreground: int
    background: int
    bold: bool = False
    monochrome: str = ""
    """Rich's text attributes, such as "reverse", to use when there is no colour."""

    def on(self, background: int) -> "CellStyle":
        """The same style on another background."""
        return CellStyle(self.foreground, background, self.bold, self.monochrome)


class SideColours(NamedTuple):
    """The shades of one side's colour."""

    ground: int
    """The background of the areas that it holds."""
    lit: int
    """A paler shade of it, for those that can be picked."""
    border: int
    """The lines between those areas."""
    counter: int
    counter_below: int
    """A shade apart, for a counter that touches the one above it."""
    text: int
    """For writing about the side, on the screen's dark background."""
    trail: int
    """For a line on any ground."""


# Blue is kept for water and counters, so the sides of that colour and of teal hold ground of another.
SIDE_COLOURS: dict[Colour, SideColours] = {
    "grey": SideColours(ground=249, lit=253, border=239, counter=236, counter_below=239, text=250, trail=232),
    "sand": SideColours(ground=187, lit=230, border=58, counter=100, counter_below=58, text=180, trail=58),
    "blue": SideColours(ground=151, lit=194, border=22, counter=25, counter_below=26, text=111, trail=19),
    "brown": SideColours(ground=180, lit=222, border=94, counter=94, counter_below=130, text=173, trail=94),
    "red": SideColours(ground=174, lit=217, border=52, counter=124, counter_below=160, text=210, trail=88),
    "green": SideColours(ground=149, lit=192, border=22, counter=22, counter_below=28, text=114, trail=22),
    "teal": SideColours(ground=182, lit=225, border=53, counter=23, counter_below=30, text=80, trail=23),
}
UNOWNED = SideColours(ground=255, lit=229, border=242, counter=240, counter_below=243, text=255, trail=240)
"""For an area that nobody holds."""

# Text, panels and bars

# The same greys as in maproom.tcss.
BACKGROUND = 234
BAR = 236
GOLD = 221
BLACK = 16
WHITE = 231

TEXT = CellStyle(252, BACKGROUND)
TONES: dict[Tone, CellStyle] = {
    "plain": TEXT,
    "strong": CellStyle(WHITE, BACKGROUND, bold=True),
    "quiet": CellStyle(246, BACKGROUND),
    "warning": CellStyle(215, BACKGROUND, monochrome="bold"),
}
QUIET = TONES["quiet"]
TITLE = CellStyle(GOLD, BACKGROUND, bold=True)
GAIN = CellStyle(116, BACKGROUND)
LOSS = CellStyle(215, BACKGROUND)
FAINT = CellStyle(239, BACKGROUND)
KEY = CellStyle(GOLD, BACKGROUND, bold=True)
CURSOR = CellStyle(BLACK, 220, bold=True, monochrome="reverse")
ALARM = CellStyle(WHITE, 124, bold=True, monochrome="reverse")
DIE = CellStyle(BLACK, 255, bold=True, monochrome="reverse")
SOURCES = {
    "printed": QUIET,
    "interpreted": CellStyle(116, BACKGROUND, monochrome="bold"),
    "reconstructed": TONES["warning"],
}

# Counters

COUNTER_TEXT = 255
LIT_COUNTER_TEXT = 226
COUNTER_MONOCHROME = ("reverse", "underline", "italic underline")
"""By a side's place in the scenario, so that its counters stay apart without colour."""
HIDDEN_COUNT = CellStyle(WHITE, BLACK, bold=True)
"""The number of counters that an area has no room for."""

# Either kind of map

SEA = CellStyle(74, 67)
SEA_TITLE = 195
SEA_NAME = CellStyle(SEA_TITLE, SEA.background)
LABEL = BLACK
PLACE_NAME = 237
FRONT = 124
RIVER = 26
"""The line of a river, on any ground."""
ARROW = CellStyle(WHITE, 160, bold=True, monochrome="reverse")
PLANNED_ARROW = CellStyle(WHITE, 28, bold=True, monochrome="reverse")
BADGE = CellStyle(WHITE, 22, bold=True, monochrome="reverse")
OVERLAY_NAME = CellStyle(WHITE, 54, bold=True, monochrome="reverse")

# The backgrounds that highlight a space.
CONTESTED_GROUND = 223
LIT_GROUND = 230
CURSOR_GROUND = 227
SHADED_GROUND = 177

# Area maps

SEA_BORDER = CellStyle(WHITE, SEA.background)
NEUTRAL = CellStyle(187, 101)
"""Land that is out of play."""
NEIGHBOUR = CellStyle(BLACK, 222, bold=True, monochrome="underline")
THEATRE_NAME = CellStyle(GOLD, BAR, bold=True, monochrome="reverse")
MAJOR_RIVER = CellStyle(195, 33)
MINOR_RIVER = CellStyle(RIVER, 117)
BRIDGE = CellStyle(WHITE, BLACK, bold=True, monochrome="reverse")
WALL = 52
FRONT_GROUND = 224
FRONT_LINE = CellStyle(FRONT, FRONT_GROUND, bold=True)
FRONT_BAND = 160
"""Brighter than the red counters that touch it."""
WALL_BAND = BLACK
RIVER_OUT_OF_PLAY = 117
SCENIC_RIVER = 68
"""Paler than a border, since the rules don't know it."""
RIVER_ON_BORDER = 17
THIN_BORDER = 232
CITY = 239
VICTORY_POINTS = 52
SCENERY = {"forest": 65, "hills": 242, "marsh": 66}
SEA_HIGHLIGHTS = {LIT_GROUND: 74, CURSOR_GROUND: 117, CONTESTED_GROUND: 139}
"""What each highlight becomes at sea, which must still look like water."""
LIT_GROUNDS = {shades.ground: shades.lit for shades in (*SIDE_COLOURS.values(), UNOWNED)}
"""What LIT_GROUND becomes on land, which must still show who holds it."""
LIGHT_GROUNDS = frozenset(
    (
        *LIT_GROUNDS.keys(),
        *LIT_GROUNDS.values(),
        *(CONTESTED_GROUND, LIT_GROUND, CURSOR_GROUND, SHADED_GROUND, SEA.background),
    )
)
"""Those that a line in any side's colour can be seen on."""

# Hex maps. The rest of their colours are in maps/hex/colours.py.

HEX_FOREST = 28

# Themes

COLOUR_BLIND = {
    # The ground: the sides', nobody's and a battle's.
    187: 185,
    151: 193,
    149: 151,
    180: 179,
    255: 253,
    CONTESTED_GROUND: 216,
    # Their counters, and the arrows.
    124: 88,
    160: 166,
    22: 29,
    28: 29,
    23: 97,
    30: 97,
    # What had the colours that the ground now has.
    193: 229,
    253: WHITE,
}
"""What the theme of that name puts in place of a colour, so that the sides differ to any eye."""


@cache
def rich_style(style: CellStyle, colour: bool) -> Style:
    """A cell's style as Rich has it: with its colours, or else with the attributes that replace them."""
    bold = style.bold or None  # to Rich, False would turn bold off, where None leaves it unset
    if not colour:
        return Style(bold=bold) + Style.parse(style.monochrome or "none")
    return Style(color=Color.from_ansi(style.foreground), bgcolor=Color.from_ansi(style.background), bold=bold)

"""Every colour, from the 256 that all terminals have, with what stands in for it under NO_COLOR."""

from functools import cache
from typing import NamedTuple

from rich.color import Color
from rich.style import Style

from maproom.core.display.scene import Tone
from maproom.core.engine.scenario import Colour


class Ink(NamedTuple):
    fore: int
    back: int
    bold: bool = False
    mono: str = ""
    """Text attributes that take the colours' place."""

    def on(self, back: int) -> "Ink":
        return Ink(self.fore, back, self.bold, self.mono)


class SideColours(NamedTuple):
    ground: int
    border: int
    counter: int
    counter_below: int
    """A shade apart, for a counter that touches the one above it."""
    text: int


SIDE_COLOURS: dict[Colour, SideColours] = {
    "grey": SideColours(ground=249, border=242, counter=236, counter_below=239, text=250),
    "sand": SideColours(ground=187, border=101, counter=100, counter_below=58, text=180),
    "blue": SideColours(ground=153, border=67, counter=25, counter_below=26, text=111),
    "brown": SideColours(ground=180, border=137, counter=94, counter_below=130, text=173),
    "red": SideColours(ground=217, border=131, counter=124, counter_below=160, text=210),
    "green": SideColours(ground=151, border=108, counter=22, counter_below=28, text=114),
    "teal": SideColours(ground=116, border=30, counter=23, counter_below=30, text=80),
}
# By a side's place in the scenario, so that its counters stay apart without colour.
COUNTER_MONO = ("reverse", "underline", "italic underline")

# The same greys as in maproom.tcss.
BACKGROUND = 234
BAR = 236
GOLD = 221

TEXT = Ink(252, BACKGROUND)
TONES: dict[Tone, Ink] = {
    "plain": TEXT,
    "strong": Ink(231, BACKGROUND, bold=True),
    "quiet": Ink(246, BACKGROUND),
    "warning": Ink(215, BACKGROUND, mono="bold"),
}
QUIET = TONES["quiet"]
TITLE = Ink(GOLD, BACKGROUND, bold=True)
FAINT = Ink(239, BACKGROUND)
KEY = Ink(GOLD, BACKGROUND, bold=True)
CURSOR = Ink(16, 220, bold=True, mono="reverse")
ALARM = Ink(231, 124, bold=True, mono="reverse")
DIE = Ink(16, 255, bold=True, mono="reverse")
SOURCES = {"printed": QUIET, "interpreted": Ink(116, BACKGROUND, mono="bold"), "reconstructed": TONES["warning"]}

SEA = Ink(74, 67)
SEA_TITLE = 195
SEA_NAME = Ink(SEA_TITLE, SEA.back)
SEA_BORDER = Ink(146, SEA.back)
NEUTRAL = Ink(238, 108)
"""Land that is out of play."""
UNALIGNED = SideColours(ground=255, border=247, counter=240, counter_below=243, text=255)
"""An area that nobody holds."""
NEIGHBOUR = Ink(16, 222, bold=True, mono="underline")
MORE = Ink(231, 16, bold=True)
THEATRE_NAME = Ink(GOLD, BAR, bold=True, mono="reverse")
MAJOR_RIVER = Ink(195, 33)
MINOR_RIVER = Ink(26, 117)
BRIDGE = Ink(231, 16, bold=True, mono="reverse")
FRONT = 160
WALL = 52
FRONT_GROUND = 181
ARROW = Ink(231, 160, bold=True, mono="reverse")
PLANNED_ARROW = Ink(231, 22, bold=True, mono="reverse")
CONTESTED_GROUND = 223
LIT_GROUND = 230
CURSOR_GROUND = 227
SEA_TINTS = {LIT_GROUND: 74, CURSOR_GROUND: 117, CONTESTED_GROUND: 139}
"""A sea that is picked out must still look like water."""
LIT_UNALIGNED = 229
"""The usual tint is too near to white."""
SCENERY = {"forest": ("♣", 65), "hills": ("^", 242), "marsh": ("„", 66)}
LABEL = 16
PLACE_NAME = 239
POINTS = 88
BADGE = Ink(231, 22, bold=True, mono="reverse")
LIT_COUNTER = 226
SHADED_GROUND = 183
OVERLAY_NAME = Ink(231, 54, bold=True, mono="reverse")

# A hex map: each ground is the colour of what is drawn on it, then its own.
HEX_LANDS: dict[Colour, Ink] = {
    "grey": Ink(247, 250),
    "sand": Ink(144, 187),
    "blue": Ink(110, 153),
    "brown": Ink(137, 180),
    "red": Ink(174, 217),
    "green": Ink(108, 151),
    "teal": Ink(73, 116),
}
HEX_GROUNDS = {"forest": Ink(22, 108), "marsh": Ink(23, 115), "mountain": Ink(58, 138)}
HEX_GRID = {108: 65, 115: 72, 138: 95}
"""For rough ground, on which the grid is fainter than the scenery."""
HEX_LIT = {108: 193, 115: 194, 138: 224}
"""Rough ground keeps a little of its colour when it is lit."""
OUT_OF_PLAY = Ink(242, 245)
HEXSIDES = {"border": 160, "river": 21, "major river": 33, "fortified": 16}
HEXSIDES_BEHIND = {"border": 181, "river": 117, "major river": 33}
CAPTION = 238
COUNTER_NAME = 250

COLOUR_BLIND = {
    249: 250,
    187: 193,
    153: 117,
    180: 179,
    217: 174,
    116: 141,  # the sides' ground
    124: 88,
    160: 166,
    22: 29,
    28: 29,
    23: 97,
    30: 97,  # their counters, and the arrows
    117: 39,
    193: 229,  # what had the colours that the ground now has
}
"""What the theme of that name puts in place of a colour, so that the sides differ to any eye."""


@cache
def style(ink: Ink, colour: bool) -> Style:
    if not colour:
        return Style(bold=ink.bold or None) + Style.parse(ink.mono or "none")
    return Style(color=Color.from_ansi(ink.fore), bgcolor=Color.from_ansi(ink.back), bold=ink.bold or None)

"""Colours for a terminal that has only 8 or 16 of them.

Those are too few for shaded ground, so the map is drawn as it is with no colour, in lines and patterns on black, and
then tinted. Only counters have a background, which is one of the first eight: the Linux console has no others.
"""

from functools import cache

from rich.style import Style

from maproom.core.engine.scenario import Colour
from maproom.tui.render import palette
from maproom.tui.render.palette import CellStyle

PLAIN = Style(color="white", bgcolor="black")

_COUNTERS: dict[Colour, str] = {
    "grey": "black on white",
    "sand": "black on yellow",
    "blue": "bright_white on blue",
    "brown": "bright_white on magenta",
    "red": "bright_white on red",
    "green": "black on green",
    "teal": "black on cyan",
}
_INKS: dict[Colour, str] = {
    "grey": "white",
    "sand": "yellow",
    "blue": "bright_blue",
    "brown": "bright_magenta",
    "red": "bright_red",
    "green": "green",
    "teal": "cyan",
}
_GROUND_INKS: dict[Colour, str] = _INKS | {"blue": "bright_green", "teal": "magenta"}
"""On the map, blue and cyan are for water."""
_WATER = "blue"
_RIVER = "bright_cyan"
_FRONT = "bright_red"
_HIGHLIGHT = "bright_yellow"

_INK_BY_FOREGROUND = {
    palette.GOLD: _HIGHLIGHT,
    palette.TONES["warning"].foreground: _HIGHLIGHT,
    palette.FRONT: _FRONT,
    palette.RIVER: _RIVER,
    palette.HEX_FOREST: "green",
    palette.SEA.foreground: _WATER,
}
_INK_BY_BACKGROUND = {
    palette.SEA.background: "cyan",
    palette.MAJOR_RIVER.background: _RIVER,
    palette.CURSOR.background: _HIGHLIGHT,
    palette.CURSOR_GROUND: _HIGHLIGHT,
    palette.ALARM.background: _FRONT,
}


@cache
def rich_style(style: CellStyle) -> Style:
    """A cell's style in the basic colours."""
    side_colour = _counter_colour(style)
    if side_colour:
        # A lit counter is underlined, since bold would turn black into grey.
        return Style.parse(_COUNTERS[side_colour]) + Style(underline=style.bold or None)
    return palette.rich_style(style, colour=False) + PLAIN + Style(color=_ink(style))


def _counter_colour(style: CellStyle) -> Colour | None:
    """The colour of the side whose counter has this style, if it is a counter's."""
    is_in_counters_ink = style.foreground in (palette.COUNTER_TEXT, palette.LIT_COUNTER_TEXT)
    if not (is_in_counters_ink and style.monochrome):
        return None
    for colour, shades in palette.SIDE_COLOURS.items():
        if style.background in (shades.counter, shades.counter_below):
            return colour
    return None


def _ink(style: CellStyle) -> str | None:
    if style.foreground in _INK_BY_FOREGROUND:
        return _INK_BY_FOREGROUND[style.foreground]
    for colour, shades in palette.SIDE_COLOURS.items():
        is_about_side = style.foreground == shades.text and style.background in (palette.BACKGROUND, palette.BAR)
        is_on_its_colour = style.background in (shades.counter, shades.counter_below)
        is_its_arrow = is_on_its_colour and style.foreground == palette.ARROW.foreground
        is_its_trail = style.foreground == shades.trail and style.bold
        if is_about_side or is_its_arrow or is_its_trail:
            return _INKS[colour]
    for colour, shades in palette.SIDE_COLOURS.items():
        if style.background in (shades.ground, shades.lit):
            return _GROUND_INKS[colour]
    return _INK_BY_BACKGROUND.get(style.background)

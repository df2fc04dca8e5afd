"""Textual line filters, which change all that is drawn on its way to the terminal."""

from collections.abc import Mapping
from functools import cache, lru_cache

from rich.color import Color, ColorType
from rich.segment import Segment
from rich.style import Style
from textual.filter import LineFilter

from maproom.tui.render import basic_colours
from maproom.tui.render.asciify import asciify
from maproom.tui.render.palette import GOLD

_MENU_CURSOR = Color.from_ansi(GOLD).get_truecolor()


class Ascii(LineFilter):
    """Replaces every character with ASCII of the same width."""

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [Segment(asciify(text), style, control) for text, style, control in segments]


class ReversedCursor(LineFilter):
    """Keeps a menu's cursor in sight once its colour is gone. Textual's lists ignore `text-style: reverse`."""

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [Segment(text, _reversed_if_cursor(style), control) for text, style, control in segments]


def _reversed_if_cursor(style: Style | None) -> Style | None:
    if style and style.bgcolor and style.bgcolor.triplet == _MENU_CURSOR:
        return style + Style(reverse=True)
    return style


class BasicColours(LineFilter):
    """Makes plain whatever is not yet in the basic colours, which is all that Textual draws itself."""

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [Segment(text, _in_basic_colours(style), control) for text, style, control in segments]


@lru_cache(maxsize=1024)
def _in_basic_colours(style: Style | None) -> Style:
    if style is None:
        return basic_colours.PLAIN
    if all(colour and colour.type == ColorType.STANDARD for colour in (style.color, style.bgcolor)):
        return style
    return style + basic_colours.PLAIN


class Recolour(LineFilter):
    """Replaces colours, in text and backgrounds alike. `changes` maps old to new, by number among the 256."""

    def __init__(self, changes: Mapping[int, int]) -> None:
        super().__init__()
        self._replacements: dict[Color | None, Color] = {
            Color.from_ansi(old): Color.from_ansi(new) for old, new in changes.items()
        }
        self._cached_recolour = cache(self._recolour)

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        recolour = self._cached_recolour
        return [Segment(text, recolour(style) if style else style, control) for text, style, control in segments]

    def _recolour(self, style: Style) -> Style:
        foreground = self._replacements.get(style.color)
        background = self._replacements.get(style.bgcolor)
        return style + Style.from_color(foreground, background)

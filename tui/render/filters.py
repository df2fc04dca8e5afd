"""Textual line filters, which change all that is drawn on its way to the terminal."""

from collections.abc import Mapping
from functools import cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.filter import LineFilter

from maproom.tui.render.asciify import asciify


class Ascii(LineFilter):
    """Replaces every character with ASCII of the same width."""

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [Segment(asciify(text), style, control) for text, style, control in segments]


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

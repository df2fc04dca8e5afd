"""Changes to all that is drawn, made on its way to the terminal."""

from collections.abc import Mapping
from functools import cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.filter import LineFilter

from maproom.tui.render.asciify import asciify


class Ascii(LineFilter):
    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [Segment(asciify(text), style, control) for text, style, control in segments]


class Recolour(LineFilter):
    def __init__(self, changes: Mapping[int, int]) -> None:
        super().__init__()
        self._colours: dict[Color | None, Color] = {
            Color.from_ansi(old): Color.from_ansi(new) for old, new in changes.items()
        }
        self._changed = cache(self._change)

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [Segment(text, style and self._changed(style), control) for text, style, control in segments]

    def _change(self, style: Style) -> Style:
        return style + Style.from_color(self._colours.get(style.color), self._colours.get(style.bgcolor))

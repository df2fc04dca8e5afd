"""Fits the counters in a hex into its body."""

from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.display.scene import Counter
from maproom.core.maps.geometry import Rect
from maproom.tui.maps.counters import factors, signs
from maproom.tui.render.look import Look

_NAMED_WIDTH = 7  # for an id beside the factors


class Row(NamedTuple):
    counter: Counter
    text: str
    name_width: int = 0
    """How much of the text is an id, to be set apart from the factors that follow it."""


def rows_of(stack: Sequence[Counter], body: Rect, look: Look, wanted: Sequence[str | None] = ()) -> list[Row]:
    """A lone counter has two rows where there is room. In a stack too tall to show, those `wanted` come to the top."""
    width = body.width
    if len(stack) == 1 and body.height > 1:
        counter, width = stack[0], min(width, 5)
        return [Row(counter, counter.id[:width].center(width)), Row(counter, _marked(counter, look, width))]
    if len(stack) > body.height:
        stack = sorted(stack, key=lambda counter: counter.id not in wanted)[: body.height]
    if width < _NAMED_WIDTH:
        return [Row(counter, _marked(counter, look, width)) for counter in stack]
    return [Row(counter, *_named(counter, look, width)) for counter in stack]


def _marked(counter: Counter, look: Look, width: int) -> str:
    figures = factors(counter)
    indent = " " * ((width - len(figures)) // 2)
    return (indent + figures + signs(counter.marks, look))[:width].ljust(width)


def _named(counter: Counter, look: Look, width: int) -> tuple[str, int]:
    figures, name = factors(counter), counter.id
    room = width - len(figures)
    if len(name) >= room and name[-1].isdigit():  # or its number would run into its strength
        name = name[: room - 2] + name[-1]
    return (name + signs(counter.marks, look))[:room].ljust(room) + figures, len(name)

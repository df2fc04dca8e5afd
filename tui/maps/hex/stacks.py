"""Fits the counters in a hex into its body."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.display.scene import Counter, Scene
from maproom.core.maps.geometry import Rect
from maproom.tui.maps.counters import factors, mark_symbols
from maproom.tui.render.display_options import DisplayOptions

_WIDTH_FOR_IDS = 7  # for an id beside the factors
_LONE_COUNTER_WIDTH = 5


class StackRow(NamedTuple):
    """One row of a hex's body, and the counter that it shows."""

    counter: Counter
    text: str
    id_width: int = 0
    """How much of the text is an id, to be set apart from the factors that follow it."""


def stacks_of(scene: Scene) -> dict[str, list[Counter]]:
    """The counters in each hex that has any."""
    stacks = defaultdict(list)
    for counter in scene.counters:
        if counter.space:
            stacks[counter.space].append(counter)
    return dict(stacks)


def stack_rows(
    stack: Sequence[Counter], body: Rect, display_options: DisplayOptions, on_top: Sequence[str | None] = ()
) -> list[StackRow]:
    """The rows that show a stack, from the top down.

    A lone counter has two rows where there is room. A stack too tall to show keeps the counters named in `on_top`.
    """
    if len(stack) == 1 and body.height > 1:
        counter = stack[0]
        width = min(body.width, _LONE_COUNTER_WIDTH)
        return [StackRow(counter, counter.id[:width].center(width)), _factors_row(counter, display_options, width)]
    if len(stack) > body.height:
        stack = sorted(stack, key=lambda counter: counter.id not in on_top)[: body.height]
    if body.width < _WIDTH_FOR_IDS:
        return [_factors_row(counter, display_options, body.width) for counter in stack]
    return [_id_and_factors_row(counter, display_options, body.width) for counter in stack]


def _factors_row(counter: Counter, display_options: DisplayOptions, width: int) -> StackRow:
    """The factors in the middle, followed by such marks as fit."""
    numbers = factors(counter)
    indent = " " * ((width - len(numbers)) // 2)
    return StackRow(counter, _to_width(indent + numbers + mark_symbols(counter.marks, display_options), width))


def _id_and_factors_row(counter: Counter, display_options: DisplayOptions, width: int) -> StackRow:
    """The id and such marks as fit on the left, and the factors on the right."""
    numbers = factors(counter)
    room = width - len(numbers)
    name = counter.id
    if len(name) >= room and name[-1].isdigit():
        # Its last digit would run into its strength, so shorten it in the middle to leave a space.
        name = name[: room - 2] + name[-1]
    return StackRow(counter, _to_width(name + mark_symbols(counter.marks, display_options), room) + numbers, len(name))


def _to_width(text: str, width: int) -> str:
    return text[:width].ljust(width)

"""Fits the counters in a hex into its body."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from maproom.core.display.scene import Counter, Scene
from maproom.core.maps.geometry import Rect
from maproom.tui.maps.counters import SMALL_KINDS, factors, mark_symbols
from maproom.tui.render.display_options import DisplayOptions

_LONE_COUNTER_WIDTH = 9
_LEAST_LETTERS = 3  # for the start of a word to be known
_NUMERAL = re.compile(r"\d|[IVX]+$")
_ORDINAL_ENDING = re.compile(r"(?<=\d)(st|nd|rd|th)$")


class StackRow(NamedTuple):
    """One row of a hex's body, and the counter that it shows."""

    counter: Counter
    name: str
    figures: str
    """They follow the name, and light up when the counter can be picked."""

    @property
    def width(self) -> int:
        return cell_len(self.name + self.figures)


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
    """The rows that show a stack, from the top down. The counters named in `on_top` are sure of a row.

    A lone counter has two rows where there is room. Those that are too many for a row each share the last.
    """
    if len(stack) == 1 and body.height > 1:
        return _lone_rows(stack[0], min(body.width, _LONE_COUNTER_WIDTH), display_options)
    if len(stack) <= body.height:
        return [_row([counter], body, display_options) for counter in stack]
    stack = sorted(stack, key=lambda counter: counter.id not in on_top)
    if body.height == 1 and stack[0].id in on_top:
        return [_row(stack[:1], body, display_options)]
    last = body.height - 1
    rows = [_row([counter], body, display_options) for counter in stack[:last]]
    return [*rows, _row(stack[last:], body, display_options)]


def shortened(name: str, width: int) -> str:
    """A name in so many cells. It keeps its first word and, if it can, a last letter such as that of "Kleist B"."""
    words = name.replace(",", "").split()
    if len(words) < 2:
        return set_cell_size(name, width).rstrip()
    first, second = words[:2]
    number = _ORDINAL_ENDING.sub("", first)
    if len(words[-1]) == 1:
        letter = words[-1]
        forms = [name, f"{first} {letter}", number + letter]
        if number == first and width - 2 >= _LEAST_LETTERS:
            forms = [name, f"{set_cell_size(first, width - 2).rstrip()} {letter}"]
    elif len(first) <= _LEAST_LETTERS and not _NUMERAL.match(first):
        # So short a word, as in "De Gaulle", is no name by itself.
        forms = [name, f"{first} {second}", set_cell_size(first + second, width)]
    else:
        forms = [name, f"{first} {second}", first]
    fitting = [form for form in forms if cell_len(form) <= width]
    return fitting[0] if fitting else set_cell_size(number, width).rstrip()


def _lone_rows(counter: Counter, width: int, display_options: DisplayOptions) -> list[StackRow]:
    name = shortened(counter.label, width)
    indent = " " * ((width - cell_len(name)) // 2)
    figures = factors(counter).center(width).rstrip() + mark_symbols(counter.marks, display_options)
    return [
        StackRow(counter, set_cell_size(indent + name, width), ""),
        StackRow(counter, "", set_cell_size(figures, width)),
    ]


def _row(counters: Sequence[Counter], body: Rect, display_options: DisplayOptions) -> StackRow:
    """One row for one or more counters: their strength and a sign, after a name if the hex has room."""
    strongest = max(counters, key=lambda counter: counter.value)
    strength = str(sum(counter.value for counter in counters))
    marks = "".join(mark_symbols(counter.marks, display_options) for counter in counters)
    kind = "" if strongest.kind == "infantry" else SMALL_KINDS[strongest.kind]
    if body.height == 1:
        # A mark matters more than the kind, and takes its place if there is room for only one.
        figures = marks[:1].rjust(1) + strength + kind if len(strength) == 1 else strength + (marks[:1] or kind)
        return StackRow(strongest, "", set_cell_size(figures, body.width))

    figures = strength + marks[:1]
    if body.width >= _LONE_COUNTER_WIDTH:
        figures = strength + (marks[:1] or kind)
    room = body.width - len(figures) - 1
    name = shortened(strongest.label, room) if len(counters) == 1 else f"+{len(counters)}"
    return StackRow(strongest, set_cell_size(name, room + 1), figures)

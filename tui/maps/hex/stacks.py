"""Fits the counters in a hex into its body."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from maproom.core.display.scene import Counter, Scene
from maproom.core.maps.geometry import Rect
from maproom.tui.maps.counters import face, half_symbol, kind_symbol, signs
from maproom.tui.render.display_options import DisplayOptions

_LONE_COUNTER_WIDTH = 9
_SHORTEST_ABBREVIATION = 5  # with its full stop; less would look like a code
_PARTICLES = ("de", "la", "le", "van", "von")  # no names by themselves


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
    if stack and body.height == 1:
        picked = [counter for counter in stack if counter.id in on_top]
        return [_small_row(picked[:1] or stack, body.width, display_options)]
    if len(stack) <= body.height:
        return [_named_row(counter, body.width, display_options) for counter in stack]
    stack = sorted(stack, key=lambda counter: counter.id not in on_top)
    last = body.height - 1
    rows = [_named_row(counter, body.width, display_options) for counter in stack[:last]]
    return [*rows, _row_for_the_rest(stack[last:], body.width)]


def name_within(counter: Counter, width: int) -> str:
    """As many whole words of a counter's name as fit; or else its shortest name; or else nothing."""
    words = counter.label.replace(",", "").split()
    for count in range(len(words), 0, -1):
        name = " ".join(words[:count])
        if cell_len(name) <= width and words[count - 1].lower() not in _PARTICLES:
            return name
    return counter.shortest if cell_len(counter.shortest) <= width else ""


def abbreviated(counter: Counter, width: int) -> str:
    """For a name of which not one word fits: its beginning and a full stop, or else nothing."""
    if width < _SHORTEST_ABBREVIATION or not counter.label:
        return ""
    return f"{set_cell_size(counter.label, width - 1).rstrip()}."


def _lone_rows(counter: Counter, width: int, display_options: DisplayOptions) -> list[StackRow]:
    """The name above the kind and the figures. With no name, the kind takes its row."""
    heading = name_within(counter, width) or abbreviated(counter, width)
    symbol = kind_symbol(counter.kind, display_options)
    if not heading:
        heading, symbol = symbol, ""
    speed = "" if counter.speed is None else f"-{counter.speed}"
    marks = signs(counter, display_options)
    figures = _first_that_fits(
        width,
        f"{symbol} {counter.value}{speed}{marks}".lstrip(),
        f"{symbol} {counter.value}{marks}".lstrip(),
        f"{symbol}{counter.value}{marks}",
    )
    return [StackRow(counter, _centred(heading, width), ""), StackRow(counter, "", _centred(figures, width))]


def _named_row(counter: Counter, width: int, display_options: DisplayOptions) -> StackRow:
    """One counter of a stack: its face, after its name if that fits too. The widest hexes halve a symbol for it."""
    whole = face(counter, display_options)
    halved = f"{half_symbol(counter.kind, display_options)}{counter.value}{signs(counter, display_options)}"
    choices = (whole, halved) if width >= _LONE_COUNTER_WIDTH else (whole,)
    for shortened, figures in product((name_within, abbreviated), choices):
        room = width - cell_len(figures)
        name = shortened(counter, room - 1)
        if name:
            return StackRow(counter, set_cell_size(name, room), figures)
    spaced = face(counter, display_options, gap=" ")
    return StackRow(counter, "", _centred(_first_that_fits(width, spaced, whole), width))


def _row_for_the_rest(counters: Sequence[Counter], width: int) -> StackRow:
    strength = str(sum(counter.value for counter in counters))
    return StackRow(_strongest(counters), set_cell_size(f"+{len(counters)}", width - len(strength)), strength)


def _small_row(counters: Sequence[Counter], width: int, display_options: DisplayOptions) -> StackRow:
    """All that a hex of one row shows: the total strength and a sign. The kind gives way first."""
    strongest = _strongest(counters)
    all_signs = "".join(signs(counter, display_options) for counter in counters)
    figures = f"{sum(counter.value for counter in counters)}{all_signs[:1]}"
    half = half_symbol(strongest.kind, display_options)
    if half:
        figures = _first_that_fits(
            width, kind_symbol(strongest.kind, display_options) + figures, half + figures, figures
        )
    return StackRow(strongest, "", set_cell_size(figures.center(width), width))


def _strongest(counters: Sequence[Counter]) -> Counter:
    return max(counters, key=lambda counter: counter.value)


def _first_that_fits(width: int, *texts: str) -> str:
    """The last, if none does."""
    return next((text for text in texts if cell_len(text) <= width), texts[-1])


def _centred(text: str, width: int) -> str:
    indent = " " * ((width - cell_len(text)) // 2)
    return set_cell_size(indent + text, width)

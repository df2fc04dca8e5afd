"""Fits an area's title and counters into its label box, giving up detail only as it must."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from rich.cells import cell_len

from maproom.core.display.scene import Counter
from maproom.core.maps.geometry import Rect
from maproom.tui.maps.counters import (
    CounterFormat,
    compact_row,
    id_only,
    named_row,
    one_cell,
    padded_row,
    padded_two_rows,
    two_rows,
)
from maproom.tui.render.display_options import DisplayOptions

CounterSize = Literal["large", "usual", "small"]
"""Small counters show no names, and keep their symbols however crowded they are."""


class PlacedCounter(NamedTuple):
    """A counter's rows of text, and where they go."""

    counter: Counter
    box: Rect
    text: tuple[str, ...]


class AreaLayout(NamedTuple):
    """Where everything in an area goes."""

    box: Rect
    """All the room that it has."""
    title: Rect
    """The row for the id, points and marks."""
    spare_row: Rect | None
    """The row under the counters, if there is one."""
    counters: list[PlacedCounter]
    hidden: Sequence[Counter] = ()
    """The counters that there is no room for."""
    hidden_count: Rect | None = None
    """Where to say how many are hidden."""
    is_cramped: bool = False
    """Whether counters have lost their values, crowd the title, or are hidden."""


class _Plan(NamedTuple):
    """One way to lay out an area."""

    format: CounterFormat
    beside_title: bool = False
    """Whether the first row of counters shares the title's row."""
    by_side: bool = False
    """Whether each side's counters start a row of their own."""
    most_rows: int = 9
    is_cramped: bool = False

    @property
    def title_height(self) -> int:
        """The lines that the title has to itself."""
        return 0 if self.beside_title else 1


class _Formatted(NamedTuple):
    """A counter's rows of text, before they have a place."""

    counter: Counter
    text: tuple[str, ...]
    width: int


_Row = list[_Formatted]

_USUAL_PLANS = (
    _Plan(compact_row, by_side=True),
    _Plan(compact_row),
    _Plan(compact_row, beside_title=True, is_cramped=True),
    _Plan(id_only, is_cramped=True),
    _Plan(id_only, beside_title=True, is_cramped=True),
    _Plan(one_cell, is_cramped=True),
    _Plan(one_cell, beside_title=True, is_cramped=True),
)
# The best first.
_PLANS: dict[CounterSize, tuple[_Plan, ...]] = {
    "large": (
        _Plan(padded_two_rows, most_rows=1),
        _Plan(two_rows, most_rows=1),
        _Plan(padded_two_rows, by_side=True),
        _Plan(two_rows),
        _Plan(padded_row, by_side=True),
        _Plan(padded_row),
        *_USUAL_PLANS,
    ),
    "usual": _USUAL_PLANS,
    "small": (
        _Plan(padded_row, most_rows=1),
        _Plan(compact_row, by_side=True),
        _Plan(id_only, by_side=True),
        _Plan(id_only),
    ),
}
# For counters whose ids are codes: only these plans show their names, and so they come first.
_PLANS_WITH_NAMES = (_Plan(padded_two_rows, most_rows=1), _Plan(two_rows, most_rows=1), _Plan(named_row))
# A title and one row of counters. So much is centred, so that a title stays put whether or not troops are there.
_TYPICAL_HEIGHT: dict[CounterSize, int] = {"large": 3, "usual": 2, "small": 2}


def lay_out(
    boxes: Sequence[Rect],
    least_title_width: int,
    counters: Sequence[Counter],
    display_options: DisplayOptions,
    size: CounterSize,
) -> AreaLayout:
    """The most detailed layout that fits, in the first box that it fits. If none does, some counters are hidden."""
    plans = _PLANS[size]
    if size != "small" and any(counter.has_code_for_id for counter in counters):
        plans = _PLANS_WITH_NAMES + plans
    for plan in plans:
        formatted = [_format(counter, plan, display_options) for counter in counters]
        indent = least_title_width + 1 if plan.beside_title else 0
        row_height = len(formatted[0].text) if formatted else 1
        for box in boxes:
            rows = _pack(formatted, plan, box.width, indent)
            if _fits(rows, row_height, plan, box, indent):
                return _place(rows, row_height, plan, box, size)
    return _crowded_layout(max(boxes, key=lambda box: box.width * box.height), counters, display_options)


def _format(counter: Counter, plan: _Plan, display_options: DisplayOptions) -> _Formatted:
    text = plan.format(counter, display_options)
    return _Formatted(counter, text, cell_len(text[0]))


def _row_width(row: _Row) -> int:
    """With a space between one counter and the next."""
    return sum(item.width + 1 for item in row) - 1


def _pack(items: list[_Formatted], plan: _Plan, width: int, indent: int) -> list[_Row]:
    """Shares out counters among rows. `indent` is what the title takes of the first."""
    if plan.by_side:
        rows: list[_Row] = []
        for _, of_one_side in groupby(items, key=lambda item: item.counter.side):
            rows += _first_fit(list(of_one_side), width, indent)
        return rows
    if plan.beside_title:
        items = sorted(items, key=lambda item: -item.width)
    return _first_fit(items, width, indent)


def _first_fit(items: list[_Formatted], width: int, indent: int) -> list[_Row]:
    """Puts each counter on the first row with room for it. An indented first row is there even if it stays empty."""
    rows: list[_Row] = [[]] if indent else []
    for item in items:
        for index, row in enumerate(rows):
            room = width - indent if index == 0 else width
            if _row_width([*row, item]) <= room:
                row.append(item)
                break
        else:
            rows.append([item])
    return rows


def _fits(rows: list[_Row], row_height: int, plan: _Plan, box: Rect, indent: int) -> bool:
    if len(rows) > plan.most_rows or plan.title_height + row_height * len(rows) > box.height:
        return False
    if plan.beside_title and indent + _row_width(rows[0]) > box.width:
        return False
    return all(_row_width(row) <= box.width for row in rows)


def _place(rows: list[_Row], row_height: int, plan: _Plan, box: Rect, size: CounterSize) -> AreaLayout:
    """Centres each row of counters, but for one beside the title, which goes to the right."""
    height = plan.title_height + row_height * len(rows)
    centred_offset = (box.height - _TYPICAL_HEIGHT[size]) // 2
    top = box.y + max(0, min(box.height - height, centred_offset))

    placed = []
    for index, row in enumerate(rows):
        slack = box.width - _row_width(row)
        x = box.x + (slack if plan.beside_title and index == 0 else slack // 2)
        y = top + plan.title_height + index * row_height
        for item in row:
            placed.append(PlacedCounter(item.counter, Rect(x, y, item.width, row_height), item.text))
            x += item.width + 1

    title_width = box.width
    if plan.beside_title and rows[0]:
        title_width -= _row_width(rows[0]) + 1
    spare_row = None
    if top + height < box.y + box.height:
        spare_row = Rect(box.x, top + height, box.width, 1)
    return AreaLayout(box, Rect(box.x, top, title_width, 1), spare_row, placed, is_cramped=plan.is_cramped)


def _crowded_layout(box: Rect, counters: Sequence[Counter], display_options: DisplayOptions) -> AreaLayout:
    """As many counters as fit, in their order, and a count of the rest in the bottom right corner."""
    title = box._replace(height=1)
    if not counters:
        return AreaLayout(box, title, None, [])
    right = box.x + box.width
    last_y = box.y + max(box.height - 1, 0)
    count_width = min(len(f"+{len(counters)}"), box.width)
    count_box = Rect(right - count_width, last_y, count_width, 1)
    if count_box.y == title.y:
        title = title._replace(width=box.width - count_width)

    placed: list[PlacedCounter] = []
    x = box.x
    y = box.y + 1
    for counter in counters:
        text = id_only(counter, display_options)
        width = cell_len(text[0])
        if x + width > right and y < last_y:
            x = box.x
            y += 1
        limit = count_box.x if y == last_y else right
        if y > last_y or x + width > limit:
            break
        placed.append(PlacedCounter(counter, Rect(x, y, width, 1), text))
        x += width + 1

    hidden = counters[len(placed) :]
    return AreaLayout(box, title, None, placed, hidden, count_box if hidden else None, is_cramped=bool(hidden))

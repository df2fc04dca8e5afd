"""Rows in columns, with a cursor and a filter.

It draws lines for a canvas, where Textual's DataTable would redraw whole rows, and take keys in its own time.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from maproom.core.engine.user_text import folded
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, clipped, justified
from maproom.tui.render.palette import CellStyle
from maproom.tui.render.typeset import heading

_GAP = 1
_ROOMY_GAP = 2
_NARROWEST = 4


class Item(NamedTuple):
    cells: Sequence[str | int]
    """Numbers are set to the right."""
    key: int = 0
    style: CellStyle = palette.TEXT
    group: str = ""
    """A heading to stand above the first item that has it."""


class Columns(NamedTuple):
    widths: list[int]
    gap: int


def column_widths(headings: Sequence[str], items: Sequence[Item], width: int) -> Columns:
    """Fits the columns into a width. The widest give way first."""
    columns = zip(headings, *(item.cells for item in items), strict=True)
    widths = [max(cell_len(str(cell)) for cell in column) for column in columns]
    gaps = len(widths) - 1
    gap = _ROOMY_GAP if sum(widths) + _ROOMY_GAP * gaps <= width else _GAP
    while sum(widths) + gap * gaps > width and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1
    return Columns(widths, gap)


def set_row(cells: Sequence[str | int], widths: Sequence[int], gap: int) -> str:
    """One row's text, with each cell cut or padded to its column."""
    padded = []
    for cell, width in zip(cells, widths, strict=True):
        text = clipped(str(cell), width)
        padding = " " * (width - cell_len(text))
        padded.append(padding + text if isinstance(cell, int) else text + padding)
    return (" " * gap).join(padded)


def tabulated(headings: Sequence[str], items: Sequence[Item], width: int) -> list[Line]:
    """Every row, with no cursor."""
    columns = column_widths(headings, items, width)
    lines: list[Line] = [[(set_row(headings, *columns), palette.QUIET)]]
    lines += [[(set_row(item.cells, *columns), item.style)] for item in items]
    return lines


def has_words(item: Item, text: str) -> bool:
    """Whether a row has every word of a filter, in any case and with any accents."""
    row = folded(" ".join(map(str, item.cells)))
    return all(word in row for word in folded(text).split())


class Listing:
    def __init__(self, matches: Callable[[Item, str], bool] = has_words) -> None:
        self._matches = matches
        self._headings: Sequence[str] = ()
        self._all_items: Sequence[Item] = ()
        self._filter = ""
        self._columns_by_width: dict[int, Columns] = {}
        self._first_shown = 0
        self.items: Sequence[Item] = ()
        """Those that pass the filter."""
        self.at = 0
        """The cursor's place among them."""

    @property
    def picked(self) -> Item | None:
        return self.items[self.at] if self.items else None

    def fill(self, headings: Sequence[str], items: Sequence[Item]) -> None:
        """Replaces the rows. The cursor stays with its item, if that is still there."""
        self._headings = headings
        self._all_items = items
        self._columns_by_width = {}
        self._apply_filter(keep=self.picked)

    def find(self, text: str) -> None:
        """Sets the filter. The cursor goes to the first item found; it stays on its item when the filter is cleared."""
        picked = self.picked
        self._filter = text
        self.at = 0
        self._apply_filter(keep=None if text else picked)

    def step(self, by: int) -> None:
        self.at = max(0, min(self.at + by, len(self.items) - 1))

    def point_at(self, key: int) -> None:
        self.at = next((place for place, item in enumerate(self.items) if item.key == key), self.at)

    def lines(self, width: int, height: int) -> list[Line]:
        """The headings, the rows round the cursor and, if some don't fit, a line that says so."""
        if width not in self._columns_by_width:
            self._columns_by_width[width] = column_widths(self._headings, self._all_items, width - 1)
        columns = self._columns_by_width[width]
        rows, cursor_row = self._rows_with_groups()
        room = max(height - 1, 1)
        if len(rows) > room > 1:
            room -= 1  # for the last line
        self._scroll_to(cursor_row, len(rows), room)

        lines: list[Line] = [[(f" {set_row(self._headings, *columns)}", palette.QUIET)]]
        after_last_shown = self._first_shown + room
        for number, row in enumerate(rows[self._first_shown : after_last_shown], self._first_shown):
            if isinstance(row, str):
                lines.append([(" ", palette.TEXT), *heading(row, width - 1)])
            else:
                mark, style = ("►", palette.CURSOR) if number == cursor_row else (" ", row.style)
                lines.append(justified([(mark + set_row(row.cells, *columns), style)], [], width, style))
        if len(rows) > room:
            lines.append(self._place_line(has_more=after_last_shown < len(rows)))
        return lines

    def painted_lines(
        self, height: int, paint_item: Callable[[Item, bool], list[Line]], paint_group: Callable[[str], Line]
    ) -> list[Line]:
        """As `lines`, with no columns: `paint_item` is told whether its item has the cursor, and may take several."""
        rows, cursor_row = self._rows_with_groups()
        lines: list[Line] = []
        spaced_lines: list[Line] = []
        cursor_lines = range(1)
        for number, row in enumerate(rows):
            painted = [paint_group(row)] if isinstance(row, str) else paint_item(row, number == cursor_row)
            if number == cursor_row:
                cursor_lines = range(len(lines), len(lines) + len(painted))
            if isinstance(row, str) and lines:
                spaced_lines.append([])
            lines += painted
            spaced_lines += painted
        if len(spaced_lines) <= height:  # the groups stand apart only if there is room
            return spaced_lines
        if len(lines) <= height:
            return lines
        room = max(height - 1, 1)
        self._scroll_to(cursor_lines[-1], len(lines), room)
        self._scroll_to(cursor_lines[0], len(lines), room)
        after_last_shown = self._first_shown + room
        return [*lines[self._first_shown : after_last_shown], self._place_line(has_more=after_last_shown < len(lines))]

    def _place_line(self, *, has_more: bool) -> Line:
        more = " ▼" if has_more else ""
        return [(f" {self.at + 1} of {len(self.items)}{more}", palette.QUIET)]

    def _rows_with_groups(self) -> tuple[list[str | Item], int]:
        """The items with their groups' headings among them, and which of those rows has the cursor."""
        rows: list[str | Item] = []
        cursor_row = 0
        group = ""
        for place, item in enumerate(self.items):
            if item.group != group:
                group = item.group
                rows.append(group)
            if place == self.at:
                cursor_row = len(rows)
            rows.append(item)
        return rows, cursor_row

    def _scroll_to(self, cursor_row: int, rows: int, room: int) -> None:
        """Scrolls as little as will show the cursor and, if it can, the row above it."""
        first = min(self._first_shown, cursor_row - 1, rows - room)
        self._first_shown = max(first, cursor_row - room + 1, 0)

    def _apply_filter(self, keep: Item | None) -> None:
        self.items = self._all_items
        if self._filter:
            self.items = [item for item in self._all_items if self._matches(item, self._filter)]
        self.step(0)
        if keep:
            self.point_at(keep.key)

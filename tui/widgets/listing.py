"""Rows in columns, with a cursor and a filter."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from maproom.core.engine.user_text import folded
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, clipped, spread
from maproom.tui.render.palette import Ink
from maproom.tui.render.typeset import heading

_GAP = 1
_ROOMY_GAP = 2
_NARROWEST = 4


class Item(NamedTuple):
    cells: Sequence[str | int]
    """Numbers are set to the right."""
    key: int = 0
    ink: Ink = palette.TEXT
    group: str = ""
    """A heading to stand above the first item that has it."""


def column_widths(headings: Sequence[str], items: Sequence[Item], width: int) -> tuple[list[int], int]:
    """The widths, and the gap between columns. The widest columns give way first."""
    columns = zip(headings, *(item.cells for item in items), strict=True)
    sizes = [max(cell_len(str(cell)) for cell in column) for column in columns]
    gap = _ROOMY_GAP if sum(sizes) + _ROOMY_GAP * (len(sizes) - 1) <= width else _GAP
    while sum(sizes) + gap * (len(sizes) - 1) > width and max(sizes) > _NARROWEST:
        sizes[sizes.index(max(sizes))] -= 1
    return sizes, gap


def set_row(cells: Sequence[str | int], sizes: Sequence[int], gap: int) -> str:
    texts = (clipped(str(cell), size) for cell, size in zip(cells, sizes, strict=True))
    padded = (
        " " * (size - cell_len(text)) + text if isinstance(cell, int) else text + " " * (size - cell_len(text))
        for cell, text, size in zip(cells, texts, sizes, strict=True)
    )
    return (" " * gap).join(padded)


def tabulated(headings: Sequence[str], items: Sequence[Item], width: int) -> list[Line]:
    """Every row, with no cursor."""
    sizes = column_widths(headings, items, width)
    return [[(set_row(headings, *sizes), palette.QUIET)], *([(set_row(i.cells, *sizes), i.ink)] for i in items)]


def has_words(item: Item, text: str) -> bool:
    row = folded(" ".join(map(str, item.cells)))
    return all(word in row for word in folded(text).split())


class Listing:
    def __init__(self, finds: Callable[[Item, str], bool] = has_words) -> None:
        self._finds = finds
        self._headings: Sequence[str] = ()
        self._all: Sequence[Item] = ()
        self._filter = ""
        self._widths: dict[int, tuple[list[int], int]] = {}
        self._top = 0
        self.items: Sequence[Item] = ()
        self.at = 0

    @property
    def picked(self) -> Item | None:
        return self.items[self.at] if self.items else None

    def fill(self, headings: Sequence[str], items: Sequence[Item]) -> None:
        """The cursor stays with its item, if that is still there."""
        self._headings, self._all, self._widths = headings, items, {}
        self._narrow(self.picked)

    def find(self, text: str) -> None:
        """The cursor goes to the first item that is found; it stays where it is when the filter is cleared."""
        picked, self._filter, self.at = self.picked, text, 0
        self._narrow(None if text else picked)

    def step(self, by: int) -> None:
        self.at = max(0, min(self.at + by, len(self.items) - 1))

    def point_at(self, key: int) -> None:
        self.at = next((index for index, item in enumerate(self.items) if item.key == key), self.at)

    def lines(self, width: int, height: int) -> list[Line]:
        if width not in self._widths:
            self._widths[width] = column_widths(self._headings, self._all, width - 1)
        sizes, rows, cursor = self._widths[width], list[str | Item](), 0
        for index, item in enumerate(self.items):
            rows += [item.group] * (item.group != (self.items[index - 1].group if index else ""))
            cursor = len(rows) if index == self.at else cursor
            rows.append(item)
        room = max(height - 1, 1)
        room -= len(rows) > room > 1
        self._top = max(0, min(self._top, cursor - 1, len(rows) - room), cursor - room + 1)
        lines: list[Line] = [[(f" {set_row(self._headings, *sizes)}", palette.QUIET)]]
        for index, row in enumerate(rows[self._top : self._top + room], self._top):
            if isinstance(row, str):
                lines.append([(" ", palette.TEXT), *heading(row, width - 1)])
            else:
                mark, ink = ("►", palette.CURSOR) if index == cursor else (" ", row.ink)
                lines.append(spread([(mark + set_row(row.cells, *sizes), ink)], [], width, ink))
        if len(rows) > room:
            lines.append(
                [(f" {self.at + 1} of {len(self.items)}{' ▼' * (self._top + room < len(rows))}", palette.QUIET)]
            )
        return lines

    def _narrow(self, follow: Item | None) -> None:
        self.items = [item for item in self._all if self._finds(item, self._filter)] if self._filter else self._all
        self.step(0)
        if follow:
            self.point_at(follow.key)

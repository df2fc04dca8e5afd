"""A widget that shows a grid of cells, and redraws only those that have changed."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count, pairwise
from operator import ne
from typing import cast

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from maproom.tui.render.cell_grid import CONTINUATION, Cell, CellGrid, segments
from maproom.tui.render.minimal_update import Run
from maproom.tui.widgets.textual_internals import BaseApp

Painter = Callable[[int, int], CellGrid]
"""Draws a grid for a width and a height."""

_WORTH_SKIPPING = 8  # cells; jumping a shorter gap costs more bytes than drawing it


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, painter: Painter, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._painter = painter
        self._grid = CellGrid(0, 0)
        self._unsent: dict[int, set[int]] = {}
        """For each row, the columns that have changed since the terminal was last told."""

    def repaint(self) -> None:
        """Paints the grid now, and sends it once the caller yields, so that a key's several repaints show as one."""
        old = self._grid
        size = self.size
        if (old.width, old.height) != size or not size:
            self._grid = CellGrid(0, 0)  # render_line will paint it, once it has its size
            self.refresh()
            return
        self._grid = self._painter(*size)
        for y, (old_row, new_row) in enumerate(zip(old.rows, self._grid.rows, strict=True)):
            if old_row != new_row:
                self._unsent.setdefault(y, set()).update(_differing_columns(old_row, new_row))
        if self._unsent:
            asyncio.get_running_loop().call_soon(self._send_changes)

    def render_line(self, y: int) -> Strip:
        if (self._grid.width, self._grid.height) != self.size:
            self._grid = self._painter(*self.size)
            self._unsent.clear()
        if y >= self._grid.height:
            return Strip.blank(self._grid.width)
        return strip_for(self, self._grid.rows[y])

    def _send_changes(self) -> None:
        unsent = self._unsent
        self._unsent = {}
        rows = self._grid.rows
        if not (unsent and rows and self.is_attached):
            return
        regions: list[Region] = []
        for y, columns in unsent.items():
            regions += _regions_covering(y, sorted(columns), rows[y])
        app = cast(BaseApp, self.app)
        if app.is_whole_display(self):
            runs = [Run(x, y, _segments_for(app, rows[y][x : x + width])) for x, y, width, _ in regions]
            app.draw_directly(self, runs)
        else:
            self.refresh(*regions)


def strip_for(widget: Widget, row: Sequence[Cell]) -> Strip:
    """A row of cells, in such colours as the widget's app has."""
    return Strip(_segments_for(cast(BaseApp, widget.app), row), len(row))


def _segments_for(app: BaseApp, cells: Sequence[Cell]) -> list[Segment]:
    return segments(cells, not app.no_color, tinted=app.has_basic_colours)


def _differing_columns(old_row: Sequence[Cell], new_row: Sequence[Cell]) -> Iterator[int]:
    return compress(count(), map(ne, old_row, new_row))


def _regions_covering(y: int, columns: Sequence[int], row: Sequence[Cell]) -> Iterator[Region]:
    first = columns[0]
    for x, next_x in pairwise(columns):
        if next_x - x > _WORTH_SKIPPING:
            yield _region(y, first, x, row)
            first = next_x
    yield _region(y, first, columns[-1], row)


def _region(y: int, first: int, last: int, row: Sequence[Cell]) -> Region:
    """The cells from `first` to `last`, and the other half of a double-width character at either end."""
    if row[first][0] == CONTINUATION:
        first -= 1
    if last + 1 < len(row) and row[last + 1][0] == CONTINUATION:
        last += 1
    return Region(first, y, last - first + 1, 1)

"""A widget that shows a grid of cells, and redraws only those that have changed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import cast

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from maproom.tui.render.cell_grid import Cell, CellGrid, segments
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

    def repaint(self) -> None:
        old = self._grid
        if (old.width, old.height) != self.size or not self.size:
            self._grid = CellGrid(0, 0)  # render_line will paint it, once it has its size
            self.refresh()
            return
        self._grid = self._painter(*self.size)
        regions: list[Region] = []
        for y, (old_row, new_row) in enumerate(zip(old.rows, self._grid.rows, strict=True)):
            if old_row != new_row:
                regions += _changed_regions(y, old_row, new_row)
        if regions:
            self.refresh(*regions)

    def render_line(self, y: int) -> Strip:
        if (self._grid.width, self._grid.height) != self.size:
            self._grid = self._painter(*self.size)
        if y >= self._grid.height:
            return Strip.blank(self._grid.width)
        return strip_for(self, self._grid.rows[y])


def strip_for(widget: Widget, row: Sequence[Cell]) -> Strip:
    """A row of cells, in such colours as the widget's app has."""
    app = cast(BaseApp, widget.app)
    return Strip(segments(row, not app.no_color, tinted=app.has_basic_colours), len(row))


def _changed_regions(y: int, old_row: Sequence[Cell], new_row: Sequence[Cell]) -> Iterator[Region]:
    changed = [x for x, (old, new) in enumerate(zip(old_row, new_row, strict=True)) if old != new]
    first = changed[0]
    for x, next_x in pairwise(changed):
        if next_x - x > _WORTH_SKIPPING:
            yield _region(y, first, x, new_row)
            first = next_x
    yield _region(y, first, changed[-1], new_row)


def _region(y: int, first: int, last: int, row: Sequence[Cell]) -> Region:
    """The cells from `first` to `last`, and the right half of a double-width character at the end."""
    if last + 1 < len(row):
        next_text, _ = row[last + 1]
        if not next_text:
            last += 1
    return Region(first, y, last - first + 1, 1)

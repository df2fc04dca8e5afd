"""Finds room on a hex map for the names of cities and seas."""

from collections.abc import Iterable, Set

from rich.cells import cell_len

from maproom.core.maps.geometry import Point
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.palette import CellStyle


class LabelWriter:
    """Writes each name on a grid where it hides least.

    It covers as few cells to `avoid` as it can. It leaves a name out rather than cover any that are `taken`, and it
    adds to those as it writes.
    """

    def __init__(self, grid: CellGrid, taken: set[Point], avoid: Set[Point] = frozenset()) -> None:
        self._grid = grid
        self._taken = taken
        self._avoid = avoid

    def write_name(self, name: str, starts: Iterable[Point], *, bold: bool) -> None:
        """Writes a city's name from one of some cells, which come in order of preference."""
        cells = self._best_cells(name, starts)
        if cells:
            self._write(name, cells, CellStyle(palette.LABEL, self._commonest_background(cells), bold))

    def write_caption(self, text: str, centre: Point) -> None:
        """Writes the name of a sea or a region about a cell, or else a row below or above it."""
        x, y = centre
        width = cell_len(text)
        left = max(0, min(x - width // 2, self._grid.width - width))
        cells = self._best_cells(text, [(left, y), (left, y + 1), (left, y - 1)])
        if not cells:
            return
        background = self._commonest_background(cells)
        style = palette.SEA_NAME if background == palette.SEA.background else CellStyle(palette.CAPTION, background)
        self._write(text, cells, style)

    def _best_cells(self, text: str, starts: Iterable[Point]) -> list[Point] | None:
        """The cells to write some text in, or None if it fits at none of the starts."""
        width = cell_len(text)
        free = []
        for x, y in starts:
            if 0 <= x <= self._grid.width - width and 0 <= y < self._grid.height:
                cells = [(x + offset, y) for offset in range(width)]
                if self._taken.isdisjoint(cells):
                    free.append(cells)
        return min(free, key=lambda cells: sum(cell in self._avoid for cell in cells), default=None)

    def _commonest_background(self, cells: list[Point]) -> int:
        backgrounds = [self._grid.background_at(x, y) for x, y in cells]
        return max(backgrounds, key=backgrounds.count)

    def _write(self, text: str, cells: list[Point], style: CellStyle) -> None:
        x, y = cells[0]
        self._grid.write(x, y, [(text, style)])
        self._taken.update(cells)
        self._taken.update([(x - 1, y), (x + len(cells), y)])  # so that no name runs into the next

"""Finds room on a hex map for the names of cities, towns and seas."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rich.cells import cell_len

from maproom.core.maps.geometry import Point
from maproom.tui.render.cell_grid import CellGrid, Size
from maproom.tui.render.palette import CellStyle


class Label(NamedTuple):
    """Some text that is written on whatever ground lies under it."""

    x: int
    y: int
    text: str
    foreground: int
    bold: bool = False

    @property
    def cells(self) -> list[Point]:
        return [(self.x + offset, self.y) for offset in range(cell_len(self.text))]

    def write_on(self, grid: CellGrid, origin: Point = (0, 0)) -> None:
        """`origin` is the cell of the whole map that is at the grid's top left."""
        origin_x, origin_y = origin
        x = self.x - origin_x
        y = self.y - origin_y
        if not 0 <= y < grid.height or x >= grid.width:
            return
        columns = range(max(x, 0), min(x + cell_len(self.text), grid.width))
        backgrounds = [grid.background_at(column, y) for column in columns]
        grid.write(x, y, [(self.text, CellStyle(self.foreground, 0))])
        for column, background in zip(columns, backgrounds, strict=True):
            char, _ = grid.rows[y][column]
            grid.rows[y][column] = (char, CellStyle(self.foreground, background, self.bold))


class LabelPlacer:
    """Puts each name where it hides least.

    `costs` has the harm of covering a cell, where each step down the order of preference counts as 1.
    A name is left out rather than cover any cell that is `taken`.
    """

    def __init__(self, room: Size, taken: set[Point], costs: Mapping[Point, int]) -> None:
        self.labels: list[Label] = []
        self._room = room
        self._taken = taken
        self._costs = costs

    def place(self, text: str, starts: Iterable[Point], foreground: int, *, bold: bool = False) -> bool:
        """Places a name at one of some cells, which come in order of preference. Returns whether any had room."""
        width = cell_len(text)
        free = []
        for x, y in starts:
            left = max(0, min(x, self._room.width - width))
            cells = [(left + offset, y) for offset in range(width)]
            if 0 <= y < self._room.height and self._taken.isdisjoint(cells):
                free.append(cells)
        if not free:
            return False
        harms = [rank + sum(self._costs.get(cell, 0) for cell in cells) for rank, cells in enumerate(free)]
        cells = free[harms.index(min(harms))]
        x, y = cells[0]
        self.labels.append(Label(x, y, text, foreground, bold))
        self._taken.update([(x - 1, y), *cells, (x + width, y)])  # so that no name runs into the next
        return True

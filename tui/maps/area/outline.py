"""An area map scaled to a size: which cells are inside each area, and which lie on a border.

Borders run through the middle of cells, so each cell is known by the ground at its four corners.
"""

from collections import defaultdict
from itertools import pairwise

from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.geometry import Point, largest_rect

Corners = tuple[str, str, str, str]
"""North-west, north-east, south-west, south-east."""

# Cells of the screen for each cell of the grid.
_LEAST_SCALE = (2, 1)
_MOST_SCALE = (9, 5)
_LEAST_TITLE = 7  # cells for an id, its points and a mark
_LEAST_NAME = 9
_MOST_STRETCH = 1.45


def fitted(area_map: AreaMap, width: int, height: int, *, whole: bool = False) -> tuple[int, int]:
    """The size to draw at in this much room. A map that can't shrink to fit is scrolled, unless it must be `whole`."""
    least = (0, 0) if whole else area_map.least_cell or _LEAST_SCALE
    cells = area_map.cells()
    columns, rows = len(cells[0]), len(cells)
    across = min((width + 1) / columns, _MOST_SCALE[0])
    down = min((height + 1) / rows, _MOST_SCALE[1])
    across, down = min(across, 2 * down * _MOST_STRETCH), min(down, across / 2 * _MOST_STRETCH)
    return max(round(max(across, least[0]) * columns) - 1, 1), max(round(max(down, least[1]) * rows) - 1, 1)


def too_fine(area_map: AreaMap, width: int, height: int) -> bool:
    """Whether this size has less than a row, or a column, for each of the grid's."""
    cells = area_map.cells()
    return width + 1 < len(cells[0]) or height + 1 < len(cells)


class Outline:
    def __init__(self, area_map: AreaMap, width: int, height: int) -> None:
        self.map = area_map
        self.width, self.height = width, height
        self._cells = area_map.cells()
        self._across = _lattice(len(self._cells[0]), width + 1)
        self._down = _lattice(len(self._cells), height + 1)
        self.waters = area_map.waters()
        self.rivers = area_map.crossings()
        self._headlands = area_map.headlands()
        # On cells of one row, a headland would cost a border or a title its place; it shows only in the quarters.
        self._sloped = height + 1 >= 1.5 * len(self._cells) or not area_map.least_cell
        samples = [[self._sample(x, y) for x in range(width + 1)] for y in range(height + 1)]
        self.corners: list[list[Corners]] = [
            list(zip(north, north[1:], south, south[1:], strict=False)) for north, south in pairwise(samples)
        ]
        self.inside: dict[str, list[Point]] = defaultdict(list)
        self.between: dict[tuple[str, str], list[tuple[Point, str]]] = defaultdict(list)
        """For two areas, the cells of their border, each with the way from the first to the second."""
        for y, row in enumerate(self.corners):
            for x, corners in enumerate(row):
                self._sort(x, y, corners)
        wide_enough = _LEAST_NAME if area_map.named else _LEAST_TITLE
        self.rooms = {area.id: largest_rect(self.inside[area.id], wide_enough) for area in area_map.areas}

    def quarters(self, x: int, y: int) -> Corners:
        """The ground in each quarter of a cell: a finer picture, for the coast."""
        return (
            self._ground(x, y, 0.75, 0.75),
            self._ground(x + 1, y, 0.25, 0.75),
            self._ground(x, y + 1, 0.75, 0.25),
            self._ground(x + 1, y + 1, 0.25, 0.25),
        )

    def point(self, column: int, row: int) -> Point:
        """The screen cell at the middle of a grid cell."""
        return (
            int((column + 0.5) * self.width / len(self._cells[0])),
            int((row + 0.5) * self.height / len(self._cells)),
        )

    def _sort(self, x: int, y: int, corners: Corners) -> None:
        nw, ne, sw, se = corners
        if nw == ne == sw == se:
            self.inside[nw].append((x, y))
            return
        for first, second, way, back in (
            (nw, ne, "►", "◄"),
            (sw, se, "►", "◄"),
            (nw, sw, "▼", "▲"),
            (ne, se, "▼", "▲"),
        ):
            if first != second:
                self.between[first, second].append(((x, y), way))
                self.between[second, first].append(((x, y), back))

    def _sample(self, x: int, y: int) -> str:
        return self._ground(x, y, 0.5, 0.5) if self._sloped else self._cells[self._down[y][0]][self._across[x][0]]

    def _ground(self, x: int, y: int, dx: float, dy: float) -> str:
        (column, left, wide), (row, top, tall) = self._across[x], self._down[y]
        for east, south in self._headlands.get((column, row), ()):
            u, v = (x + dx - left) / wide, (y + dy - top) / tall
            if (u if east < 0 else 1 - u) + (v if south < 0 else 1 - v) < 1:
                return self._cells[row][column + east]
        return self._cells[row][column]


def _lattice(cells: int, samples: int) -> list[tuple[int, int, int]]:
    """For each sample along one axis: its grid cell, and that cell's first sample and size."""
    edges = [round(index * samples / cells) for index in range(cells + 1)]
    return [
        (cell, edges[cell], edges[cell + 1] - edges[cell])
        for cell in range(cells)
        for _ in range(edges[cell], edges[cell + 1])
    ]

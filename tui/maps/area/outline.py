"""An area map scaled to a size: which cells of the screen are inside each area, and which lie on a border.

"Ground" is what the map's grid is painted with: an area's id, or the sign for open sea or for neutral land. Borders
run through the middle of screen cells, so the ground is sampled at the cells' corners.
"""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.geometry import Point, largest_rect

# The widths beyond which a label's box gains nothing by being wider.
_ID_LABEL_WIDTH = 7  # for an id, its points and a mark
_NAME_LABEL_WIDTH = 9

_LEAST_ROWS_FOR_SLOPES = 1.5  # of the screen, for each row of the painted grid


class Corners(NamedTuple):
    """The ground at the four corners of a screen cell, or in its four quarters."""

    north_west: str
    north_east: str
    south_west: str
    south_east: str


class BorderCell(NamedTuple):
    """A screen cell on the border between two areas."""

    x: int
    y: int
    arrowhead: str
    """Points from the first area to the second."""


class _Band(NamedTuple):
    """The run of samples, along one axis, that falls in one column or row of the painted grid."""

    grid_index: int
    start: int
    length: int


class Outline:
    """The shapes of a map's areas at one size. It is slow to make, and holds nothing that a game changes."""

    def __init__(self, area_map: AreaMap, width: int, height: int) -> None:
        self.map = area_map
        self.width = width
        self.height = height
        self.waters = area_map.waters()
        self.rivers = area_map.crossings()
        self._painted = area_map.cells()
        self._headlands = area_map.headlands()
        self._column_bands = _bands(len(self._painted[0]), width + 1)
        self._row_bands = _bands(len(self._painted), height + 1)

        self.corners = self._sample_corners()
        """For each screen cell, by row and then column."""
        self.inside: dict[str, list[Point]] = defaultdict(list)
        """For each kind of ground, the cells that are wholly on it, in reading order."""
        self.borders: dict[tuple[str, str], list[BorderCell]] = defaultdict(list)
        """For two areas, their border in reading order. A cell that it runs straight through is listed twice."""
        for y, row in enumerate(self.corners):
            for x, corners in enumerate(row):
                self._classify(x, y, corners)

        label_width = _NAME_LABEL_WIDTH if area_map.named else _ID_LABEL_WIDTH
        self.label_boxes = {area.id: largest_rect(self.inside[area.id], label_width) for area in area_map.areas}
        """For each area, the rectangle inside it that holds its title and counters."""

    def quarters(self, x: int, y: int) -> Corners:
        """The ground in each quarter of a cell: a finer picture than its corners give, for the coast."""
        return Corners(
            self._ground_at(x, y, 0.75, 0.75),
            self._ground_at(x + 1, y, 0.25, 0.75),
            self._ground_at(x, y + 1, 0.75, 0.25),
            self._ground_at(x + 1, y + 1, 0.25, 0.25),
        )

    def centre_of(self, column: int, row: int) -> Point:
        """The screen cell at the middle of a cell of the painted grid."""
        x = int((column + 0.5) * self.width / len(self._painted[0]))
        y = int((row + 0.5) * self.height / len(self._painted))
        return x, y

    def _sample_corners(self) -> list[list[Corners]]:
        # On a squat picture, a sloping coast would cost a border or a title its place, so only the quarters show it.
        has_slopes = self.height + 1 >= _LEAST_ROWS_FOR_SLOPES * len(self._painted) or not self.map.least_cell
        samples = []
        for y, row in enumerate(self._row_bands):
            if has_slopes:
                samples.append([self._ground_at(x, y, 0.5, 0.5) for x in range(self.width + 1)])
            else:
                samples.append([self._painted[row.grid_index][column.grid_index] for column in self._column_bands])
        return [list(map(Corners, north, north[1:], south, south[1:])) for north, south in pairwise(samples)]

    def _classify(self, x: int, y: int, corners: Corners) -> None:
        """Adds a cell to `inside`, or to each border that runs through it."""
        north_west, north_east, south_west, south_east = corners
        if north_west == north_east == south_west == south_east:
            self.inside[north_west].append((x, y))
            return
        for west, east in ((north_west, north_east), (south_west, south_east)):
            if west != east:
                self.borders[west, east].append(BorderCell(x, y, "►"))
                self.borders[east, west].append(BorderCell(x, y, "◄"))
        for north, south in ((north_west, south_west), (north_east, south_east)):
            if north != south:
                self.borders[north, south].append(BorderCell(x, y, "▼"))
                self.borders[south, north].append(BorderCell(x, y, "▲"))

    def _ground_at(self, x: int, y: int, dx: float, dy: float) -> str:
        """The ground at a fraction of the way across and down a sample. Headlands have their corners cut off."""
        column, left, width = self._column_bands[x]
        row, top, height = self._row_bands[y]
        for east, south in self._headlands.get((column, row), ()):
            across = (x + dx - left) / width
            down = (y + dy - top) / height
            across_from_corner = across if east < 0 else 1 - across
            down_from_corner = down if south < 0 else 1 - down
            if across_from_corner + down_from_corner < 1:
                return self._painted[row][column + east]  # the sea beside it
        return self._painted[row][column]


def _bands(grid_length: int, samples: int) -> list[_Band]:
    """Shares out the samples along one axis among the painted grid's cells, and gives the band that each is in."""
    edges = [round(index * samples / grid_length) for index in range(grid_length + 1)]
    bands = []
    for index, (start, stop) in enumerate(pairwise(edges)):
        length = stop - start
        bands += [_Band(index, start, length)] * length
    return bands

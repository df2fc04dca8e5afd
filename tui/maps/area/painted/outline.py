"""The painted grid scaled to a size. Borders run through the middle of cells, so it is sampled at their corners."""

from itertools import pairwise
from typing import NamedTuple

from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.geometry import Point, largest_rect
from maproom.tui.maps.area.outline import Corners, Outline

# The widths beyond which a label's box gains nothing by being wider.
_ID_LABEL_WIDTH = 7  # for an id, its points and a mark
_NAME_LABEL_WIDTH = 9

_LEAST_ROWS_FOR_SLOPES = 1.5  # of the screen, for each row of the painted grid


class _Band(NamedTuple):
    """The run of samples, along one axis, that falls in one column or row of the painted grid."""

    grid_index: int
    start: int
    length: int


class PaintedOutline(Outline):
    """Each area has one box for its label: the largest rectangle inside it."""

    def __init__(self, area_map: AreaMap, width: int, height: int) -> None:
        super().__init__(area_map, width, height)
        self._painted = area_map.cells()
        self._headlands = area_map.headlands()
        self._column_bands = _bands(len(self._painted[0]), width + 1)
        self._row_bands = _bands(len(self._painted), height + 1)

        self.corners = self._sample_corners()
        """For each screen cell, by row and then column."""
        for y, row in enumerate(self.corners):
            for x, corners in enumerate(row):
                self._classify(x, y, corners)

        label_width = _NAME_LABEL_WIDTH if area_map.named else _ID_LABEL_WIDTH
        for area in area_map.areas:
            self.box_choices[area.id] = [largest_rect(self.inside[area.id], label_width)]

    def grounds_at(self, x: int, y: int) -> Corners:
        return self.corners[y][x]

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
        sides = [(north_west, north_east), (south_west, south_east), (north_west, south_west), (north_east, south_east)]
        for one, other in {frozenset(side) for side in sides if side[0] != side[1]}:
            self.borders[one, other].append((x, y))
            self.borders[other, one].append((x, y))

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

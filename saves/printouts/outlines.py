"""An area map's borders as smooth lines, whether they come from its grid or from its finer picture.

Each cell belongs to a region: an area, the sea or neutral land. The borders between regions are cut into short
segments, whose vertices are then moved. Neighbours share every vertex of their border, so they still meet exactly.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple

from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.painted_grid import Grid
from maproom.saves.printouts.svg import Line

MAP_WIDTH = 1400
"""In SVG units, as are all the lengths here."""

_OFF_MAP = ""
"""The region that lies outside the frame."""


class Box(NamedTuple):
    """The room that something has, or takes up."""

    centre: complex
    width: float
    height: float

    @classmethod
    def of(cls, rect: Rect, cell_size: complex) -> "Box":
        """Returns the box that covers a rectangle of cells."""
        width = rect.width * cell_size.real
        height = rect.height * cell_size.imag
        corner = complex(rect.x * cell_size.real, rect.y * cell_size.imag)
        return cls(corner + complex(width, height) / 2, width, height)

    def overlaps(self, other: "Box") -> bool:
        apart = self.centre - other.centre
        return abs(apart.real) < (self.width + other.width) / 2 and abs(apart.imag) < (self.height + other.height) / 2


class Mesh:
    """The vertices and segments of every border. A vertex is a whole number of segments from the top left corner."""

    def __init__(self, cells: Grid, segments_per_cell: int) -> None:
        self._segments_per_cell = segments_per_cell
        self._far_corner = (len(cells[0]) * segments_per_cell, len(cells) * segments_per_cell)
        self.segments: dict[tuple[str, str], list[tuple[Point, Point]]] = defaultdict(list)
        """For a region and its neighbour, the start and end of each segment between them, clockwise round the first."""
        self._adjacent: dict[Point, set[Point]] = defaultdict(set)

        beyond = (_OFF_MAP,) * len(cells[0])
        for y, (row_above, row) in enumerate(pairwise([beyond, *cells, beyond])):
            for x, (above, below) in enumerate(zip(row_above, row, strict=True)):
                if above != below:
                    self._add_side((x, y), (1, 0), on_right=below, on_left=above)
        for y, row in enumerate(cells):
            for x, (west, east) in enumerate(pairwise([_OFF_MAP, *row, _OFF_MAP])):
                if west != east:
                    self._add_side((x, y), (0, 1), on_right=west, on_left=east)

        self.movable = {vertex for vertex in self._adjacent if self._is_movable(vertex)}
        """All but the junctions, and those on the frame."""

    def unmoved(self, cell_size: complex) -> dict[Point, complex]:
        """Returns where each vertex is before any smoothing."""
        step = cell_size / self._segments_per_cell
        return {(x, y): complex(x * step.real, y * step.imag) for x, y in self._adjacent}

    def smooth(self, points: dict[Point, complex], vertices: Iterable[Point], passes: int) -> None:
        """Each pass moves these vertices, if they can move, halfway to the midpoint of their two neighbours."""
        neighbours = {vertex: self._adjacent[vertex] for vertex in self.movable.intersection(vertices)}
        for _ in range(passes):
            points |= {
                vertex: points[vertex] / 2 + (points[one] + points[other]) / 4
                for vertex, (one, other) in neighbours.items()
            }

    def lines(self, these: Collection[str], those: Collection[str]) -> list[list[Point]]:
        """Returns the vertices of the borders between two groups of regions. Each runs with `these` on its right."""
        successors: dict[Point, list[Point]] = defaultdict(list)
        segment_ends = set()
        for region, neighbour in product(sorted(these), sorted(those)):
            for start, end in self.segments.get((region, neighbour), ()):
                successors[start].append(end)
                segment_ends.add(end)

        # Open lines are followed first, each from its true start, so that none is begun midway.
        line_starts = [vertex for vertex in successors if vertex not in segment_ends]
        other_vertices = [vertex for vertex in successors if vertex in segment_ends]
        lines = []
        for start in line_starts + other_vertices:
            while successors[start]:
                lines.append(_take_line(successors, start))
        return lines

    def _add_side(self, corner: Point, direction: Point, *, on_right: str, on_left: str) -> None:
        x, y = corner
        across, down = direction
        count = self._segments_per_cell
        vertices = [(x * count + across * step, y * count + down * step) for step in range(count + 1)]
        for start, end in pairwise(vertices):
            self.segments[on_right, on_left].append((start, end))
            self.segments[on_left, on_right].append((end, start))
            self._adjacent[start].add(end)
            self._adjacent[end].add(start)

    def _is_movable(self, vertex: Point) -> bool:
        x, y = vertex
        right, bottom = self._far_corner
        return len(self._adjacent[vertex]) == 2 and 0 < x < right and 0 < y < bottom


@dataclass(frozen=True)
class Outlines:
    """The borders of one map, which is `MAP_WIDTH` wide and `height` high, and the box for each area's label."""

    mesh: Mesh
    points: Mapping[Point, complex]
    """Where each vertex is."""
    drawn: Set[Point]
    """The vertices that are enough to draw the borders with."""
    cell_size: complex
    height: float
    label_boxes: Mapping[str, Box]
    """Where each area has the most space for its label."""

    def around(self, regions: Set[str]) -> list[Line]:
        """Returns the closed outlines of all these regions together."""
        all_regions = {neighbour for _, neighbour in self.mesh.segments}
        return self.between(regions, all_regions - regions)

    def between(self, these: Collection[str], those: Collection[str]) -> list[Line]:
        """Returns the borders between two groups of regions, to draw. Each line runs with `these` on its right."""
        lines = []
        for first, *middle, last in self.mesh.lines(these, those):
            vertices = [first, *(vertex for vertex in middle if vertex in self.drawn), last]
            lines.append([self.points[vertex] for vertex in vertices])
        return lines

    def along(self, one: str, other: str) -> list[Line]:
        """Returns the border between two regions as evenly spaced points. Each line runs with `one` on its right."""
        return [[self.points[vertex] for vertex in line] for line in self.mesh.lines({one}, {other})]

    def locate(self, x: float, y: float) -> complex:
        """Returns where a place is in the drawing, given in cells of the grid or in pixels of the picture."""
        return complex(x * self.cell_size.real, y * self.cell_size.imag)


def cell_size_of(cells: Grid) -> complex:
    """Cells are square, unless that would make the map higher than it is wide."""
    columns = len(cells[0])
    return complex(MAP_WIDTH / columns, MAP_WIDTH / max(columns, len(cells)))


def _take_line(successors: dict[Point, list[Point]], start: Point) -> list[Point]:
    """Follows segments from `start` until none leads on, and removes them from `successors`."""
    vertices = [start]
    while successors[vertices[-1]]:
        vertices.append(successors[vertices[-1]].pop())
    return vertices

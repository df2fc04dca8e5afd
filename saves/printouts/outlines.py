"""Turns an area map's grid of cells into natural-looking borders.

Each cell belongs to a region: an area, the sea or neutral land. The borders between regions are cut into short
segments, smoothed, and then warped a little. Neighbours share every vertex of their border, so they still meet exactly.
"""

from collections import defaultdict
from collections.abc import Collection, Set
from itertools import pairwise, product
from math import ceil, sin
from typing import NamedTuple

from maproom.core.maps.area_map import SEA, AreaMap
from maproom.core.maps.geometry import Point, largest_rect
from maproom.saves.printouts.svg import Line

MAP_WIDTH = 1400
"""In SVG units, as are all the lengths here."""

_LONGEST_SEGMENT = 13
_SMOOTHING_PASSES = 3
_COAST_SMOOTHING_PASSES = 30
_WIDE_ENOUGH_FOR_LABEL = 220
_OFF_MAP = ""
"""The region that lies outside the frame."""


class _CellSide(NamedTuple):
    """One side of a cell, followed clockwise. Each field is an (x, y) offset in cells."""

    first_corner: Point
    direction: Point
    neighbour: Point


_CELL_SIDES = (
    _CellSide(first_corner=(0, 0), direction=(1, 0), neighbour=(0, -1)),  # top
    _CellSide(first_corner=(1, 0), direction=(0, 1), neighbour=(1, 0)),  # right
    _CellSide(first_corner=(1, 1), direction=(-1, 0), neighbour=(0, 1)),  # bottom
    _CellSide(first_corner=(0, 1), direction=(0, -1), neighbour=(-1, 0)),  # left
)


class _Wave(NamedTuple):
    """A sine wave across the map. Its scales are the distances over which it advances by one radian."""

    amplitude: float
    x_scale: float
    y_scale: float
    phase: float = 0


# The warp is a long, a middling and a short wave along each axis. The numbers are only chosen to look irregular.
_X_WAVES = (_Wave(7, 190, 47), _Wave(2.5, 53, 15, phase=1), _Wave(1, 11, 6))
_Y_WAVES = (_Wave(7, 59, -170, phase=2), _Wave(2.5, 17, -43), _Wave(1, 7, -13))
_WARP_MARGIN = 40
"""The warp fades out over this distance from the frame."""

_Borders = dict[tuple[str, str], list[tuple[Point, Point]]]
"""For a region and its neighbour, the start and end of each segment between them, clockwise round the former.

These vertices are whole numbers of segments from the top left corner of the map.
"""


class LabelBox(NamedTuple):
    """The rectangle where an area has the most space for its label."""

    centre: complex
    width: float
    height: float


class Outlines:
    """The borders of one map, which is `MAP_WIDTH` wide and `height` high, and the box for each area's label."""

    def __init__(self, area_map: AreaMap) -> None:
        rows = area_map.cells()
        self._column_count = len(rows[0])
        self._row_count = len(rows)
        self._regions: dict[Point, str] = {}
        for y, row in enumerate(rows):
            for x, region in enumerate(row):
                self._regions[x, y] = region

        # Cells are square, unless that would make the map higher than it is wide.
        self._cell_width = MAP_WIDTH / self._column_count
        self._cell_height = MAP_WIDTH / max(self._column_count, self._row_count)
        self._segments_per_cell = ceil(self._cell_width / _LONGEST_SEGMENT)
        self.height = self._cell_height * self._row_count

        self._borders = self._trace_borders()
        self._vertex_points = self._smooth_vertices(area_map.smooth_coast)
        self.label_boxes = {area.id: self._find_label_box(area.id) for area in area_map.areas}

    def around(self, regions: Set[str]) -> list[Line]:
        """Returns the closed outlines of all these regions together."""
        all_regions = {neighbour for _, neighbour in self._borders}
        return self.between(regions, all_regions - regions)

    def between(self, these: Collection[str], those: Collection[str]) -> list[Line]:
        """Returns the borders between two groups of regions. Each line runs with `these` on its right."""
        successors: dict[Point, list[Point]] = defaultdict(list)
        segment_ends = set()
        for region, neighbour in product(sorted(these), sorted(those)):
            for start, end in self._borders.get((region, neighbour), ()):
                successors[start].append(end)
                segment_ends.add(end)

        # Open lines are followed first, each from its true start, so that none is begun midway.
        line_starts = [vertex for vertex in successors if vertex not in segment_ends]
        other_vertices = [vertex for vertex in successors if vertex in segment_ends]
        lines = []
        for start in line_starts + other_vertices:
            while successors[start]:
                vertices = _take_line(successors, start)
                lines.append([self._warp(self._vertex_points[vertex]) for vertex in vertices])
        return lines

    def grid_to_point(self, column: float, row: float) -> complex:
        """Returns where a place on the grid is in the picture, before any warp."""
        return complex(column * self._cell_width, row * self._cell_height)

    def _find_label_box(self, area_id: str) -> LabelBox:
        cells = (cell for cell, region in self._regions.items() if region == area_id)
        rect = largest_rect(cells, ceil(_WIDE_ENOUGH_FOR_LABEL / self._cell_width))
        corner = self.grid_to_point(rect.x, rect.y)
        size = self.grid_to_point(rect.width, rect.height)
        return LabelBox(self._warp(corner + size / 2), size.real, size.imag)

    def _trace_borders(self) -> _Borders:
        borders: _Borders = defaultdict(list)
        for (x, y), region in self._regions.items():
            for side in _CELL_SIDES:
                dx, dy = side.neighbour
                neighbour = self._regions.get((x + dx, y + dy), _OFF_MAP)
                if neighbour != region:
                    borders[region, neighbour] += pairwise(self._vertices_along(x, y, side))
        return borders

    def _vertices_along(self, x: int, y: int, side: _CellSide) -> list[Point]:
        """Returns the vertices on one side of a cell, from corner to corner."""
        segments = self._segments_per_cell
        corner_x, corner_y = side.first_corner
        start_x = (x + corner_x) * segments
        start_y = (y + corner_y) * segments
        dx, dy = side.direction
        return [(start_x + dx * step, start_y + dy * step) for step in range(segments + 1)]

    def _smooth_vertices(self, smooth_coast: bool) -> dict[Point, complex]:
        """Returns where each vertex is once the corners are rounded. Junctions and the frame stay put."""
        adjacent: dict[Point, set[Point]] = defaultdict(set)
        coast = set()
        for regions, segments in self._borders.items():
            for start, end in segments:
                adjacent[start].add(end)
                adjacent[end].add(start)
                if SEA in regions:
                    coast.add(start)

        per_cell = self._segments_per_cell
        points = {(x, y): self.grid_to_point(x / per_cell, y / per_cell) for x, y in adjacent}
        movable = [vertex for vertex in adjacent if len(adjacent[vertex]) == 2 and not self._is_on_frame(vertex)]
        if smooth_coast:
            movable_coast = [vertex for vertex in movable if vertex in coast]
            for _ in range(_COAST_SMOOTHING_PASSES):
                points |= _smooth_once(movable_coast, points, adjacent)
        for _ in range(_SMOOTHING_PASSES):
            points |= _smooth_once(movable, points, adjacent)
        return points

    def _is_on_frame(self, vertex: Point) -> bool:
        x, y = vertex
        right = self._column_count * self._segments_per_cell
        bottom = self._row_count * self._segments_per_cell
        return x in (0, right) or y in (0, bottom)

    def _warp(self, point: complex) -> complex:
        """Moves a point a little, so that no border is straight. The frame stays straight."""
        x = point.real
        y = point.imag
        x_strength = min(1, x / _WARP_MARGIN, (MAP_WIDTH - x) / _WARP_MARGIN)
        y_strength = min(1, y / _WARP_MARGIN, (self.height - y) / _WARP_MARGIN)
        return point + complex(_sum_waves(_X_WAVES, x, y) * x_strength, _sum_waves(_Y_WAVES, x, y) * y_strength)


def _take_line(successors: dict[Point, list[Point]], start: Point) -> list[Point]:
    """Follows segments from `start` until none leads on, and removes them from `successors`."""
    vertices = [start]
    while successors[vertices[-1]]:
        vertices.append(successors[vertices[-1]].pop())
    return vertices


def _smooth_once(
    vertices: list[Point], points: dict[Point, complex], adjacent: dict[Point, set[Point]]
) -> dict[Point, complex]:
    """Returns a new point for each of these vertices, halfway to the midpoint of its two neighbours."""
    moved = {}
    for vertex in vertices:
        one, other = adjacent[vertex]
        moved[vertex] = points[vertex] / 2 + (points[one] + points[other]) / 4
    return moved


def _sum_waves(waves: tuple[_Wave, ...], x: float, y: float) -> float:
    total = 0.0
    for amplitude, x_scale, y_scale, phase in waves:
        total += amplitude * sin(x / x_scale + y / y_scale + phase)
    return total

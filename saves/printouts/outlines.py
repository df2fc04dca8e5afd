"""Turns a painted grid into natural-looking lines. A point of the plane is a complex number.

Neighbours share every vertex of their border, so they still meet exactly once it is rounded and bent.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Set
from itertools import pairwise, product
from math import ceil, sin
from typing import NamedTuple

from maproom.core.maps.area_map import SEA, AreaMap
from maproom.core.maps.geometry import Point, largest_rect

WIDTH = 1400

_STEP = 13  # the longest piece of a line
_ROUNDING = 3  # passes of smoothing
_COAST_ROUNDING = 30
_LABEL_WIDTH = 220
_BEYOND = ""  # what lies outside the frame
_CELL_SIDES = (((0, 0), (1, 0)), ((1, 0), (0, 1)), ((1, 1), (-1, 0)), ((0, 1), (0, -1)))  # a corner, and the way on

Line = list[complex]
_Edges = dict[tuple[str, str], list[tuple[Point, Point]]]


class Room(NamedTuple):
    """Where an area has the most space to be written on."""

    centre: complex
    width: float
    height: float


class Outlines:
    def __init__(self, area_map: AreaMap) -> None:
        rows = area_map.cells()
        self._cells = {(x, y): paint for y, row in enumerate(rows) for x, paint in enumerate(row)}
        self._cell = complex(WIDTH / len(rows[0]), WIDTH / max(len(rows[0]), len(rows)))
        self._steps = ceil(self._cell.real / _STEP)
        self._size = (len(rows[0]) * self._steps, len(rows) * self._steps)
        self._edges = self._traced()
        self._places = self._rounded(area_map.smooth_coast)
        self.height = self._cell.imag * len(rows)
        self.rooms = {area.id: self._room(area.id) for area in area_map.areas}

    def around(self, paints: Set[str]) -> list[Line]:
        """The closed outline of all these paints together."""
        return self.between(paints, {other for _, other in self._edges} - paints)

    def between(self, these: Collection[str], those: Collection[str]) -> list[Line]:
        """Each line runs with `these` on its right."""
        onward = defaultdict(list)
        for pair in product(sorted(these), sorted(those)):
            for start, end in self._edges.get(pair, ()):
                onward[start].append(end)
        ends = {end for each in onward.values() for end in each}
        lines = []
        for start in sorted(onward, key=ends.__contains__):  # open lines first, so that none is begun midway
            while onward[start]:
                line = [start]
                while onward[line[-1]]:
                    line.append(onward[line[-1]].pop())
                lines.append([self._bent(self._places[vertex]) for vertex in line])
        return lines

    def at(self, column: float, row: float) -> complex:
        return complex(column * self._cell.real, row * self._cell.imag)

    def _room(self, area: str) -> Room:
        cells = (cell for cell, paint in self._cells.items() if paint == area)
        box = largest_rect(cells, ceil(_LABEL_WIDTH / self._cell.real))
        size = self.at(box.width, box.height)
        return Room(self._bent(self.at(box.x, box.y) + size / 2), size.real, size.imag)

    def _traced(self) -> _Edges:
        """The short steps, clockwise, where each paint meets each other."""
        edges: _Edges = defaultdict(list)
        steps = self._steps
        for ((x, y), paint), ((right, down), (dx, dy)) in product(self._cells.items(), _CELL_SIDES):
            if (other := self._cells.get((x + dy, y - dx), _BEYOND)) != paint:
                stops = [((x + right) * steps + dx * n, (y + down) * steps + dy * n) for n in range(steps + 1)]
                edges[paint, other] += pairwise(stops)
        return edges

    def _rounded(self, smooth_coast: bool) -> dict[Point, complex]:
        """Draws each vertex towards those beside it. Junctions and the frame stay put."""
        beside, coast = defaultdict(set), set()
        for paints, edges in self._edges.items():
            for start, end in edges:
                beside[start].add(end)
                beside[end].add(start)
                if SEA in paints:
                    coast.add(start)
        places = {(x, y): self.at(x / self._steps, y / self._steps) for x, y in beside}
        inside = {(x, y) for x, y in beside if 0 < x < self._size[0] and 0 < y < self._size[1]}
        inland = [vertex for vertex in inside if len(beside[vertex]) == 2]
        shore = [vertex for vertex in inland if vertex in coast]
        for loose in [shore] * _COAST_ROUNDING * smooth_coast + [inland] * _ROUNDING:
            places |= {v: places[v] / 2 + sum(places[other] for other in beside[v]) / 4 for v in loose}
        return places

    def _bent(self, point: complex) -> complex:
        """A gentle warp of the whole sheet, which dies away at the frame."""
        x, y = point.real, point.imag
        east = 7 * sin(y / 47 + x / 190) + 2.5 * sin(y / 15 + x / 53 + 1) + sin(y / 6 + x / 11)
        south = 7 * sin(x / 59 - y / 170 + 2) + 2.5 * sin(x / 17 - y / 43) + sin(x / 7 - y / 13)
        return point + complex(east * min(1, x / 40, (WIDTH - x) / 40), south * min(1, y / 40, (self.height - y) / 40))


def path_data(lines: Iterable[Line]) -> str:
    return "".join("M" + " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in line) for line in lines)

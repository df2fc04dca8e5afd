"""A finer picture scaled to a size: which cells are inside each area, and just where its borders cross the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from maproom.core.maps.area_map import Area
from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.picture import Line, Place
from maproom.tui.maps.area.dots import DOT_BITS, DOTS_ACROSS, DOTS_DOWN, QUARTER_BITS, trace
from maproom.tui.maps.area.fine import label_boxes
from maproom.tui.maps.area.fine.label_boxes import Patch
from maproom.tui.maps.area.fine.pixels import NOWHERE, Pixels, differences
from maproom.tui.maps.area.outline import Corners, Outline
from maproom.tui.render.cell_grid import Size

Pair = frozenset[str]
"""The grounds on the two sides of a border."""

_DETAILS_WIDTH = 9  # what a title has besides a name: an id or emblem, points, marks
_FULL_TITLE_WIDTH = 9
_WIDEST_NEEDED = 18
_TALLEST_BOX = 5  # a title, and two rows of large counters

# For each area, on average.
_CELLS_FOR_RIVERS = 50
_CELLS_FOR_DETAILS = 100


class Edge(NamedTuple):
    """A cell that borders run through or beside."""

    quarters: Corners
    dots: dict[Pair, int]
    """Each border as a thin line."""
    bands: dict[Pair, int]
    """Each border as a thick one, in quarters."""


class FineOutline(Outline):
    """Borders are found between dots, of which each cell has eight."""

    allows_overflow = True

    def __init__(self, pixels: Pixels, size: Size, usual_box: Size) -> None:
        """Every area must have room for `label_boxes.LEAST_BOX`. `usual_box` is what a label should have."""
        super().__init__(pixels.map, *size)
        self.picture = pixels.picture
        self._cells_for_each_area = size.width * size.height / len(self.map.areas)
        self.is_roomy = self._cells_for_each_area >= _CELLS_FOR_DETAILS
        """Whether minor rivers and scenery can be drawn without hiding the borders among them."""
        self._pixels = pixels
        dot_rows = pixels.sample(DOTS_ACROSS * size.width, DOTS_DOWN * size.height)
        self._quarter_rows = dot_rows[1::2]
        self._corner_rows = [row[::DOTS_ACROSS] for row in dot_rows[::DOTS_DOWN]]
        self.edges: dict[Point, Edge] = {}
        self._find_edges(dot_rows)

        self.edges_of: dict[str, set[Point]] = defaultdict(set)
        """For each kind of ground, the edges that it has a part in."""
        for point in sorted(self.edges, key=lambda point: point[::-1]):
            edge = self.edges[point]
            for ground in set(edge.quarters).union(*edge.dots):
                self.edges_of[ground].add(point)
            for one, other in edge.dots:
                self.borders[one, other].append(point)
                self.borders[other, one].append(point)

        inner = self._inner_patches()
        for ground, patch in inner.items():
            self.inside[ground] = [(x, y) for y, runs in patch.items() for run in runs for x in run]
        writable = label_boxes.writable_patches(pixels, size)
        for area in self.map.areas:
            self.box_choices[area.id] = _box_choices(area, inner[area.id], writable[area.id], usual_box)

    def grounds_at(self, x: int, y: int) -> Corners:
        left = DOTS_ACROSS * x
        samples = self._quarter_rows[2 * y][left : left + 2] + self._quarter_rows[2 * y + 1][left : left + 2]
        return Corners._make([self._pixels.grounds[sample] for sample in samples])

    def corners_at(self, x: int, y: int) -> Corners:
        """The ground at the corners of a cell, which it shares with those round it."""
        right = min(x + 1, self.width - 1)
        north = self._corner_rows[y]
        south = self._corner_rows[min(y + 1, self.height - 1)]
        return Corners._make([self._pixels.grounds[each] for each in (north[x], north[right], south[x], south[right])])

    def cell_of(self, place: Place) -> Point:
        x = int(place.x * self.width / self._pixels.size.width)
        y = int(place.y * self.height / self._pixels.size.height)
        return min(x, self.width - 1), min(y, self.height - 1)

    @cached_property
    def river_dots(self) -> dict[Point, int]:
        """The rivers that are only scenery."""
        if self._cells_for_each_area < _CELLS_FOR_RIVERS:
            return {}
        return self._dots_along(river for river in self.picture.rivers if river.major or self.is_roomy)

    @cached_property
    def frontier_dots(self) -> dict[Point, int]:
        return self._dots_along(self.picture.frontiers)

    def _dots_along(self, lines: Iterable[Line]) -> dict[Point, int]:
        across = DOTS_ACROSS * self.width / self._pixels.size.width
        down = DOTS_DOWN * self.height / self._pixels.size.height
        cells = trace([(x * across, y * down) for x, y in line.points()] for line in lines)
        return {(x, y): dots for (x, y), dots in cells.items() if x < self.width and y < self.height}

    def _find_edges(self, dot_rows: Sequence[bytes]) -> None:
        for x, y, pair, _ in self._changes_of_ground(dot_rows):
            row, down = divmod(y, DOTS_DOWN)
            dots = self._edge_at(x // DOTS_ACROSS, row).dots
            dots[pair] = dots.get(pair, 0) | DOT_BITS[down][x % DOTS_ACROSS]
        for x, y, pair, is_upright in self._changes_of_ground(self._quarter_rows):
            row, down = divmod(y, len(QUARTER_BITS))
            # A quarter is twice as tall as it is wide, so an upright band takes two to be as thick as a level one.
            for column in (x, x + 1) if is_upright else (x,):
                bands = self._edge_at(column // DOTS_ACROSS, row).bands
                bands[pair] = bands.get(pair, 0) | QUARTER_BITS[down][column % DOTS_ACROSS]

    def _changes_of_ground(self, rows: Sequence[bytes]) -> Iterator[tuple[int, int, Pair, bool]]:
        """Each sample that differs from the one to its east, where the border is upright, or to its south."""
        grounds = self._pixels.grounds
        for y, row in enumerate(rows):
            for x in differences(row[:-1], row[1:]):
                yield x, y, frozenset((grounds[row[x]], grounds[row[x + 1]])), True
        for y, (row, below) in enumerate(pairwise(rows)):
            for x in differences(row, below):
                yield x, y, frozenset((grounds[row[x]], grounds[below[x]])), False

    def _edge_at(self, x: int, y: int) -> Edge:
        if (x, y) not in self.edges:
            self.edges[x, y] = Edge(self.grounds_at(x, y), {}, {})
        return self.edges[x, y]

    def _inner_patches(self) -> dict[str, Patch]:
        rows = [bytearray(row[::DOTS_ACROSS]) for row in self._quarter_rows[::2]]
        for x, y in self.edges:
            rows[y][x] = NOWHERE
        return label_boxes.patches(rows, self._pixels.grounds)


def _box_choices(area: Area, inner: Patch, writable: Patch, usual: Size) -> list[Rect]:
    """The best box of each height: first those clear of the borders, and first among them one with a row to spare."""
    heights = [usual.height + 1, usual.height, *range(usual.height + 2, _TALLEST_BOX + 1)]
    trials = [(patch, Size(usual.width, height)) for patch in (inner, writable) for height in heights]
    trials.append((writable, label_boxes.LEAST_BOX))
    middle = label_boxes.middle_of(writable)
    wide_enough = min(len(area.name) + _DETAILS_WIDTH, _WIDEST_NEEDED)
    boxes = [label_boxes.best_box(patch, least, wide_enough, middle) for patch, least in trials]
    found = [box for box in boxes if box]
    # A third row isn't worth a title that has lost its points or its odds.
    widest = max((box.width for box in found if box.height > 1), default=0)
    wide = [box for box in found if box.width >= min(widest, _FULL_TITLE_WIDTH)]
    return sorted(wide, key=lambda box: box.height == 1)

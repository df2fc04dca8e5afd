"""A finer picture scaled to a size: which cells are inside each area, and just where its borders cross the rest."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache, cached_property
from itertools import pairwise, product
from typing import NamedTuple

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

_NAME_WIDTH = 11  # on a map of names, a longer one may overflow
_DETAILS_WIDTH = 9  # what a title of an id has besides the name: points and marks
_WIDEST_NEEDED = 18

_FAR_DOT_ROWS = (1, 2, 3, 2)  # the row below each, but the last stays in its cell, to leave the next for labels

# For each area, on average.
_CELLS_FOR_NAMES_AND_RIVERS = 48
_CELLS_FOR_DETAILS = 100
_CELLS_FOR_MINOR_RIVERS = 170


class Edge(NamedTuple):
    """A cell that borders run through or beside."""

    quarters: Corners
    dots: dict[Pair, int]
    """Each border as a thin line. One that runs along the cell's western side has no dots in it."""
    far_dots: int
    """Those on the other side of its borders, which make the lines twice as heavy."""


class FineOutline(Outline):
    """Borders are found between dots, of which each cell has eight."""

    allows_overflow = True

    def __init__(self, pixels: Pixels, size: Size, usual_box: Size | None) -> None:
        """`usual_box` is what a label should have, and every area must have `label_boxes.LEAST_BOX`.

        With None, no boxes are looked for, and the outline may be of any size.
        """
        super().__init__(pixels.map, *size)
        self.picture = pixels.picture
        cells_for_each_area = size.width * size.height / len(self.map.areas)
        self.is_crowded = cells_for_each_area < _CELLS_FOR_NAMES_AND_RIVERS
        self.is_roomy = cells_for_each_area >= _CELLS_FOR_DETAILS
        """Whether scenery can be drawn without hiding the borders."""
        self._has_minor_rivers = cells_for_each_area >= _CELLS_FOR_MINOR_RIVERS
        self._pixels = pixels
        dot_rows = pixels.sample(DOTS_ACROSS * size.width, DOTS_DOWN * size.height)
        self._quarter_rows = dot_rows[::2]
        self._corner_rows = [row[::DOTS_ACROSS] for row in dot_rows[::DOTS_DOWN]]
        self.edges = self._find_edges(dot_rows)
        """In reading order."""

        self.edges_of: dict[str, set[Point]] = defaultdict(set)
        """For each kind of ground, the edges that it has a part in."""
        for point, edge in self.edges.items():
            for one, other in edge.dots:
                self.edges_of[one].add(point)
                self.edges_of[other].add(point)
                self.borders[one, other].append(point)
                self.borders[other, one].append(point)

        inner = self._inner_patches()
        for ground, patch in inner.items():
            self.inside[ground] = [(x, y) for y, runs in patch.items() for run in runs for x in run]
        if usual_box:
            self._find_boxes(inner, usual_box)

    def _find_boxes(self, inner: Mapping[str, Patch], usual_box: Size) -> None:
        writable = label_boxes.writable_patches(self._pixels, Size(self.width, self.height))
        for area in self.map.areas:
            wide_enough = min(len(area.name) + _DETAILS_WIDTH, _WIDEST_NEEDED)
            if self.map.named and not area.sea:
                wide_enough = _NAME_WIDTH
            self.box_choices[area.id] = _box_choices(inner[area.id], writable[area.id], usual_box, wide_enough)

    def grounds_at(self, x: int, y: int) -> Corners:
        left = DOTS_ACROSS * x
        north = self._quarter_rows[2 * y]
        south = self._quarter_rows[2 * y + 1]
        grounds = self._pixels.grounds
        return Corners(grounds[north[left]], grounds[north[left + 1]], grounds[south[left]], grounds[south[left + 1]])

    def band_at(self, x: int, y: int, pairs: Set[Pair]) -> int:
        """The quarters of a cell that some borders fill, when they are drawn as a thick line.

        A quarter is twice as tall as it is wide. So an upright line takes those on both sides of the border, and a
        level one only those to its north.
        """
        grounds = self._pixels.grounds
        band = 0
        for down, across in product(range(2), repeat=2):
            row = self._quarter_rows[2 * y + down]
            below = self._quarter_rows[min(2 * y + down + 1, 2 * self.height - 1)]
            column = 2 * x + across
            beside = {*row[max(column - 1, 0) : column + 2], below[column]}
            if any(frozenset((grounds[row[column]], grounds[other])) in pairs for other in beside):
                band |= QUARTER_BITS[down][across]
        return band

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
        if self.is_crowded:
            return {}
        return self._dots_along(river for river in self.picture.rivers if river.major or self._has_minor_rivers)

    @cached_property
    def frontier_dots(self) -> dict[Point, int]:
        return self._dots_along(self.picture.frontiers)

    def _dots_along(self, lines: Iterable[Line]) -> dict[Point, int]:
        across = DOTS_ACROSS * self.width / self._pixels.size.width
        down = DOTS_DOWN * self.height / self._pixels.size.height
        cells = trace([(x * across, y * down) for x, y in line.points()] for line in lines)
        return {(x, y): dots for (x, y), dots in cells.items() if x < self.width and y < self.height}

    def _find_edges(self, dot_rows: Sequence[bytes]) -> dict[Point, Edge]:
        """A dot is on a border if it differs from the one to its east or to its south."""
        grounds = self._pixels.grounds
        pair_of = cache(lambda one, other: frozenset((grounds[one], grounds[other])))
        found: dict[Point, dict[Pair, int]] = defaultdict(lambda: defaultdict(int))  # by row, and then column
        far: dict[Point, int] = defaultdict(int)
        for dot_y, (row, below) in enumerate(pairwise([*dot_rows, dot_rows[-1]])):
            y, down = divmod(dot_y, DOTS_DOWN)
            bits = DOT_BITS[down]
            far_bits = DOT_BITS[_FAR_DOT_ROWS[down]]
            for x in differences(row[:-1], row[1:]):
                pair = pair_of(row[x], row[x + 1])
                found[y, x // DOTS_ACROSS][pair] |= bits[x % DOTS_ACROSS]
                found[y, (x + 1) // DOTS_ACROSS].setdefault(pair, 0)  # its band may reach this far
                far[y, (x + 1) // DOTS_ACROSS] |= bits[(x + 1) % DOTS_ACROSS]
            for x in differences(row, below):
                found[y, x // DOTS_ACROSS][pair_of(row[x], below[x])] |= bits[x % DOTS_ACROSS]
                far[y, x // DOTS_ACROSS] |= far_bits[x % DOTS_ACROSS]
        return {(x, y): Edge(self.grounds_at(x, y), dots, far[y, x]) for (y, x), dots in sorted(found.items())}

    def _inner_patches(self) -> dict[str, Patch]:
        rows = [bytearray(row[::DOTS_ACROSS]) for row in self._quarter_rows[::2]]
        for x, y in self.edges:
            rows[y][x] = NOWHERE
        return label_boxes.patches(rows, self._pixels.grounds)


def _box_choices(inner: Patch, writable: Patch, usual: Size, wide_enough: int) -> list[Rect]:
    """The best box of each height: first those clear of the borders, and first among them one with a row to spare."""
    middle = label_boxes.middle_of(writable)
    found = []
    for patch in (inner, writable):
        boxes = label_boxes.best_boxes(patch, usual.width, wide_enough, middle)
        tall_enough = [box for box in boxes.values() if box.height >= usual.height]
        found += sorted(tall_enough, key=lambda box: box.height != usual.height + 1)
    if not found:
        return [label_boxes.best_boxes(writable, label_boxes.LEAST_BOX.width, wide_enough, middle)[1]]
    # A third row isn't worth a title that has lost its points or its odds.
    widest = max((box.width for box in found if box.height > 1), default=0)
    wide = [box for box in found if box.width >= min(widest, wide_enough // 2)]
    return sorted(wide, key=lambda box: box.height == 1)

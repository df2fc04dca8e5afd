"""Finds rectangles for a title and counters inside areas of any shape."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, islice, product
from math import hypot, inf

from maproom.core.maps.area_map import NEUTRAL, SEA
from maproom.core.maps.geometry import Rect
from maproom.tui.maps.area.fine.pixels import NOWHERE, Pixels, differences
from maproom.tui.maps.cursor_movement import CELL_ASPECT
from maproom.tui.render.cell_grid import Size

Patch = dict[int, list[range]]
"""Some cells: for each row, its unbroken runs of columns."""

LEAST_BOX = Size(4, 1)
"""What every area must have, though its label then overflows."""
TITLE_BOX = Size(6, 1)
COUNTERS_BOX = Size(7, 2)
"""For a title above two counters."""

_TALLEST_BOX = 5  # a title, and two rows of large counters
_RUN = re.compile(rb"([^\0])\1*", re.DOTALL)
_WORTH_OF_MIDDLE = 1.1  # the columns of width that a box would give up, to be one nearer the middle of its area


def patches(rows: Sequence[bytes | bytearray], grounds: Sequence[str]) -> dict[str, Patch]:
    """The cells of each ground, from rows that have a byte for each cell."""
    found: dict[str, Patch] = {ground: defaultdict(list) for ground in grounds}
    for y, row in enumerate(rows):
        for run in _RUN.finditer(row):
            found[grounds[row[run.start()]]][y].append(range(*run.span()))
    return found


@lru_cache(maxsize=1)  # a size is measured, and then drawn at
def writable_patches(pixels: Pixels, size: Size) -> dict[str, Patch]:
    """The cells that each ground has the middle of. A border may clip them, but one cell parts any two on a row."""
    rows = []
    for middles in pixels.sample(size.width, size.height):
        row = bytearray(middles)
        for x in differences(middles[:-1], middles[1:]):
            # Of the two cells, one that no label needs is given up first.
            is_east_spare = pixels.grounds[middles[x + 1]] in (SEA, NEUTRAL)
            row[x + 1 if is_east_spare else x] = NOWHERE
        rows.append(row)
    return patches(rows, pixels.grounds)


def by_height(patch: Patch, least_width: int) -> Iterator[Patch]:
    """The tops of the rectangles in a patch that are so wide and could be no wider: of one row, then two, and so on."""
    tops = {y: [run for run in runs if len(run) >= least_width] for y, runs in patch.items()}
    for depth in count(1):
        tops = {y: runs for y, runs in tops.items() if runs}
        yield tops
        tops = {y: _overlaps(runs, patch.get(y + depth, ()), least_width) for y, runs in tops.items()}


def _overlaps(runs: Iterable[range], others: Iterable[range], least_width: int) -> list[range]:
    found = []
    for run, other in product(runs, others):
        overlap = range(max(run.start, other.start), min(run.stop, other.stop))
        if len(overlap) >= least_width:
            found.append(overlap)
    return found


def has_room(patch: Patch, needed: Size) -> bool:
    return all(islice(by_height(patch, needed.width), needed.height))


def middle_of(patch: Patch) -> tuple[float, float]:
    """The mean of its cells' middles."""
    cells = across = down = 0.0
    for y, runs in patch.items():
        for run in runs:
            cells += len(run)
            across += len(run) * (run.start + run.stop) / 2
            down += len(run) * (y + 0.5)
    return across / cells, down / cells


def best_boxes(patch: Patch, least_width: int, wide_enough: int, middle: tuple[float, float]) -> dict[int, Rect]:
    """For each height that there is room for, the best rectangle by its width and its nearness to a point."""
    middle_x, middle_y = middle
    boxes = {}
    for height, tops in zip(range(1, _TALLEST_BOX + 1), by_height(patch, least_width), strict=False):
        best_merit = -inf
        for y, runs in tops.items():
            down = (y + height / 2 - middle_y) * CELL_ASPECT
            for run in runs:
                across = (run.start + run.stop) / 2 - middle_x
                merit = min(len(run), wide_enough) - _WORTH_OF_MIDDLE * hypot(across, down)
                if merit > best_merit:
                    best_merit = merit
                    boxes[height] = Rect(run.start, y, len(run), height)
    return boxes

"""Finds rectangles for a title and counters inside areas of any shape."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import hypot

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

_RUN = re.compile(rb"([^\0])\1*", re.DOTALL)
_WORTH_OF_MIDDLE = 1.1  # the columns of width that a box would give up, to be one nearer the middle of its area


def patches(rows: Sequence[bytes | bytearray], grounds: Sequence[str]) -> dict[str, Patch]:
    """The cells of each ground, from rows that have a byte for each cell."""
    found: dict[str, Patch] = {ground: defaultdict(list) for ground in grounds}
    for y, row in enumerate(rows):
        for run in _RUN.finditer(row):
            found[grounds[row[run.start()]]][y].append(range(*run.span()))
    return found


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


def rectangles(patch: Patch, height: int) -> Iterator[Rect]:
    """All those of one height in a patch that could be no wider."""
    for top, runs in patch.items():
        for y in range(top + 1, top + height):
            overlaps = [_overlap(run, below) for run in runs for below in patch.get(y, ())]
            runs = [overlap for overlap in overlaps if overlap]
        for run in runs:
            yield Rect(run.start, top, len(run), height)


def _overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def has_room(patch: Patch, needed: Size) -> bool:
    return any(box.width >= needed.width for box in rectangles(patch, needed.height))


def middle_of(patch: Patch) -> tuple[float, float]:
    """The mean of its cells' middles."""
    count = across = down = 0.0
    for y, runs in patch.items():
        for run in runs:
            count += len(run)
            across += len(run) * (run.start + run.stop) / 2
            down += len(run) * (y + 0.5)
    return across / count, down / count


def best_box(patch: Patch, least: Size, wide_enough: int, middle: tuple[float, float]) -> Rect | None:
    """Of the rectangles as tall as `least` and at least as wide, the best by its width and its nearness to a point."""
    middle_x, middle_y = middle

    def merit(box: Rect) -> float:
        across = box.x + box.width / 2 - middle_x
        down = (box.y + box.height / 2 - middle_y) * CELL_ASPECT
        return min(box.width, wide_enough) - _WORTH_OF_MIDDLE * hypot(across, down)

    boxes = [box for box in rectangles(patch, least.height) if box.width >= least.width]
    return max(boxes, key=merit, default=None)

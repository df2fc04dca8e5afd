"""Characters that divide a cell: Braille, of two dots by four, for thin lines; and blocks, of two quarters by two."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from maproom.core.maps.geometry import Point
from maproom.tui.render.cell_grid import Cell
from maproom.tui.render.palette import CellStyle

DOTS_ACROSS = 2
DOTS_DOWN = 4

# The bit of each part of a cell, by its row and then its column.
DOT_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
QUARTER_BITS = ((1, 2), (4, 8))

QUARTERS = (*QUARTER_BITS[0], *QUARTER_BITS[1])
"""Their bits in reading order."""
BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
"""Indexed by the bits of the quarters that are filled."""

_BLANK_BRAILLE = 0x2800


def braille(dots: int) -> str:
    return chr(_BLANK_BRAILLE + dots) if dots else " "


@lru_cache(maxsize=1024)
def block_cell(*colours: int) -> Cell:
    """A cell whose quarters have these colours. Of three or more, the first other than the north-west's is kept.

    The north-west is always left to the background, because many fonts leave a gap above a block.
    """
    background = colours[0]
    filled = 0
    foreground = background
    for bit, colour in zip(QUARTERS, colours, strict=True):
        if colour != background and foreground in (background, colour):
            filled |= bit
            foreground = colour
    return BLOCKS[filled], CellStyle(foreground, background)


def trace(paths: Iterable[Sequence[tuple[float, float]]]) -> dict[Point, int]:
    """The dots of each cell that some lines pass through. Their points are measured in dots."""
    cells: dict[Point, int] = defaultdict(int)
    for path in paths:
        corners = [(int(x), int(y)) for x, y in path]
        for (x, y), (next_x, next_y) in pairwise(corners):
            steps = max(abs(next_x - x), abs(next_y - y))
            for step in range(steps):
                column, across = divmod(x + round((next_x - x) * step / steps), DOTS_ACROSS)
                row, down = divmod(y + round((next_y - y) * step / steps), DOTS_DOWN)
                cells[column, row] |= DOT_BITS[down][across]
    return dict(cells)

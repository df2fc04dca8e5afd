"""Which cells make up a hex, at each size that it can be drawn.

A hex has a body of whole rows, a point above and below, and six sides that it shares. At the least size:

     / ^ \\
    | body |
     \\ v /
"""

from functools import cache
from typing import NamedTuple

from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.hex_map import hex_at, place_of
from maproom.tui.render.cell_grid import Size

# Clockwise from the east. Whatever has an item for each side of a hex is in this order.
DIRECTIONS = range(6)
EAST, SOUTH_EAST, SOUTH_WEST, WEST, NORTH_WEST, NORTH_EAST = DIRECTIONS


class HexShape(NamedTuple):
    """The cells of one hex."""

    body: Rect
    box: Rect
    """The body, with a cell all round for the points and the sides."""
    top: Point
    bottom: Point
    sides: tuple[tuple[Point, ...], ...]
    """For each direction, the cells of that side from left to right, or from the top down."""
    body_cells: tuple[Point, ...]
    inside: tuple[Point, ...]
    """The body and both points."""


class HexSize(NamedTuple):
    """A size that hexes are drawn at: the cells from one hex to the next."""

    across: int
    down: int

    def map_size(self, columns: int, rows: int) -> Size:
        """The cells that a map of this many hexes takes, with its odd rows half a hex to the right."""
        return Size(columns * self.across + self.across // 2 + 1, rows * self.down + 1)

    def shape(self, hex_id: str) -> HexShape:
        return _shape(self, hex_id)

    def hex_under(self, x: int, y: int) -> str:
        """The id of the hex at a cell of the whole map. It may be that of no hex on the map."""
        row = y // self.down
        return hex_at((x - self.indent(row)) // self.across, row)

    def indent(self, row: int) -> int:
        """How far to the right a row of hexes starts."""
        return self.across // 2 if row % 2 == 1 else 0


SIZES = (HexSize(4, 2), HexSize(6, 3), HexSize(8, 4), HexSize(10, 4))
SMALLEST = SIZES[0]


def neighbours(hex_id: str) -> list[str]:
    """The next hex in each direction. Beyond the top or the left edge, it is an id that no map has."""
    column, row = place_of(hex_id)
    right = column + row % 2  # the column of the hexes to the north-east and south-east
    left = right - 1
    return [
        hex_at(column + 1, row),
        hex_at(right, row + 1),
        hex_at(left, row + 1),
        hex_at(column - 1, row),
        hex_at(left, row - 1),
        hex_at(right, row - 1),
    ]


@cache
def _shape(size: HexSize, hex_id: str) -> HexShape:
    column, row = place_of(hex_id)
    left = column * size.across + size.indent(row)
    middle = left + size.across // 2
    right = left + size.across
    top = row * size.down
    bottom = top + size.down

    body_rows = range(top + 1, bottom)
    west_half = range(left + 1, middle)
    east_half = range(middle + 1, right)
    sides = (
        tuple((right, y) for y in body_rows),
        tuple((x, bottom) for x in east_half),
        tuple((x, bottom) for x in west_half),
        tuple((left, y) for y in body_rows),
        tuple((x, top) for x in west_half),
        tuple((x, top) for x in east_half),
    )
    body_cells: list[Point] = []
    for y in body_rows:
        body_cells += [(x, y) for x in range(left + 1, right)]
    return HexShape(
        body=Rect(left + 1, top + 1, size.across - 1, size.down - 1),
        box=Rect(left, top, size.across + 1, size.down + 1),
        top=(middle, top),
        bottom=(middle, bottom),
        sides=sides,
        body_cells=tuple(body_cells),
        inside=(*body_cells, (middle, top), (middle, bottom)),
    )

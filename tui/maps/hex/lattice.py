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

EAST, SOUTH_EAST, SOUTH_WEST, WEST, NORTH_WEST, NORTH_EAST = WAYS = range(6)


class Shape(NamedTuple):
    body: Rect
    top: Point
    bottom: Point
    sides: tuple[tuple[Point, ...], ...]
    """Clockwise from the east; the cells of each from left to right, or from the top down."""
    inside: tuple[Point, ...]
    """The body and both points."""


class Lattice(NamedTuple):
    """The cells from one hex to the next."""

    across: int
    down: int

    def extent(self, columns: int, rows: int) -> Point:
        return columns * self.across + self.across // 2 + 1, rows * self.down + 1

    def shape(self, hex_id: str) -> Shape:
        return _shape(self, hex_id)

    def hex_under(self, x: int, y: int) -> str:
        row = y // self.down
        return hex_at((x - row % 2 * self.across // 2) // self.across, row)


SIZES = (Lattice(4, 2), Lattice(6, 3), Lattice(8, 4))


def neighbours(hex_id: str) -> list[str]:
    """One for each of the six ways. Beyond the top or the left edge, it is an id that no map has."""
    column, row = place_of(hex_id)
    left, right = column - 1 + row % 2, column + row % 2
    steps = ((column + 1, row), (right, row + 1), (left, row + 1), (column - 1, row), (left, row - 1), (right, row - 1))
    return [hex_at(x, y) for x, y in steps]


@cache
def _shape(lattice: Lattice, hex_id: str) -> Shape:
    (across, down), (column, row) = lattice, place_of(hex_id)
    left, top = column * across + row % 2 * across // 2, row * down
    middle, right, bottom = left + across // 2, left + across, top + down
    rows, west, east = range(top + 1, bottom), range(left + 1, middle), range(middle + 1, right)
    sides = (
        tuple((right, y) for y in rows),
        tuple((x, bottom) for x in east),
        tuple((x, bottom) for x in west),
        tuple((left, y) for y in rows),
        tuple((x, top) for x in west),
        tuple((x, top) for x in east),
    )
    inside = (*((x, y) for y in rows for x in range(left + 1, right)), (middle, top), (middle, bottom))
    return Shape(Rect(left + 1, top + 1, across - 1, down - 1), (middle, top), (middle, bottom), sides, inside)

"""Points and rectangles on a grid."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

Point = tuple[int, int]


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def cells(self) -> list[Point]:
        return [(x, y) for y in range(self.y, self.y + self.height) for x in range(self.x, self.x + self.width)]


def rect_around(rects: Sequence[Rect]) -> Rect:
    """The smallest that holds them all."""
    left = min(rect.x for rect in rects)
    top = min(rect.y for rect in rects)
    right = max(rect.x + rect.width for rect in rects)
    bottom = max(rect.y + rect.height for rect in rects)
    return Rect(left, top, right - left, bottom - top)


def largest_rect(points: Iterable[Point], wide_enough: int) -> Rect:
    """The roomiest rectangle among these cells, which come in reading order.

    A wider one is better until it is `wide_enough`; after that, one with a larger area.
    """

    def roominess(rect: Rect) -> tuple[int, int]:
        return min(rect.width, wide_enough), rect.width * rect.height

    return max(maximal_rects(points), key=roominess, default=Rect(0, 0, 0, 0))


def maximal_rects(points: Iterable[Point]) -> Iterator[Rect]:
    """The rectangles among these cells that could be no wider and reach no higher. The cells come in reading order."""
    # For each cell, the unbroken column of cells that ends in it.
    heights: dict[Point, int] = {}
    for x, y in points:
        heights[x, y] = heights.get((x, y - 1), 0) + 1

    for (x, y), height in heights.items():
        if heights.get((x - 1, y)) == height:
            continue  # the same rectangle as its neighbour's
        left = right = x
        while heights.get((left - 1, y), 0) >= height:
            left -= 1
        while heights.get((right + 1, y), 0) >= height:
            right += 1
        yield Rect(left, y - height + 1, right - left + 1, height)

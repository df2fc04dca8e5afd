"""Points and rectangles on a grid."""

from collections.abc import Iterable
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


def largest_rect(points: Iterable[Point], wide_enough: int) -> Rect:
    """The roomiest rectangle among these cells, which come in reading order. Width comes first, up to a point."""
    best = Rect(0, 0, 0, 0)
    above: dict[Point, int] = {}
    for x, y in points:
        above[x, y] = above.get((x, y - 1), 0) + 1
    for (x, y), height in above.items():
        left = right = x
        while above.get((left - 1, y), 0) >= height:
            left -= 1
        if above.get((x - 1, y)) == height:
            continue  # the same rectangle as its neighbour's
        while above.get((right + 1, y), 0) >= height:
            right += 1
        box = Rect(left, y - height + 1, right - left + 1, height)
        best = max(best, box, key=lambda box: (min(box.width, wide_enough), box.width * box.height))
    return best

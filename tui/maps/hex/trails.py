"""The cells of arrows and trails on a hex map."""

from itertools import pairwise

from maproom.core.display.scene import Trail
from maproom.core.maps.geometry import Point
from maproom.tui.maps.hex.shapes import DIRECTIONS, HexSize
from maproom.tui.render.display_options import Symbol

TRAIL_DOTS = {"move": Symbol("•", "."), "retreat": Symbol("◦", "r"), "attack": Symbol("×", "x")}

# For each direction: the arrow that comes in by that side, and an x and y that point out of it. The y is stretched,
# because cells are tall.
_INWARD_ARROWS = "←↖↗→↘↙"
_OUTWARD = ((2, 0), (1, 3.5), (-1, 3.5), (-2, 0), (-1, -3.5), (1, -3.5))
_COLUMNS_TO_A_DOT = 2


def arrowhead(size: HexSize, origin: str, target: str) -> tuple[Point, str]:
    """An arrow, and its cell on the side of the target that faces the origin."""
    shape = size.shape(target)
    origin_x, origin_y = size.shape(origin).top
    target_x, target_y = shape.top

    def how_well_it_faces(direction: int) -> float:
        x, y = _OUTWARD[direction]
        return x * (origin_x - target_x) + y * (origin_y - target_y)

    direction = max(DIRECTIONS, key=how_well_it_faces)
    side = shape.sides[direction]
    return side[len(side) // 2], _INWARD_ARROWS[direction]


def dots_between(start: Point, end: Point) -> list[Point]:
    """Evenly spaced cells on the line between two, from the first up to but not including the last."""
    start_x, start_y = start
    end_x, end_y = end
    steps = max(abs(end_x - start_x) // _COLUMNS_TO_A_DOT, abs(end_y - start_y))
    return [
        (round(start_x + (end_x - start_x) * step / steps), round(start_y + (end_y - start_y) * step / steps))
        for step in range(steps)
    ]


def trail_dots(size: HexSize, trail: Trail) -> list[Point]:
    """The dots of a trail, which stop at the edge of its last hex."""
    dots = []
    for origin, target in pairwise(trail.spaces):
        dots += dots_between(size.shape(origin).body.centre, size.shape(target).body.centre)
    last_body = size.shape(trail.spaces[-1]).body
    return [(x, y) for x, y in dots if not last_body.holds(x, y)]

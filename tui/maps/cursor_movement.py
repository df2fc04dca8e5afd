"""Moving about either kind of map: where an arrow key leads, and when the map scrolls."""

from collections.abc import Iterable, Mapping

from maproom.core.maps.geometry import Point

Location = tuple[float, float]
"""An x and a y in cells, which need not be whole."""

CELL_ASPECT = 2
"""A cell is twice as tall as it is wide."""

_SIDEWAYS_COST = 2  # straying from the arrow's line counts this much more than going along it


def nearest(locations: Mapping[str, Location], start: str, among: Iterable[str], direction: Point) -> str | None:
    """Of some names, the nearest to `start` in a direction, such as (1, 0) for right.

    Returns None if none lies that way, or if `start` has no location.
    """
    if start not in locations:
        return None
    start_x, start_y = locations[start]
    step_x, step_y = direction
    costs = {}
    for name in among:
        if name not in locations:
            continue
        x, y = locations[name]
        dx = x - start_x
        dy = (y - start_y) * CELL_ASPECT
        ahead = dx * step_x + dy * step_y
        if ahead > 0:
            sideways = abs(dx * step_y + dy * step_x)
            costs[name] = ahead + _SIDEWAYS_COST * sideways
    return min(costs, key=lambda name: (costs[name], name), default=None)


def scroll_offset(target: int, offset: int | None, *, window: int, whole: int, margin: int) -> int:
    """Along one axis, where a window should start on the whole map so that it shows a target cell.

    A scroll redraws every cell, so it is rare and goes far. The window keeps its `offset`, if it has one, until the
    target comes within `margin` of its edge. Then it puts the target in the middle.
    """
    if offset is None or not margin <= target - offset < window - margin:
        offset = target - window // 2
    return max(0, min(offset, whole - window))

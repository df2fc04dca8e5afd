"""Finds the way for an arrow from one area's label to another's: short, with few bends, and round other labels."""

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from maproom.core.maps.geometry import Point, Rect
from maproom.tui.maps.area.labels import Labels
from maproom.tui.maps.area.outline import Outline
from maproom.tui.maps.cursor_movement import CELL_ASPECT

NORTH = (0, -1)
EAST = (1, 0)
SOUTH = (0, 1)
WEST = (-1, 0)

# Costs, in steps to the east or west.
_BEND = 5
_ON_BORDER = 1
_IN_THIRD_AREA = 4  # for an arrow between neighbours, which should cross their own border
_ENDS_ASTRAY = 12  # for a head or a tail outside its area
_ON_OTHER_ARROW = 9
_NO_SHAFT = 14  # for a head alone, which says less
_UNDER_LABEL = 25
_OFF_CENTRE = 1.2  # for each step that an end is from the middle of its side of a label

_HASTE = 1.5  # overrates the way still to go, which finds a route much sooner and hardly any worse


class Step(NamedTuple):
    """A cell of a route, and the direction in which it is entered."""

    x: int
    y: int
    heading: Point
    is_first: bool = False


class Route(NamedTuple):
    steps: list[Step]
    """The last is the head's."""
    pointing: Point


class Router:
    """Routes the arrows of one picture. Each keeps clear of the routes that were `claimed` before it."""

    def __init__(self, outline: Outline, labels: Labels, avoided: Iterable[Point]) -> None:
        """Routes keep off the `avoided` cells as they do off each other."""
        self._outline = outline
        self._labels = labels
        self._claimed = Counter(avoided)

    def claim(self, route: Route) -> None:
        self._claimed.update((step.x, step.y) for step in route.steps)

    def route(self, origin: str, target: str) -> Route | None:
        """None if either area isn't in the picture, or no head could be seen."""
        blocks = self._labels.blocks
        if origin == target or origin not in blocks or target not in blocks:
            return None
        search = _Search(self._outline, self._labels, self._claimed, origin, target)
        return search.best_route()


class _Search:
    """A* over cells and headings."""

    def __init__(self, outline: Outline, labels: Labels, claimed: Counter[Point], origin: str, target: str) -> None:
        self._outline = outline
        self._reserved = labels.reserved
        self._claimed = claimed
        self._origin = origin
        self._target = target
        self._start = labels.blocks[origin]
        self._goal = labels.blocks[target]
        self._are_neighbours = bool(outline.borders.get((origin, target)))
        self._cell_costs: dict[Point, int] = {}

    def best_route(self) -> Route | None:
        came_from: dict[Step, Step | None] = {}
        queue = [self._entry(step, cost, None) for step, cost in self._first_steps()]
        heapify(queue)
        while queue:
            _, cost, step, previous = heappop(queue)
            if step in came_from:
                continue
            came_from[step] = previous[0] if previous else None
            if self._goal.holds(step.x, step.y):
                return Route(_steps_before(step, came_from), step.heading)
            for following, extra in self._steps_after(step):
                if following not in came_from:
                    heappush(queue, self._entry(following, cost + extra, step))
        return None

    def _entry(self, step: Step, cost: float, previous: Step | None) -> tuple[float, float, Step, tuple[Step, ...]]:
        goal = self._goal
        across = max(goal.x - step.x, step.x - (goal.x + goal.width - 1), 0)
        down = max(goal.y - step.y, step.y - (goal.y + goal.height - 1), 0)
        estimate = across + CELL_ASPECT * down
        return cost + _HASTE * estimate, cost, step, (previous,) if previous else ()

    def _first_steps(self) -> Iterator[tuple[Step, float]]:
        for step in _ways_out(self._start):
            if self._is_on_map(step) and not self._goal.holds(step.x, step.y):
                yield step, self._cell_cost(step) + self._end_cost(step, step.heading, self._start, self._origin)

    def _steps_after(self, step: Step) -> Iterator[tuple[Step, float]]:
        ahead_x, ahead_y = step.heading
        for heading, bend in ((step.heading, 0), ((ahead_y, ahead_x), _BEND), ((-ahead_y, -ahead_x), _BEND)):
            across, down = heading
            following = Step(step.x + across, step.y + down, heading)
            if self._goal.holds(following.x, following.y):
                if (step.x, step.y) not in self._reserved:
                    # A head that turns in its own cell looks cut off from its shaft.
                    cost = 2 * bend + self._end_cost(step, heading, self._goal, self._target)
                    yield following, cost + (_NO_SHAFT if step.is_first else 0)
            elif self._is_on_map(following) and not self._start.holds(following.x, following.y):
                yield following, bend + (CELL_ASPECT if down else 1) + self._cell_cost(following)

    def _is_on_map(self, step: Step) -> bool:
        return 0 <= step.x < self._outline.width and 0 <= step.y < self._outline.height

    def _cell_cost(self, step: Step) -> int:
        point = (step.x, step.y)
        if point not in self._cell_costs:
            grounds = set(self._outline.grounds_at(*point))
            cost = _ON_OTHER_ARROW * self._claimed[point]
            if point in self._reserved:
                cost += _UNDER_LABEL
            if len(grounds) > 1:
                cost += _ON_BORDER
            if self._are_neighbours and not grounds <= {self._origin, self._target}:
                cost += _IN_THIRD_AREA
            self._cell_costs[point] = cost
        return self._cell_costs[point]

    def _end_cost(self, step: Step, heading: Point, label: Rect, area: str) -> float:
        """For an arrow's first or last cell, which is beside an area's label."""
        if heading in (EAST, WEST):
            off_centre = CELL_ASPECT * abs(step.y - (label.y + (label.height - 1) / 2))
        else:
            off_centre = abs(step.x - (label.x + (label.width - 1) / 2))
        is_astray = area not in self._outline.grounds_at(step.x, step.y)
        return _OFF_CENTRE * off_centre + (_ENDS_ASTRAY if is_astray else 0)


def _ways_out(box: Rect) -> Iterable[Step]:
    for x in range(box.x, box.x + box.width):
        yield Step(x, box.y - 1, NORTH, is_first=True)
        yield Step(x, box.y + box.height, SOUTH, is_first=True)
    for y in range(box.y, box.y + box.height):
        yield Step(box.x - 1, y, WEST, is_first=True)
        yield Step(box.x + box.width, y, EAST, is_first=True)


def _steps_before(last: Step, came_from: dict[Step, Step | None]) -> list[Step]:
    steps = []
    step = came_from[last]
    while step:
        steps.append(step)
        step = came_from[step]
    return steps[::-1]

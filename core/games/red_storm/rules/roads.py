"""How far a unit can go while the enemy stands still: the costs of borders, and the limits of each kind of movement."""

from functools import lru_cache
from typing import NamedTuple

from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.state import Bridge
from maproom.core.maps.paths import neighbours

# Movement points
_NORMAL_ALLOWANCE = 2
_FAST_ALLOWANCE = 4
_AREA_COST = 1
_RIVER_COST = 1  # more, without an engineer or a bridge

_CACHED_ROADS = 64

Path = tuple[str, ...]
"""The areas that a unit enters, in order."""

_Costs = dict[str, tuple[tuple[str, int], ...]]
"""Each area's neighbours, with the movement points that it takes to enter them from there."""


class Obstacles(NamedTuple):
    """All in a position that limits where a side's units can go. It seldom changes within a movement step."""

    enemy_areas: frozenset[str]
    bridges: tuple[Bridge, ...]
    """The side's own."""
    refugee_areas: frozenset[str]
    """The areas in which refugees bar its fast movement."""
    fast_stops: frozenset[str]
    """The cities in which its fast movement must stop."""
    allows_fast: bool


class _Limits(NamedTuple):
    """What limits one kind of movement, normal or fast."""

    allowance: int
    closed: frozenset[str]
    """The areas that a unit can't start in or enter."""
    stops: frozenset[str]
    """The areas in which it must stop."""


class Roads:
    """The ways round some obstacles. It remembers each unit's reach, since a step lists its moves many times."""

    def __init__(self, index: Index, obstacles: Obstacles) -> None:
        self._index = index
        self.beside_enemy = neighbours(index.borders, obstacles.enemy_areas)
        self._costs = _costs(index, obstacles.bridges, has_engineer=False)
        self._engineers_costs = _costs(index, (), has_engineer=True)
        self._normal = _Limits(_NORMAL_ALLOWANCE, closed=obstacles.enemy_areas, stops=self.beside_enemy)
        self._fast = _Limits(
            allowance=_FAST_ALLOWANCE if obstacles.allows_fast else 0,
            closed=obstacles.enemy_areas | self.beside_enemy | obstacles.refugee_areas,
            stops=obstacles.fast_stops,
        )
        self._normal_reach = _searches(index, obstacles.bridges, self._normal)
        self._reach: dict[tuple[str, bool, bool], tuple[str, ...]] = {}

    def reach(self, start: str, has_engineer: bool, may_hurry: bool) -> tuple[str, ...]:
        """The areas that a unit can enter, even if it may not stop there. Those of normal movement come first."""
        key = (start, has_engineer, may_hurry)
        if key not in self._reach:
            costs = self._engineers_costs if has_engineer else self._costs
            if (start, has_engineer) not in self._normal_reach:
                self._normal_reach[start, has_engineer] = _reach(costs, self._normal, start)
            areas = self._normal_reach[start, has_engineer]
            if may_hurry:
                areas = areas | _reach(costs, self._fast, start)
            self._reach[key] = tuple(areas)[1:]  # the start is first
        return self._reach[key]

    def paths(self, start: str, end: str, *, has_engineer: bool, fast: bool) -> list[Path]:
        """Every path to an area in reach, the shortest first. A longer one may take more areas on the way."""
        costs = self._engineers_costs if has_engineer else self._costs
        allowance, closed, stops = self._fast if fast else self._normal
        steps_to_end = self._index.distances[end]
        paths: list[Path] = []
        if start in closed:
            return paths
        queue: list[tuple[str, Path, int]] = [(start, (), allowance)]
        for here, path, points in queue:
            for area, cost in costs[here]:
                points_left = points - cost
                if points_left < steps_to_end[area] * _AREA_COST or area in closed or area == start or area in path:
                    continue
                if area == end:
                    paths.append((*path, area))
                elif area not in stops:
                    queue.append((area, (*path, area), points_left))
        return paths


@lru_cache(_CACHED_ROADS)
def roads_round(index: Index, obstacles: Obstacles) -> Roads:
    return Roads(index, obstacles)


@lru_cache(_CACHED_ROADS)
def _searches(index: Index, bridges: tuple[Bridge, ...], limits: _Limits) -> dict[tuple[str, bool], dict[str, int]]:
    """The searches so far, by start and engineer. Those of normal movement still hold when a city changes hands."""
    return {}


def _reach(costs: _Costs, limits: _Limits, start: str) -> dict[str, int]:
    """The most points with which a unit can be in each area, in the order that a breadth-first search finds them."""
    allowance, closed, stops = limits
    most_left = {start: allowance}
    if start in closed:
        return most_left
    queue = [(start, allowance)]
    for here, points in queue:
        for area, cost in costs[here]:
            points_left = points - cost
            if points_left > most_left.get(area, -1) and area not in closed:
                most_left[area] = points_left
                if points_left and area not in stops:
                    queue.append((area, points_left))
    return most_left


@lru_cache(_CACHED_ROADS)
def _costs(index: Index, bridges: tuple[Bridge, ...], *, has_engineer: bool) -> _Costs:
    def cost(here: str, there: str) -> int:
        if has_engineer or (here, there) not in index.rivers or any(bridge.joins(here, there) for bridge in bridges):
            return _AREA_COST
        return _AREA_COST + _RIVER_COST

    return {here: tuple((there, cost(here, there)) for there in index.borders[here]) for here in index.areas}

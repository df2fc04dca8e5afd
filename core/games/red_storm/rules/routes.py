"""Where a unit can move, and by which way: normal and fast movement."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.scenario import ENEMY, NATO
from maproom.core.games.red_storm.state import Position

# Movement points
_NORMAL_ALLOWANCE = 2
_FAST_ALLOWANCE = 4
_AREA_COST = 1
_RIVER_COST = 1  # more, without an engineer or a bridge

_REFUGEE_TURN = 2  # house rule 1
_CACHED_SEARCHES = 2048

Path = tuple[str, ...]
"""The areas that a unit enters, in order."""


class Route(NamedTuple):
    """A path, and whether it takes fast movement."""

    path: Path
    is_fast: bool


class _Limits(NamedTuple):
    """What limits one kind of movement, normal or fast."""

    allowance: int
    closed: frozenset[str]
    """The areas that a unit can't start in or enter."""
    stops: frozenset[str]
    """The areas in which it must stop."""
    bridged: frozenset[tuple[str, str]]
    """The borders that have a friendly bridge, in both directions."""


class RouteFinder:
    """Finds the moves of one side's units in one position."""

    def __init__(self, index: Index, position: Position, side: Side) -> None:
        self._index = index
        self._position = position
        self._side = side
        self.enemy_areas = frozenset(units.stacks_of(index, position, ENEMY[side]))
        self.beside_enemy = units.areas_beside_enemy(index, position, side)

        has_refugees = "refugees" in index.house_rules and side == NATO and position.turn == _REFUGEE_TURN
        self.refugee_areas: frozenset[str] = index.refugee_areas if has_refugees else frozenset()
        """The areas in which refugees bar this side's fast movement now."""
        self.no_stopping = self._areas_with_no_stopping()
        """The areas in which a move may not end."""

        bridged = self._bridged_borders()
        self._normal = _Limits(_NORMAL_ALLOWANCE, closed=self.enemy_areas, stops=self.beside_enemy, bridged=bridged)
        self._fast = _Limits(
            allowance=0 if position.declarer else _FAST_ALLOWANCE,
            closed=self.enemy_areas | self.beside_enemy | self.refugee_areas,
            stops=self._fast_movement_stops(),
            bridged=bridged,
        )

    def destinations(self, unit: str, start: str) -> list[str]:
        """The areas in which a unit's move could end, with those of normal movement first."""
        reached = self.paths(unit, start, fast=False) | self.paths(unit, start, fast=True)
        return [area for area in reached if area not in self.no_stopping]

    def paths(self, unit: str, start: str, *, fast: bool) -> dict[str, list[Path]]:
        """Every path to each area that a unit can enter, even if it may not stop there. Don't change the result."""
        position = self._position
        if unit in position.moved:
            return {}
        if fast and (unit in position.isolated or unit in position.attacked):
            return {}
        limits = self._fast if fast else self._normal
        return _all_paths(self._index, start, limits, units.has_engineer(position, unit))

    def needs_fast_movement(self, unit: str, start: str, end: str) -> bool:
        return end not in self.paths(unit, start, fast=False)

    def best_route(self, unit: str, start: str, end: str) -> Route:
        """The route that a move takes. It is fast only if it must be. Raises KeyError if `end` is out of reach."""
        is_fast = self.needs_fast_movement(unit, start, end)
        paths = self.paths(unit, start, fast=is_fast)[end]
        return Route(max(paths, key=self._preference), is_fast)

    def areas_taken(self, path: Path) -> list[str]:
        """The areas of a path that the enemy controls."""
        control = self._position.control
        return [area for area in path if control[area] != self._side]

    def _preference(self, path: Path) -> tuple[int, int, int]:
        """A sort key. The best path takes most cities, then most areas, and then is shortest."""
        taken = self.areas_taken(path)
        cities_taken = self._index.cities.intersection(taken)
        return len(cities_taken), len(taken), -len(path)

    def _areas_with_no_stopping(self) -> frozenset[str]:
        index = self._index
        position = self._position
        nuked = position.marked
        if "nuked-areas" in index.house_rules and position.moving_first:
            nuked -= self.beside_enemy  # house rule 4: a unit may stop there to attack
        full = {area for area in position.stacks if not units.has_room(index, position, self._side, area)}
        return nuked | full

    def _bridged_borders(self) -> frozenset[tuple[str, str]]:
        borders = set()
        for bridge in self._position.bridges:
            if bridge.side == self._side:
                near_bank, far_bank = bridge.areas
                borders |= {(near_bank, far_bank), (far_bank, near_bank)}
        return frozenset(borders)

    def _fast_movement_stops(self) -> frozenset[str]:
        """Under house rule 12, the cities that the enemy controls."""
        if "fast-movement" not in self._index.house_rules:
            return frozenset()
        return frozenset(city for city in self._index.cities if self._position.control[city] != self._side)


@lru_cache(_CACHED_SEARCHES)
def _all_paths(index: Index, start: str, limits: _Limits, has_engineer: bool) -> dict[str, list[Path]]:
    """A breadth-first search that keeps every path, since a longer one may take more areas on the way."""
    if start in limits.closed:
        return {}
    paths: dict[str, list[Path]] = {}
    queue: deque[tuple[Path, int]] = deque([((), limits.allowance)])
    while queue:
        path, points_left = queue.popleft()
        here = path[-1] if path else start
        for area in index.borders[here]:
            if area in limits.closed or area == start or area in path:
                continue
            cost = _AREA_COST
            if (here, area) in index.rivers and not has_engineer and (here, area) not in limits.bridged:
                cost += _RIVER_COST
            if cost > points_left:
                continue
            longer_path = (*path, area)
            paths.setdefault(area, []).append(longer_path)
            if cost < points_left and area not in limits.stops:
                queue.append((longer_path, points_left - cost))
    return paths

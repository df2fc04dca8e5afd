"""Where a unit can move, and by which way: normal and fast movement."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.engine.mappings import keep_last
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.roads import Obstacles, Path, roads_round
from maproom.core.games.red_storm.scenario import ENEMY, NATO, STACKING_LIMIT
from maproom.core.games.red_storm.state import Position

_REFUGEE_TURN = 2  # house rule 1


class Route(NamedTuple):
    """A path, and whether it takes fast movement."""

    path: Path
    is_fast: bool


class RouteFinder:
    """Finds the moves of one side's units in one position."""

    def __init__(self, index: Index, position: Position, side: Side) -> None:
        self._index = index
        self._position = position
        self._side = side
        self._engineers = units.engineers(index, position)
        self.enemy_areas = units.areas_held(index, position, ENEMY[side])

        has_refugees = "refugees" in index.house_rules and side == NATO and position.turn == _REFUGEE_TURN
        self.refugee_areas: frozenset[str] = index.refugee_areas if has_refugees else frozenset()
        """The areas in which refugees bar this side's fast movement now."""

        bridges = tuple([bridge for bridge in position.bridges if bridge.side == side])
        allows_fast = position.declarer is None
        obstacles = Obstacles(self.enemy_areas, bridges, self.refugee_areas, self._fast_movement_stops(), allows_fast)
        self._roads = roads_round(index, obstacles)
        self.beside_enemy = self._roads.beside_enemy

    @cached_property
    def no_stopping(self) -> frozenset[str]:
        """The areas in which a move may not end."""
        full = [area for area, stack in self._position.stacks.items() if len(stack) >= STACKING_LIMIT]
        return self.enemy_areas.union(full, self.fallout())

    def fallout(self) -> frozenset[str]:
        """The nuked areas in which a move may not end."""
        position = self._position
        if "nuked-areas" in self._index.house_rules and position.moving_first:
            return position.marked - self.beside_enemy  # house rule 4: a unit may stop there to attack
        return position.marked

    def destinations(self, unit: str, start: str) -> list[str]:
        """The areas in which a unit's move could end, with those of normal movement first."""
        no_stopping = self.no_stopping
        return [area for area in self.reach(unit, start) if area not in no_stopping]

    def reach(self, unit: str, start: str, *, fast: bool = True) -> tuple[str, ...]:
        """The areas that a unit can enter, even if it may not stop there. Without `fast`, by normal movement only."""
        position = self._position
        if unit in position.moved:
            return ()
        may_hurry = fast and unit not in position.isolated and unit not in position.attacked
        return self._roads.reach(start, unit in self._engineers, may_hurry)

    def paths(self, unit: str, start: str, end: str, *, fast: bool) -> list[Path]:
        """Every path of one kind of movement to an area in reach."""
        return self._roads.paths(start, end, has_engineer=unit in self._engineers, fast=fast)

    def needs_fast_movement(self, unit: str, start: str, end: str) -> bool:
        return end not in self.reach(unit, start, fast=False)

    def best_route(self, unit: str, start: str, end: str) -> Route:
        """The route that a move takes to an area in reach. It is fast only if it must be."""
        is_fast = self.needs_fast_movement(unit, start, end)
        paths = self.paths(unit, start, end, fast=is_fast)
        best = max(paths, key=self._preference) if len(paths) > 1 else paths[0]
        return Route(best, is_fast)

    def areas_taken(self, path: Path) -> list[str]:
        """The areas of a path that the enemy controls."""
        control = self._position.control
        return [area for area in path if control[area] != self._side]

    def _preference(self, path: Path) -> tuple[int, int, int]:
        """A sort key. The best path takes most cities, then most areas, and then is shortest."""
        taken = self.areas_taken(path)
        cities_taken = self._index.cities.intersection(taken)
        return len(cities_taken), len(taken), -len(path)

    def _fast_movement_stops(self) -> frozenset[str]:
        """Under house rule 12, the cities that the enemy controls."""
        if "fast-movement" not in self._index.house_rules:
            return frozenset()
        return _cities_by_side(self._index, self._position.control)[ENEMY[self._side]]


@keep_last
def _cities_by_side(index: Index, control: Mapping[str, Side]) -> dict[Side, frozenset[str]]:
    return {side: frozenset([city for city in index.cities if control[city] == side]) for side in ENEMY}

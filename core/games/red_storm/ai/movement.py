"""The cadet's movement step."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from maproom.core.engine.game import FINISH, Move
from maproom.core.games.red_storm.ai.area_values import AreaValues
from maproom.core.games.red_storm.ai.strength import hits_left, strength
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.state import Position

_TAKES_CITY = 3.0
_TAKES_AREA = 0.1
_LEAST_GAIN = 0.05  # a unit stays where it is unless it gains more
_UNITS_FOR_A_BRIDGE = 3  # in and beside an area, to make a bridge there worth its engineer


class _Candidate(NamedTuple):
    """A move under consideration. They sort by gain."""

    gain: float
    unit: str
    end: str


class _Fitness(NamedTuple):
    """How well a unit would do at the front of its stack. They sort by these fields, in order."""

    is_fresh: bool
    """False if fast movement bars it from attacks that are still to come."""
    strength: int
    hits_left: int


def next_move(index: Index, position: Position, moves: Sequence[Move]) -> Move:
    """Builds bridges, takes empty cities, moves each unit to a better area, reorders the stacks, and then finishes."""
    planner = _Planner(index, position)
    return planner.build_bridge(moves) or planner.take_empty_city() or planner.improve() or planner.reorder() or FINISH


class _Planner:
    """Each public method returns a move of one kind, or None if there is none worth making."""

    def __init__(self, index: Index, position: Position) -> None:
        self._index = index
        self._position = position
        self._side = position.agenda[0].side
        self._routes = RouteFinder(index, position, self._side)
        self._areas = AreaValues(index, position, self._side)
        self._stacks = units.stacks_of(index, position, self._side)
        self._starts = self._in_order_of_moving()

    def build_bridge(self, moves: Sequence[Move]) -> Move | None:
        """A bridge that leads towards the enemy, to a safe bank, with enough units near to use it."""
        depth = self._index.depth[self._side]
        for move in moves:
            if not move.startswith("bridge"):
                continue
            _, unit, far_bank = move.split()
            near_bank = self._starts[unit]
            nearby_areas = (near_bank, *self._index.borders[near_bank])
            nearby_units = sum(len(self._stacks.get(area, ())) for area in nearby_areas)
            is_safe = far_bank not in self._routes.beside_enemy
            if nearby_units >= _UNITS_FOR_A_BRIDGE and is_safe and depth[far_bank] < depth[near_bank]:
                return move
        return None

    def take_empty_city(self) -> Move | None:
        """The best move, by any unit, into an enemy city that has no defender."""
        position = self._position
        enemy_cities = {city for city in self._index.cities if position.control[city] != self._side}
        empty_cities = enemy_cities.difference(position.stacks)
        if not empty_cities:
            return None
        candidates = []
        for unit, start in self._starts.items():
            ends = self._routes.destinations(unit, start)
            candidates += [self._candidate(unit, start, end) for end in ends if end in empty_cities]
        return _best_move(candidates)

    def improve(self) -> Move | None:
        """The best move of the first unit that has a better area to go to."""
        for unit, start in self._starts.items():
            move = _best_move(self._candidate(unit, start, end) for end in self._routes.destinations(unit, start))
            if move:
                return move
        return None

    def reorder(self) -> Move | None:
        """Brings a rear unit forward, if it is fitter than the one in front."""
        for area, stack in self._stacks.items():
            if len(stack) == 1:
                continue
            front, rear = stack
            if rear not in self._position.fronted and self._fitness(rear) > self._fitness(front):
                return f"move {rear} {area}"
        return None

    def _in_order_of_moving(self) -> dict[str, str]:
        """Each unit's area. Units nearest the enemy go first, to make room for the rest; in a stack, the rear one."""
        starts = {}
        for area in sorted(self._stacks, key=lambda area: self._areas.distance_to_enemy.get(area, 0)):
            for unit in reversed(self._stacks[area]):
                starts[unit] = area
        return starts

    def _candidate(self, unit: str, start: str, end: str) -> _Candidate:
        taken = self._routes.areas_taken(self._routes.best_route(unit, start, end).path)
        value_taken = sum(_TAKES_CITY if area in self._index.cities else _TAKES_AREA for area in taken)
        gain = value_taken + self._areas.value(unit, end) - self._areas.value(unit, start)
        return _Candidate(gain, unit, end)

    def _fitness(self, unit: str) -> _Fitness:
        position = self._position
        is_barred = position.moving_first and unit in position.hurried
        strength_with_asset = strength(position, unit)
        if unit in position.assets:
            strength_with_asset += 1
        return _Fitness(not is_barred, strength_with_asset, hits_left(position, unit))


def _best_move(candidates: Iterable[_Candidate]) -> Move | None:
    best = max(candidates, default=None)
    if best is None or best.gain <= _LEAST_GAIN:
        return None
    return f"move {best.unit} {best.end}"

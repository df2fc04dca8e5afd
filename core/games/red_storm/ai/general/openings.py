"""What a side's line as a whole leaves open to the enemy's next move.

A deployment asks this of hundreds of lines, so a set of areas is an int with a bit for each.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from maproom.core.games.red_storm.ai.general.ground import NEAR, Command, Ground
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.state import Position

_CACHED_MAPS = 8


class _Place(NamedTuple):
    bit: int
    neighbours: int
    onward: int
    """The neighbours with no river between, which the second step of a move can reach."""


class Openings:
    """Prices the lines that a side might hold."""

    def __init__(self, index: Index, position: Position, command: Command, ground: Ground) -> None:
        self._places = _places(index)
        self._doctrine = command.doctrine
        self._later = ground.later
        self._enemy_replies = ground.enemy_replies
        self._enemy = self.line(ground.enemy_stacks)
        self._own = self.line(area for area, holder in position.control.items() if holder == command.side)
        self._cities = self.line(index.cities) & self._own
        self._first_steps = [self._places[area] for area in index.areas if ground.distance_to_enemy(area) == 1]
        self._near = [self._places[area] for area in index.areas if ground.distance_to_enemy(area) <= NEAR]
        self._worths: dict[int, float] = {}

    def line(self, areas: Iterable[str]) -> int:
        return sum(self._places[area].bit for area in areas)

    def bit(self, area: str) -> int:
        return self._places[area].bit

    def worth(self, line: int) -> float:
        """Never above 0: the cost of the cities and ground that the enemy could walk into, and of its attacks."""
        if not self._enemy_replies:
            return 0
        if line not in self._worths:
            doctrine = self._doctrine
            reach = self._enemy_reach(line)
            cost = doctrine.open_city * (reach & self._cities).bit_count()
            cost += doctrine.open_ground * (reach & self._own).bit_count() * self._later
            cost += doctrine.open_flank * ((reach | self._enemy) & self._beside(line)).bit_count() * self._later
            self._worths[line] = -cost
        return self._worths[line]

    def _enemy_reach(self, line: int) -> int:
        """By normal movement, which stops beside the line."""
        reach = 0
        for bit, neighbours, onward in self._first_steps:
            if not line & bit:
                reach |= bit if line & neighbours else bit | onward
        return reach & ~line

    def _beside(self, line: int) -> int:
        beside = 0
        for bit, neighbours, _ in self._near:
            if line & bit:
                beside |= neighbours
        return beside


@lru_cache(_CACHED_MAPS)
def _places(index: Index) -> dict[str, _Place]:
    bits = {area: 1 << number for number, area in enumerate(index.areas)}
    places = {}
    for area, bit in bits.items():
        neighbours = index.borders[area]
        onward = [near for near in neighbours if (area, near) not in index.rivers]
        places[area] = _Place(bit, sum(bits[near] for near in neighbours), sum(bits[near] for near in onward))
    return places

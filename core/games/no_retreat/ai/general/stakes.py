"""What cities and units are worth to a general, in VP of the final total."""

from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import units, victory
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN
from maproom.core.games.no_retreat.state import Position

_TURNS_OF_FULL_USE = 3  # with fewer to come, a unit's strength is worth less and less

# A unit that has its full use
_STEP = 0.35
_PANZER_STEP = 0.6  # it costs two cards to replace
_DESTROYED = 0.15  # on top of its last step, as it can be rebuilt
_GONE = 0.3  # for good: surrendered or evacuated
_GONE_PER_SP = {GERMAN: 0.17, ALLIED: 0.3}  # the Allies have fewer to spare
_MOBILE_FACTOR = 1.3

# Cities
_EARLY_CITY_SHARE = 0.75  # of its VP, while it may yet change hands
_CAPITAL = 3  # on top of its VP: with it, a failed check can end the game
_HOME_CITY_FACTOR = 1.3  # a German city would also let the Allies bring units on behind the front
_DISTANT_GOAL_SHARE = 0.3  # of a goal's VP, until the turn before it is checked


class StackStakes(NamedTuple):
    """What the units in a hex stand to lose."""

    step: float
    """By one loss, which they take where it hurts least."""
    destroyed: float
    surrendered: float
    steps: int


class Stakes:
    """The worth of things in one position, to a side that knows its own secret plan."""

    def __init__(self, index: Index, position: Position, side: Side) -> None:
        self._index = index
        self._position = position
        self.turns_left = index.scenario.calendar.last - position.turn
        """After this one."""
        self.use_left = min(1, self.turns_left / _TURNS_OF_FULL_USE)
        """From 1 for most of the game, down to 0 on its last turn."""
        self.cities = {place: self._city(place) for place in position.cities}
        self._add_goals(side)
        self._stacks: dict[tuple[str, ...], StackStakes] = {}

    def service(self, unit: str) -> float:
        """What a unit would still do for its side, if it stayed in the game."""
        worth = _GONE + _GONE_PER_SP[self._index.side_of[unit]] * units.strength(self._index, self._position, unit)
        if unit in self._index.mobile:
            worth *= _MOBILE_FACTOR
        return worth * self.use_left

    def step(self, unit: str) -> float:
        """The cost of one loss to a unit that is in supply."""
        if units.steps_left(self._index, self._position, unit) == 1:
            return self.destroyed(unit)
        return self.one_step(unit)

    def of_stack(self, stack: tuple[str, ...]) -> StackStakes:
        if stack not in self._stacks:
            self._stacks[stack] = self._stack_stakes(stack)
        return self._stacks[stack]

    def _stack_stakes(self, stack: tuple[str, ...]) -> StackStakes:
        points = self._index.scenario.victory.surrendered
        surrendered = sum(points + self.service(unit) for unit in stack)
        destroyed = sum(self.destroyed(unit) for unit in stack)
        steps = sum(units.steps_left(self._index, self._position, unit) for unit in stack)
        return StackStakes(min(map(self.step, stack)), destroyed, surrendered, steps)

    def one_step(self, unit: str) -> float:
        """The cost of being reduced."""
        return self.use_left * (_PANZER_STEP if unit in self._index.panzers else _STEP)

    def destroyed(self, unit: str) -> float:
        """The cost of losing a unit that may be rebuilt."""
        steps = units.steps_left(self._index, self._position, unit)
        cost = steps * self.one_step(unit) + _DESTROYED * self.use_left
        if unit in self._index.panzers:  # it scores unless there is time to rebuild it
            cost -= self._index.scenario.victory.panzer_destroyed * (1 - self.use_left / 2)
        return cost

    def _city(self, place: str) -> float:
        points = victory.city_value(self._index, place)
        if self._index.special.markers_stay and place in self._position.surrender:
            points = max(0, points - 1)
        board = self._index.board
        if self._index.is_in_germany(place):
            return points * (1 + (_HOME_CITY_FACTOR - 1) * self.use_left)
        worth = points * (1 - (1 - _EARLY_CITY_SHARE) * self.use_left)
        if board.bit[place] & board.capital and self._index.scenario.calendar.checks:
            worth += _CAPITAL / board.capital.bit_count()
        return worth

    def _add_goals(self, side: Side) -> None:
        index = self._index
        position = self._position
        cities = {city.id: city for city in index.board.cities}
        for plan in position.plans[side]:
            for city, turn in zip(index.plans[plan].goals, index.scenario.calendar.goal_turns, strict=False):
                if turn <= position.turn or city not in cities:
                    continue
                share = 1 if turn == position.turn + 1 else _DISTANT_GOAL_SHARE
                for place in cities[city].hexes:
                    self.cities[place] += share * index.scenario.victory.goal / len(cities[city].hexes)

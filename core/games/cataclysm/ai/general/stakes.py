"""What one power stands to win or lose in each place, given who leads and how long the game has left."""

from math import exp

from maproom.core.engine.english import counted
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import powers, stability, territory
from maproom.core.games.cataclysm.scenario import COMMUNISM, DEMOCRACY, FASCISM, IDEOLOGIES, Land
from maproom.core.games.cataclysm.state import Position

_RESOURCE_PER_TURN = 0.16
_BASE = 0.25
_STABILITY_TEST = 0.7  # with the flag that the conqueror gains
_STEP_TO_SURRENDER = 1.2
_MORE_PER_STEP_TAKEN = 0.3
_OWN_HOME = 1.3  # this and the next are multipliers
_DECIDING_THE_GAME = 2.2
_STEPS_TO_BEAT_A_POWER = 5

_GROWTH_PER_TURN = {FASCISM: 0, DEMOCRACY: 2.5, COMMUNISM: 1.5}
"""How much each ideology's score tends to gain on Fascism's."""
_LEAD_THAT_TELLS = 4
_LEAST_CONCERN = 0.2
AVERAGE_CONCERN = 0.5


def turns_left(index: Index, position: Position) -> int:
    """How many turns are likely to follow this one."""
    scenario = index.scenario
    if position.turn >= scenario.peace_turn and not powers.belligerents(position):
        return 0
    return scenario.turns - position.turn


def prospects(index: Index, position: Position) -> dict[str, float]:
    """The score that each ideology seems headed for."""
    turns = turns_left(index, position)
    return {side: points + _GROWTH_PER_TURN[side] * turns for side, points in territory.score(index, position).items()}


def _counts_for_surrender(land: Land) -> bool:
    return land.home and bool(land.industry or land.natural)


class Stakes:
    """The values of places to one power. It looks at no unit."""

    def __init__(self, index: Index, position: Position, power: str) -> None:
        self._index = index
        self._position = position
        self.side = index.ideology[power]
        self.turns_left = turns_left(index, position)
        self.prospects = prospects(index, position)
        self._score = territory.score(index, position)
        self.concern = self._concern()
        """What it is worth to take a point from each rival ideology. The two add up to 1, and the leader has more."""
        self._enemies = position.cards[power].enemies
        self._in_play = territory.powers_in_play(position)
        self._resource = _RESOURCE_PER_TURN * self.turns_left

    def _concern(self) -> dict[str, float]:
        first, second = [side for side in IDEOLOGIES if side != self.side]
        share = 1 / (1 + exp((self.prospects[second] - self.prospects[first]) / _LEAD_THAT_TELLS))
        share = round(_LEAST_CONCERN + (1 - 2 * _LEAST_CONCERN) * share, 3)
        return {first: share, second: 1 - share}

    def worth(self, place: str) -> float:
        """A place's points and resources, to whoever holds it."""
        return self._index.cube_values.get(place, _BASE) + self.resources_worth(place)

    def resources_worth(self, place: str) -> float:
        land = self._index.lands.get(place)
        return self._resource * (land.industry + land.natural) if land else 0

    def prize(self, place: str) -> str:
        """What a place brings, in words: "1 point and 2 resources"."""
        if place not in self._index.lands:
            return "a base"
        points = counted(self._index.cube_values[place], "point")
        resources = territory.resources(self._index, self._position, place)
        return f"{points} and {counted(resources, 'resource')}" if resources else points

    def gain(self, place: str) -> float:
        """The value of taking a place that is neutral or a rival's."""
        holder = self._position.control.get(place)
        if holder is None:
            return self.worth(place)
        concern = self.concern[self._index.ideology[holder]]
        return self.worth(place) * (1 + concern) + self._blow_to_owner(place)

    def loss(self, place: str) -> float:
        """The cost of losing a friendly place."""
        loss = self.worth(place) * (1 + AVERAGE_CONCERN) + self._blow_to_owner(place)
        land = self._index.lands.get(place)
        if land and land.owner in self._enemies and _counts_for_surrender(land):
            loss += _STEP_TO_SURRENDER * self._index.cube_values[place]
        return loss

    def _blow_to_owner(self, place: str) -> float:
        """What it matters, beyond points, whether a power keeps a part of its own territory."""
        index = self._index
        land = index.lands.get(place)
        if land is None or land.owner not in self._in_play:
            return 0
        is_ours = index.ideology[land.owner] == self.side
        is_held = self._position.control[place] == land.owner
        if not is_ours and not is_held:
            return 0
        blow = _STABILITY_TEST if is_held else 0
        if _counts_for_surrender(land):
            blow += self._step_to_surrender(land.owner)
        return blow * index.cube_values[place]

    def _step_to_surrender(self, power: str) -> float:
        """A surrender that would end the game is worth more to the side that would then win, and harms the others."""
        steps_taken = stability.surrender_threshold(self._index, self._position, power)
        value = _STEP_TO_SURRENDER + _MORE_PER_STEP_TAKEN * steps_taken
        is_ours = self._index.ideology[power] == self.side
        if not self.surrender_ends_game(power):
            return value * _OWN_HOME if is_ours else value
        if is_ours or self.would_win_by_beating(power):
            return value * _DECIDING_THE_GAME
        return -_MORE_PER_STEP_TAKEN * steps_taken * _DECIDING_THE_GAME

    def surrender_ends_game(self, power: str) -> bool:
        return stability.is_over_with_only(self._index, [other for other in self._in_play if other != power])

    def would_win_by_beating(self, power: str) -> bool:
        """Whether the conquests that it takes to beat a power would put us ahead of the third ideology."""
        [third] = [side for side in self.concern if side != self._index.ideology[power]]
        steps_taken = stability.surrender_threshold(self._index, self._position, power)
        to_come = max(1, _STEPS_TO_BEAT_A_POWER - steps_taken) + self._index.scenario.surrender_points
        return self._score[self.side] + to_come > self._score[third]

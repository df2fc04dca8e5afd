"""The scenario, indexed for the questions that the rules keep asking."""

from functools import lru_cache

from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN, BlitzkriegScenario
from maproom.core.games.blitzkrieg.state import State
from maproom.core.maps.paths import reach_over


class Index:
    def __init__(self, scenario: BlitzkriegScenario) -> None:
        self.scenario = scenario
        self.areas = {area.id: area for area in scenario.map.areas}
        self.borders = scenario.map.borders()
        self.nations = {nation.id: nation for nation in scenario.nations}
        self.troops = {troop.id: troop for troop in scenario.troops}
        self.side_of = {troop.id: self.nations[troop.nation].side for troop in scenario.troops}
        self.army = {side: tuple(t for t in self.troops if self.side_of[t] == side) for side in ENEMY}
        self.specials = frozenset(troop.id for troop in scenario.troops if troop.special)
        self.arrivals = {arrival.turn: arrival for arrival in scenario.arrivals}
        self.arrival_turn = {arrival.troop: arrival.turn for arrival in scenario.arrivals}
        self.lead_nation = {nation.side: nation.id for nation in reversed(scenario.nations)}
        self._everywhere = frozenset(self.areas)
        self._need_room = {side: [t for t in self.army[side] if t not in self.specials] for side in ENEMY}
        # Control changes once a turn, and the rules ask about it on every move.
        self.held = lru_cache(maxsize=1024)(self._held)
        self.supplied = lru_cache(maxsize=4096)(self._supplied)

    def _held(self, german_areas: frozenset[str], side: Side) -> frozenset[str]:
        """The areas that a side controls."""
        return german_areas if side == GERMAN else self._everywhere - german_areas

    def _supplied(self, german_areas: frozenset[str], nation: str) -> frozenset[str]:
        """The areas from which a nation can trace supply."""
        info = self.nations[nation]
        return reach_over(self.borders, info.sources, self.held(german_areas, info.side))

    def troops_in(self, state: State, area: str, side: Side) -> list[str]:
        at = state.at
        return [troop for troop in self.army[side] if at.get(troop) == area]

    def full(self, state: State, side: Side) -> set[str]:
        """The areas with no room for another of a side's troops."""
        at, room = state.at, self.scenario.planning.room
        places = [at[troop] for troop in self._need_room[side] if troop in at]
        return {area for area in places if places.count(area) >= room}

    def intruders(self, state: State, side: Side) -> list[str]:
        """A side's troops in areas that it doesn't control: attackers, or those who must retreat."""
        at, hostile = state.at, self.held(state.german_areas, ENEMY[side])
        return [troop for troop in self.army[side] if at.get(troop) in hostile]

    def cv(self, state: State, troop: str) -> int:
        info = self.troops[troop]
        if info.kind == "fortification" and troop not in state.fortified:
            return self.scenario.maginot.field_cv
        return info.cv


def controller(state: State, area: str) -> Side:
    return GERMAN if area in state.german_areas else ALLIED

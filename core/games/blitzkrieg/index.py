"""The scenario, indexed for the questions that the rules keep asking."""

from functools import lru_cache

from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN, SIDES, BlitzkriegScenario
from maproom.core.games.blitzkrieg.state import State
from maproom.core.maps.paths import reach_over

_HELD_CACHE_SIZE = 1024
_SUPPLY_CACHE_SIZE = 4096


class Index:
    """A scenario's areas, nations and troops by id, and look-ups of where troops stand in a state."""

    def __init__(self, scenario: BlitzkriegScenario, *, is_low_luck: bool = False, has_turn_zero: bool = False) -> None:
        self.scenario = scenario
        self.is_low_luck = is_low_luck
        self.words = scenario.words
        self.turn_zero = scenario.turn_zero if has_turn_zero else None
        self.first_turn = 0 if self.turn_zero else 1
        self.areas = {area.id: area for area in scenario.map.areas}
        self.borders = scenario.map.borders()
        self.nations = {nation.id: nation for nation in scenario.nations}
        self.troops = {troop.id: troop for troop in scenario.troops}
        self.side_of = {troop.id: self.nations[troop.nation].side for troop in scenario.troops}
        self.special_troops = frozenset(troop.id for troop in scenario.troops if troop.special)
        self.turn_zero_troops = (
            frozenset(troop.id for troop in self.turn_zero.troops) if self.turn_zero else frozenset()
        )
        self.dunkirk_troop = scenario.dunkirk.troop if scenario.dunkirk else None
        self.arrivals = {arrival.turn: arrival for arrival in scenario.arrivals}
        self.arrival_turn = {arrival.troop: arrival.turn for arrival in scenario.arrivals}

        self.forced_marches: dict[str, list[str]] = {}
        """The areas that a troop may march to on turn 1, however far they are."""
        for march in dict.fromkeys(scenario.opening.marches):
            self.forced_marches.setdefault(march.troop, []).append(march.area)

        self.first_nation: dict[Side, str] = {}
        """The nation whose supply a side uses in a battle where it has no troop."""
        for nation in scenario.nations:
            self.first_nation.setdefault(nation.side, nation.id)

        self.army: dict[Side, tuple[str, ...]] = {}
        """Each side's troops, on the map or not."""
        self._needing_room: dict[Side, list[str]] = {}
        for side in SIDES:
            self.army[side] = tuple(troop for troop in self.troops if self.side_of[troop] == side)
            self._needing_room[side] = [troop for troop in self.army[side] if troop not in self.special_troops]

        self._field_cv = {troop.id: scenario.field_cv(troop) for troop in scenario.troops}
        self._all_areas = frozenset(self.areas)
        # Control changes once a turn, and the rules ask about it on every move.
        self.held_areas = lru_cache(_HELD_CACHE_SIZE)(self._held_areas)
        self.supplied_areas = lru_cache(_SUPPLY_CACHE_SIZE)(self._supplied_areas)

    def _held_areas(self, german_areas: frozenset[str], side: Side) -> frozenset[str]:
        """The areas that a side controls."""
        return german_areas if side == GERMAN else self._all_areas - german_areas

    def _supplied_areas(self, german_areas: frozenset[str], nation_id: str) -> frozenset[str]:
        """The areas from which a nation can trace supply."""
        nation = self.nations[nation_id]
        return reach_over(self.borders, nation.sources, self.held_areas(german_areas, nation.side))

    def troops_in(self, state: State, area: str, side: Side) -> list[str]:
        at = state.at
        return [troop for troop in self.army[side] if troop in at and at[troop] == area]

    def full_areas(self, state: State, side: Side) -> set[str]:
        """The areas with no room for another of a side's troops."""
        at = state.at
        room = self.scenario.planning.room
        occupied = []
        full = set()
        for troop in self._needing_room[side]:
            if troop in at:
                area = at[troop]
                occupied.append(area)
                if occupied.count(area) >= room:
                    full.add(area)
        return full

    def intruders(self, state: State, side: Side) -> list[str]:
        """A side's troops in areas that it doesn't control: attackers, or those who must retreat."""
        at = state.at
        enemy_areas = self.held_areas(state.german_areas, ENEMY[side])
        return [troop for troop in self.army[side] if troop in at and at[troop] in enemy_areas]

    def has_left_fortification(self, state: State, troop: str) -> bool:
        """Whether a troop began as a fortification, and has become infantry by moving."""
        return self.troops[troop].kind == "fortification" and troop not in state.fortified

    def cv(self, state: State, troop: str) -> int:
        """A troop's present combat value, before any penalty for supply."""
        if troop in state.fortified:
            return self.troops[troop].cv
        return self._field_cv[troop]

    def turn_due(self, troop: str) -> int:
        """The turn on which a troop comes onto the map, unless it is one of turn 0's."""
        return self.arrival_turn.get(troop, 1)

    def is_last_turn(self, state: State) -> bool:
        return state.turn == self.scenario.turns


def controller(state: State, area: str) -> Side:
    """The side that controls an area."""
    return GERMAN if area in state.german_areas else ALLIED

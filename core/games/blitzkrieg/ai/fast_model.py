"""A second implementation of the rules, on batches of positions, that is quick enough to search.

`position` explains the representation, and `battles` has the rules of the Battle Phase. A test checks that both agree
with the real rules.
"""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from maproom.core.ai.batches import Array, look_up, ranks_in_groups
from maproom.core.games.blitzkrieg.ai.area_arrays import AreaArrays
from maproom.core.games.blitzkrieg.ai.position import Army, Positions
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN, MOST_TROOPS
from maproom.core.games.blitzkrieg.state import State

BASE_POWER = 10
"""A force's power is its modifier to the die plus this. So every force has some, and 0 can stand for no force."""

_SUPPLY_PREFERENCE = 1_000_000  # more than any area's VP


class FastModel:
    """The rules of one scenario, as functions of `Positions`."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.scenario = scenario = index.scenario
        self.areas = areas = AreaArrays(index)

        self.troop_names = [*index.army[GERMAN], *index.army[ALLIED]]
        self.troop_number = {name: number for number, name in enumerate(self.troop_names)}
        self.germans: Army = slice(0, len(index.army[GERMAN]))
        self.allies: Army = slice(self.germans.stop, len(self.troop_names))
        self.is_german = self._troop_column(index.army[GERMAN])
        self.is_special = self._troop_column(index.special_troops)
        troops = [index.troops[name] for name in self.troop_names]
        self.full_power = np.array([[BASE_POWER + troop.cv] for troop in troops], np.int8)
        self._field_power = np.array([[BASE_POWER + scenario.field_cv(troop)] for troop in troops], np.int8)

        nations = list(index.nations)
        self.nation_of = np.array([[nations.index(troop.nation)] for troop in troops])
        self._first_nations = [nations.index(nation) for nation in index.first_nation.values()]
        self._sources = [areas.column(nation.sources) for nation in scenario.nations]

        self.barred_areas = areas.column(scenario.manstein.barred if scenario.manstein else ())
        self.manstein_areas = areas.column(scenario.manstein.until if scenario.manstein else ())
        self.complete_victory_areas = areas.column(scenario.victory.complete_areas)
        # With no Complete Victory, the network is told that it is out of reach.
        self.complete_losses = scenario.victory.complete_losses if scenario.victory.complete_areas else MOST_TROOPS
        self.dunkirk_troop = self.troop_number[scenario.dunkirk.troop] if scenario.dunkirk else None
        self.dunkirk_area = areas.number[scenario.dunkirk.area] if scenario.dunkirk else areas.nowhere
        self._forced_marches = np.zeros((len(troops), areas.rows, 1), bool)
        for march in scenario.opening.marches:
            self._forced_marches[self.troop_number[march.troop], areas.number[march.area]] = True

    # From the real rules

    def positions(self, states: Sequence[State]) -> Positions:
        """Converts some states, all of one turn."""
        areas = self.areas

        def table(column_of: Callable[[State], Array]) -> Array:
            return np.hstack([column_of(state) for state in states])

        german = table(lambda state: areas.column(state.german_areas))
        return Positions(
            turn=states[0].turn,
            german=german,
            breached=table(lambda state: areas.column(state.breached)),
            supplied=self.supplied_areas(german, areas.everywhere & ~german),
            at=table(lambda state: self._place_column(state.at)),
            came_from=table(lambda state: self._place_column(state.came_from)),
            fortified=table(lambda state: self._troop_column(state.fortified)),
            out_of_supply=table(lambda state: self._troop_column(state.out_of_supply)),
            spent=table(lambda state: self._troop_column(state.spent)),
            captured=table(lambda state: self._troop_column(state.captured)),
            schwerpunkt=np.array([areas.number.get(state.schwerpunkt or "", areas.nowhere) for state in states]),
            manstein_lifted=np.array([state.manstein_lifted for state in states]),
            dunkirk_turns=np.array([state.dunkirk_turns for state in states]),
            evacuated=np.array([state.evacuated for state in states]),
        )

    def _troop_column(self, names: Collection[str]) -> Array:
        return np.array([name in names for name in self.troop_names])[:, None]

    def _place_column(self, places: dict[str, str]) -> Array:
        areas = self.areas
        return np.array([areas.number.get(places.get(name, ""), areas.nowhere) for name in self.troop_names])[:, None]

    # Control, supply, strength and room

    def held_areas(self, positions: Positions, army: Army) -> Array:
        if army is self.germans:
            return positions.german
        return self.areas.everywhere & ~positions.german

    def intruders(self, positions: Positions) -> Array:
        """The troops in areas that their side doesn't control: attackers, or those who must retreat."""
        is_in_enemy_area: Array = look_up(positions.german, positions.at) != self.is_german
        is_in_enemy_area &= positions.at != self.areas.nowhere
        return is_in_enemy_area

    def supplied_areas(self, german: Array, allied: Array) -> Array:
        """For each nation, the areas from which it can trace supply, given the areas that each side holds."""
        held = {GERMAN: german, ALLIED: allied}
        nations = zip(self.scenario.nations, self._sources, strict=True)
        return np.stack([self.areas.reach(sources, held[nation.side]) for nation, sources in nations])

    def supply_of_troops(self, supplied: Array, at: Array) -> Array:
        """Each troop's entry in `supplied_areas`, where it stands."""
        return look_up(supplied, self.nation_of * self.areas.rows + at)

    def powers(self, positions: Positions) -> Array:
        """The power of each troop."""
        powers: Array = self._field_power + positions.fortified * (self.full_power - self._field_power)
        powers += positions.out_of_supply * np.int8(self.scenario.battle.out_of_supply)
        return powers

    def defence(self, positions: Positions, defenders: Array) -> Array:
        """The power with which each area is held, given that of its defending troop, if it has one."""
        is_supplied = positions.supplied[self._first_nations].any(axis=0)
        when_empty = BASE_POWER + ~is_supplied * np.int8(self.scenario.battle.out_of_supply)
        defence: Array = defenders + (defenders == 0) * when_empty
        return defence

    def intact_forts(self, positions: Positions) -> Array:
        """The areas in which a win would only breach the Maginot Line."""
        forts = np.zeros_like(positions.breached)
        for troop in np.flatnonzero(positions.fortified.any(axis=1)):
            forts[positions.at[troop], np.arange(positions.size)] |= positions.fortified[troop]
        forts &= ~positions.breached
        return forts

    def occupancy(self, at: Array, army: Army) -> Array:
        """How many of an army's troops take up room in each area."""
        return self.areas.count(at[army][~self.is_special[army, 0]])

    def has_room(self, at: Array, army: Army) -> Array:
        return self.occupancy(at, army) < self.scenario.planning.room

    def targets(self, positions: Positions, army: Army) -> Array:
        """The enemy areas that the Manstein Plan doesn't bar to an army."""
        if army is self.allies:
            return positions.german
        is_barred = self.barred_areas & ~positions.manstein_lifted
        targets: Array = self.held_areas(positions, self.allies) & ~is_barred
        return targets

    # Arrows, retreats and marches

    def with_arrows(self, positions: Positions, army: Army, targets: Array) -> Positions:
        """The positions once each of an army's troops has attacked its target, unless that is nowhere."""
        attacks = targets != self.areas.nowhere
        at = positions.at.copy()
        came_from = positions.came_from.copy()
        np.copyto(came_from[army], at[army], where=attacks)
        np.copyto(at[army], targets, where=attacks)
        return positions._replace(at=at, came_from=came_from)

    def after_retreats(self, positions: Positions) -> Positions:
        """The positions once beaten troops have retreated or been captured, and supply has been marked."""
        beaten = self.intruders(positions)
        at = positions.at.copy()
        for army in (self.germans, self.allies):
            if beaten[army].any():
                self._retreat(positions, army, beaten[army], at)
        is_on_map = at != self.areas.nowhere
        return positions._replace(
            at=at,
            fortified=positions.fortified & ~beaten,
            out_of_supply=is_on_map & ~self.supply_of_troops(positions.supplied, at),
            spent=positions.spent | (beaten & is_on_map),
            captured=positions.captured | (beaten & ~is_on_map),
        )

    def _retreat(self, positions: Positions, army: Army, beaten: Array, at: Array) -> None:
        """Moves an army's beaten troops in `at`, those with the fewest ways out first.

        Each prefers an area in supply, and then the one with the most VP for each troop that would be there.
        """
        areas = self.areas
        occupancy = self.occupancy(at, army)
        columns, troops = np.nonzero(beaten.T)
        troops += army.start
        exits = areas.neighbours.take(at[troops, columns], axis=1)
        cells = exits * positions.size + columns
        is_held = self.held_areas(positions, army).take(cells)
        is_supplied = positions.supplied.take(self.nation_of[troops, 0] * occupancy.size + cells)
        places_in_queue = ranks_in_groups(columns, -is_held.sum(axis=0))
        for place in range(places_in_queue.max() + 1):
            going = np.flatnonzero(places_in_queue == place)
            others = occupancy.take(cells[:, going])
            is_open = is_held[:, going] & (others < self.scenario.planning.room)
            merits = 1 + areas.vp.take(exits[:, going]) / (1 + others) + _SUPPLY_PREFERENCE * is_supplied[:, going]
            best_exits = exits[(merits * is_open).argmax(axis=0), going]
            destinations = np.where(is_open.any(axis=0), best_exits, areas.nowhere)
            at[troops[going], columns[going]] = destinations
            occupancy[destinations, columns[going]] += 1

    def march_range(self, positions: Positions, troop: int) -> Array:
        """The areas near enough for a troop to march to, if it is free to march."""
        origins = positions.at[troop]
        in_range: Array = self.areas.borders.take(origins, axis=1)
        if positions.turn == 1:
            in_range |= self._forced_marches[troop]
            in_range[origins, np.arange(positions.size)] = False
        in_range &= ~positions.spent[troop] & (origins != self.areas.nowhere)
        return in_range

    def marches(self, positions: Positions, army: Army) -> tuple[Array, Array, Array]:
        """Every march open to an army: the column of its position, its troop and its area."""
        is_open = self.held_areas(positions, army) & self.has_room(positions.at, army)
        is_legal = np.zeros((len(self.troop_names), *is_open.shape), bool)
        for troop in range(army.start, army.stop):
            is_legal[troop] = self.march_range(positions, troop) & is_open
        troops, areas, columns = np.nonzero(is_legal)
        return columns, troops, areas

    def after_marches(self, positions: Positions, columns: Array, troops: Array, areas: Array) -> Positions:
        """A position for each march."""
        after = positions.take(columns)
        marchers = (troops, np.arange(after.size))
        after.at[marchers] = areas
        after.spent[marchers] = True
        after.fortified[marchers] = False
        return after

    # The end of the turn, and the score

    def next_turn(self, positions: Positions, *, may_leave_port: bool = False) -> Positions:
        """The positions at the start of the next turn, after any evacuation and any lifting of the Manstein bar.

        With `may_leave_port`, the Allies have yet to march, and the Dunkirk troop is taken to stay only if it must.
        """
        positions = self._after_evacuation(positions, may_leave_port)
        return positions._replace(
            turn=positions.turn + 1,
            spent=np.zeros_like(positions.spent),
            manstein_lifted=positions.manstein_lifted | ~(self.manstein_areas & ~positions.german).any(axis=0),
        )

    def is_at_port(self, positions: Positions) -> Array:
        """Whether the Dunkirk troop is at its port. In a campaign without that rule, it never is."""
        if self.dunkirk_troop is None:
            return np.zeros(positions.size, bool)
        is_there: Array = positions.at[self.dunkirk_troop] == self.dunkirk_area
        return is_there

    def _after_evacuation(self, positions: Positions, may_leave_port: bool) -> Positions:
        dunkirk = self.scenario.dunkirk
        if dunkirk is None:
            return positions
        troop = self.troop_number[dunkirk.troop]
        is_at_port = self.is_at_port(positions)
        if may_leave_port and is_at_port.any():
            is_open = self.held_areas(positions, self.allies) & self.has_room(positions.at, self.allies)
            is_at_port &= ~(self.march_range(positions, troop) & is_open).any(axis=0)
        turns_at_port = np.where(is_at_port, positions.dunkirk_turns + 1, 0)
        evacuates = turns_at_port >= dunkirk.turns
        if evacuates.any():
            positions = positions.take(np.arange(positions.size))
            positions.at[troop, evacuates] = self.areas.nowhere
            positions.out_of_supply[troop, evacuates] = False
            positions.fortified[troop, evacuates] = False
        return positions._replace(
            dunkirk_turns=np.where(evacuates, 0, turns_at_port),
            evacuated=positions.evacuated | evacuates,
        )

    def score(self, positions: Positions, army: Army) -> Array:
        enemies = self.allies if army is self.germans else self.germans
        prisoner_points = self.scenario.victory.capture_vp * positions.captured[enemies].sum(axis=0)
        score: Array = self.areas.points(self.held_areas(positions, army)) + prisoner_points
        return score

    def german_lead(self, positions: Positions) -> Array:
        lead: Array = self.score(positions, self.germans) - self.score(positions, self.allies)
        return lead

    def allied_losses(self, positions: Positions) -> Array:
        losses: Array = positions.captured[self.allies].sum(axis=0) + positions.evacuated
        return losses

    def victory_levels(self, positions: Positions) -> Array:
        """How many levels of victory the Germans have reached, were the game to end. The Allies' are negative."""
        victory = self.scenario.victory
        lead = self.german_lead(positions)
        reached = np.searchsorted(sorted(level.lead for level in victory.levels), np.abs(lead), side="right")
        is_complete = (positions.german & self.complete_victory_areas).any(axis=0)
        is_complete &= self.allied_losses(positions) >= victory.complete_losses
        return np.where(is_complete, len(victory.levels), np.where(lead > 0, reached, -reached))

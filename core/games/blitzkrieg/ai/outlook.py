"""How the next turn is likely to go, supposing the obvious attacks. The network's features are read from this."""

import numpy as np

from maproom.core.ai.batches import Array, look_up
from maproom.core.games.blitzkrieg.ai import battles, heuristics
from maproom.core.games.blitzkrieg.ai.battles import winning_throws
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.position import Army, Positions
from maproom.core.games.blitzkrieg.rules.battle import THROWS

SAMPLES = np.iinfo(np.uint32).bits
EVERY_SAMPLE = np.uint32(np.iinfo(np.uint32).max)


class Outlook:
    """Chances are in winning throws of the 36, or in samples: numbers with a bit for each way that the turn may go."""

    def __init__(self, model: FastModel, positions: Positions) -> None:
        """The positions are at the start of a turn."""
        self.model = model
        self.positions = positions
        self.is_on_map = positions.at != model.areas.nowhere
        self.front = heuristics.front(model, positions)
        self.powers = self.front.powers * self.is_on_map
        self.allied = model.held_areas(positions, model.allies)
        self.targets = model.targets(positions, model.germans)
        self._foresee_german_attacks()
        self._foresee_allied_attacks()
        self._sample_the_battles()

    def strongest(self, army: Army, among: Array) -> Array:
        """The greatest power in each area, among some of an army's troops."""
        return self.model.areas.greatest(self.positions.at[army], self.powers[army] * among[army])

    def _foresee_german_attacks(self) -> None:
        model, positions, front = self.model, self.positions, self.front
        areas = model.areas
        plan = heuristics.spread_out(model, heuristics.attacks(model, positions, model.germans, front, self.targets))
        self.is_idle = self.is_on_map.copy()
        self.is_idle[model.germans] &= plan == areas.nowhere
        self.attack = areas.greatest(plan, self.powers[model.germans])
        [throws] = heuristics.throws_by_schwerpunkt(model, positions, self.attack, front.defence, front.stakes, 1)
        self.falls = throws * ~front.forts
        self.breaches = throws * front.forts
        self.german_powers = self.strongest(model.germans, front.can_attack)
        self.best_attack = areas.greatest_beside(self.german_powers) * (self.targets & ~front.forts)
        """The greatest power that could attack each area, whatever else is attacked."""

    def _foresee_allied_attacks(self) -> None:
        model, positions, front = self.model, self.positions, self.front
        areas = model.areas
        self.rearguard = model.defence(positions, self.strongest(model.germans, self.is_idle))
        """The power with which each German area is held once the attackers have left."""
        self.allied_powers = self.strongest(model.allies, front.can_attack)
        self.counterattack = areas.greatest_beside(self.allied_powers) * positions.german
        self.has_arrow = positions.turn in model.scenario.planning.allied_arrow_turns

        self.arrival_attack = np.zeros_like(self.counterattack)
        self.arrival_defence = np.zeros_like(self.counterattack)
        arrival = model.index.arrivals.get(positions.turn)
        if arrival:
            powers = areas.column(arrival.areas) * model.full_power[model.troop_number[arrival.troop]]
            self.arrival_defence = powers * self.allied
            if arrival.only_if != "friendly":
                self.arrival_attack = powers * positions.german

        arrow_throws = winning_throws(self.counterattack * self.has_arrow, self.rearguard)
        is_best = np.arange(areas.rows)[:, None] == (arrow_throws * front.stakes).argmax(axis=0)
        self.retaken = np.maximum(arrow_throws * is_best, winning_throws(self.arrival_attack, self.rearguard))

    def _sample_the_battles(self) -> None:
        model, at = self.model, self.positions.at
        areas = model.areas
        table_rows = np.arange(areas.rows)[:, None] * (THROWS + 1)
        changes_hands = battles.sample_bits(areas.rows).take(table_rows + (self.falls + self.retaken))
        self.german_samples = self.positions.german * EVERY_SAMPLE ^ changes_hands
        allied_samples = self.allied * EVERY_SAMPLE ^ changes_hands
        self.supply_samples = model.supplied_areas(self.german_samples, allied_samples)

        is_dislodged = look_up(changes_hands, at)
        is_supplied = model.supply_of_troops(self.supply_samples, at)
        self.cut_off_samples = ~(is_supplied | is_dislodged) * self.is_on_map
        has_exit = np.vstack(
            [
                look_up(areas.beside(self.german_samples), at[model.germans]),
                look_up(areas.beside(allied_samples), at[model.allies]),
            ]
        )
        self.captured_samples = is_dislodged & ~has_exit


def share(samples: Array) -> Array:
    """The share of the samples in which something is so."""
    shares: Array = np.bitwise_count(samples) / SAMPLES
    return shares

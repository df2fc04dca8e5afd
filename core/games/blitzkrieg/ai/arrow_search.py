"""Finds the German arrows by hill climbing from the heuristics' plan, looking more closely at the better plans."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from maproom.core.ai.batches import Array, best_in_groups, distinct_columns, look_up
from maproom.core.ai.budget import BudgetSpent
from maproom.core.games.blitzkrieg.ai import heuristics
from maproom.core.games.blitzkrieg.ai.limits import Effort
from maproom.core.games.blitzkrieg.ai.planner import Planner, merit
from maproom.core.games.blitzkrieg.ai.position import Positions

# What an arrow must gain, in merit, to be worth placing.
_ARROW_COST = 1e-6
_SECOND_TROOP_COST = 1e-3  # it doesn't fight, so it must clearly gain by being there


class ArrowPlans(NamedTuple):
    """Plans, with a column for each."""

    roots: Array
    """The position that it is for."""
    targets: Array
    """The area that each German troop is to attack, or nowhere."""
    values: Array
    replies: Array
    """The code of the Allies' best reply."""

    def take(self, columns: Array) -> "ArrowPlans":
        return ArrowPlans(*[array.take(columns, axis=-1) for array in self])

    def followed_by(self, others: "ArrowPlans") -> "ArrowPlans":
        return ArrowPlans(*[np.concatenate(pair, axis=-1) for pair in zip(self, others, strict=True)])


def best_arrows(planner: Planner, positions: Positions) -> ArrowPlans:
    """For each position, the best arrows to add to those already placed, of the plans that there is time to try."""
    return _ArrowSearch(planner, positions).run()


def _unvalued(roots: Array, targets: Array) -> ArrowPlans:
    return ArrowPlans(roots, targets, np.zeros((2, len(roots))), np.zeros_like(roots))


class _ArrowSearch:
    def __init__(self, planner: Planner, positions: Positions) -> None:
        self._planner = planner
        self._model = model = planner.model
        self._positions = positions
        self._nowhere = model.areas.nowhere

        front = heuristics.front(model, positions)
        options = heuristics.attacks(model, positions, model.germans, front, model.targets(positions, model.germans))
        neighbours, troops, columns = np.nonzero(options.gains)
        self._choices = np.zeros((positions.size, model.germans.stop, model.areas.rows), bool)
        """By position and troop, the areas that are worth attacking, and nowhere."""
        self._choices[columns, troops, options.areas[neighbours, troops, columns]] = True
        self._choices[:, :, self._nowhere] = True

        self._attackers = model.areas.count(positions.at[model.germans])
        room = model.scenario.planning.room - self._attackers
        self._room = np.where(front.forts, np.minimum(room, 1), room)  # nobody advances into an intact fort

        self._best = _unvalued(np.arange(positions.size), heuristics.german_targets(model, positions))
        self._refutations = np.zeros((0, positions.size), int)

    def run(self) -> ArrowPlans:
        limits = self._planner.limits
        with suppress(BudgetSpent):
            finalists = self._best_of(self._climb(), limits.finalists)
            self._best = self._best_of(self._valued(finalists, limits.deciding))
            self._drop_idle_arrows()
        return self._best

    def _climb(self) -> ArrowPlans:
        """Varies the best plans until no new one is among them, and returns all that were compared closely."""
        limits = self._planner.limits
        compared = seen = leaders = self._valued(self._best, limits.comparing)
        self._lead_with(compared)
        candidates = self._variations(leaders)
        for _ in range(limits.rounds):
            candidates = self._unseen(candidates, seen)
            candidates = candidates.take(best_in_groups(candidates.roots, 0 * candidates.roots, limits.variations))
            if not len(candidates.roots):
                break
            seen = seen.followed_by(candidates)
            shortlist = self._best_of(self._valued(candidates, limits.screening), limits.shortlist)
            compared = compared.followed_by(self._valued(shortlist, limits.comparing))
            self._lead_with(compared)
            new_leaders = self._unseen(self._best_of(compared, limits.plans_varied), leaders)
            leaders = leaders.followed_by(new_leaders)
            candidates = self._variations(new_leaders)
        return compared

    def _drop_idle_arrows(self) -> None:
        """Tries the best plans without each arrow that shares an area, or is into one of no VP, while that pays."""
        while True:
            best = self._best
            is_shared = look_up(self._attackers_of(best) > 1, best.targets)
            is_barren = (self._model.areas.vp[best.targets, 0] == 0) & (best.targets != self._nowhere)
            troops, columns = np.nonzero(is_shared | is_barren)
            if not len(columns):
                return
            shorter = self._valued(_retargeted(best, columns, troops, self._nowhere), self._planner.limits.deciding)
            self._best = self._best_of(best.followed_by(shorter))
            if np.array_equal(self._best.targets, best.targets):
                return

    def _valued(self, plans: ArrowPlans, effort: Effort) -> ArrowPlans:
        planned = self._model.with_arrows(self._positions.take(plans.roots), self._model.germans, plans.targets)
        also_tried = self._refutations[:, plans.roots] if len(self._refutations) else None
        best = self._planner.best_replies(planned, effort, also_tried=also_tried)
        return plans._replace(values=best.values, replies=best.codes)

    def _lead_with(self, plans: ArrowPlans) -> None:
        """Makes the best of these the best so far. The reply that it fears is then tried against other plans too."""
        self._best = self._best_of(plans)
        self._refutations = np.vstack([self._best.replies, self._refutations])[: self._planner.limits.refutations]

    def _best_of(self, plans: ArrowPlans, count: int = 1) -> ArrowPlans:
        arrows = (plans.targets != self._nowhere).sum(axis=0)
        second_troops = np.maximum(self._attackers_of(plans) - 1, 0).sum(axis=0)
        merits = merit(plans.values) - _ARROW_COST * arrows - _SECOND_TROOP_COST * second_troops
        return plans.take(best_in_groups(plans.roots, merits, count))

    def _attackers_of(self, plans: ArrowPlans) -> Array:
        """How many troops attack each area."""
        already = (self._attackers * ~self._positions.german).take(plans.roots, axis=1)
        attackers: Array = already + self._model.areas.count(plans.targets)
        return attackers

    def _variations(self, plans: ArrowPlans) -> ArrowPlans:
        """Plans with one troop's target changed, and then those in which the troop that it joins goes elsewhere."""
        columns, troops, areas = np.nonzero(self._choices[plans.roots])
        singles = _retargeted(plans, columns, troops, areas)
        is_joined = (singles.targets == areas) & (areas != self._nowhere)
        is_joined[troops, np.arange(len(troops))] = False
        pairs = _retargeted(singles, *np.nonzero(self._choices[singles.roots] & is_joined.T[:, :, None]))
        variations = singles.followed_by(pairs)
        room = np.maximum(self._room, 0).take(variations.roots, axis=1)
        return variations.take(np.flatnonzero((self._model.areas.count(variations.targets) <= room).all(axis=0)))

    @staticmethod
    def _unseen(plans: ArrowPlans, seen: ArrowPlans) -> ArrowPlans:
        together = seen.followed_by(plans)
        firsts = distinct_columns(together.roots, together.targets)
        return together.take(firsts[firsts >= len(seen.roots)])


def _retargeted(plans: ArrowPlans, columns: Array, troops: Array, areas: Array | int) -> ArrowPlans:
    """A plan for each of these columns, with one troop's target changed."""
    changed = plans.take(columns)
    changed.targets[troops, np.arange(len(columns))] = areas
    return changed

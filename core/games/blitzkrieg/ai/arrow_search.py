"""Finds the German arrows by hill climbing: from the heuristics' plan, and then from variations on the best so far."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from maproom.core.ai.budget import BudgetSpent
from maproom.core.games.blitzkrieg.ai import heuristics
from maproom.core.games.blitzkrieg.ai.planner import PlanEvaluator
from maproom.core.games.blitzkrieg.ai.position import Deployment

Targets = dict[int, int]
"""A plan: the area that each troop is to attack."""

_FrozenTargets = frozenset[tuple[int, int]]

_ILLEGAL = -2  # the value of a plan that overfills an area, which is below that of any position
_FIRST_SHORTLIST = 2  # how many plans are valued in full after the first climb; each restart adds one
_TROOPS_VARIED = 2  # how many troops are given a random target at a restart


class ArrowPlan(NamedTuple):
    value: float
    targets: Targets
    """In the order in which to place them: the area of most VP first."""


def best_arrows(planner: PlanEvaluator, deployment: Deployment) -> ArrowPlan:
    """The best arrows to add to those already placed, of the plans that the planner's budget lets it try."""
    return _ArrowSearch(planner, deployment).run()


class _ArrowSearch:
    def __init__(self, planner: PlanEvaluator, deployment: Deployment) -> None:
        self._planner = planner
        self._deployment = deployment
        self._quick_values: dict[_FrozenTargets, float] = {}
        self._full_values: dict[_FrozenTargets, float] = {}
        self._attacks = heuristics.attacks(planner.model, deployment.position, planner.model.germans)
        self._choices: dict[int, list[int]] = {}
        """The areas that each troop can attack, the best first."""
        for attack in self._attacks:
            self._choices.setdefault(attack.troop, []).append(attack.area)

    def run(self) -> ArrowPlan:
        model = self._planner.model
        restarts = self._planner.limits.restarts
        already_attacked = heuristics.attacked_areas(model, self._deployment.position, model.germans)
        start = {attack.troop: attack.area for attack in heuristics.spread_out(self._attacks, already_attacked)}
        with suppress(BudgetSpent):
            for restart in range(1 + restarts):
                is_last = restart == restarts
                self._climb(start, try_pairs=is_last and restart > 0)
                ranked = sorted(self._quick_values, key=lambda plan: self._quick_values[plan], reverse=True)
                if restarts:
                    self._value_in_full(ranked[: _FIRST_SHORTLIST + restart])
                start = dict(ranked[0])
                if not is_last:
                    self._vary(start)
        return self._best_found(fallback=start)

    def _best_found(self, fallback: Targets) -> ArrowPlan:
        values = self._full_values or self._quick_values
        legal = {plan: value for plan, value in values.items() if value > _ILLEGAL}
        if not legal:
            legal = {frozenset(fallback.items()): 0}
        best = max(legal, key=lambda plan: legal[plan])
        targets = dict(best)
        vp = self._planner.model.area_bits.vp
        troops = sorted(targets, key=lambda troop: vp[targets[troop]], reverse=True)
        return ArrowPlan(legal[best], {troop: targets[troop] for troop in troops})

    def _vary(self, plan: Targets) -> None:
        """Gives a few troops random targets, in place."""
        random = self._planner.random
        troops = list(self._choices)
        for troop in random.sample(troops, min(_TROOPS_VARIED, len(troops))):
            plan[troop] = random.choice(self._choices[troop])

    # The values of plans

    def _value(self, plan: Targets, samples: int, replies: int) -> float:
        model = self._planner.model
        position, arrows = self._deployment
        at = tuple(plan.get(troop, area) for troop, area in enumerate(position.at))
        occupied = [at[troop] for troop in model.germans]
        if any(occupied.count(area) > model.scenario.planning.room for area in plan.values()):
            return _ILLEGAL
        new_arrows = {troop: position.at[troop] for troop in plan}
        planned = Deployment(position._replace(at=at), arrows | new_arrows)
        return self._planner.value_after_replies(planned, samples, replies)

    def _quick_value(self, plan: Targets) -> float:
        key = frozenset(plan.items())
        if key not in self._quick_values:
            self._quick_values[key] = self._value(plan, self._planner.limits.quick_samples, replies=1)
        return self._quick_values[key]

    def _value_in_full(self, plans: list[_FrozenTargets]) -> None:
        limits = self._planner.limits
        for plan in plans:
            if plan not in self._full_values:
                self._full_values[plan] = self._value(dict(plan), limits.full_samples, limits.replies)

    # Climbing

    def _climb(self, plan: Targets, *, try_pairs: bool) -> None:
        """Moves to the first better neighbour until there is none. What it finds is left in `_quick_values`."""
        while True:
            value = self._quick_value(plan)
            for neighbour in self._neighbours(plan, try_pairs):
                if self._quick_value(neighbour) > value:
                    plan = neighbour
                    break
            else:
                return

    def _neighbours(self, plan: Targets, try_pairs: bool) -> Iterator[Targets]:
        """Plans with one troop's target changed, and then those in which one troop takes over another's target.

        With `try_pairs`, a pair whose first troop can't take over from the second has both targets changed freely.
        """
        for troop in self._choices:
            yield from self._retargeted(plan, troop)
        for one, other in combinations(self._choices, 2):
            if self._can_take_over(plan, one, other):
                yield from self._retargeted(plan | {one: plan[other]}, other)
            elif try_pairs:
                for half_changed in self._retargeted(plan, one):
                    yield from self._retargeted(half_changed, other)
            if self._can_take_over(plan, other, one):
                yield from self._retargeted(plan | {other: plan[one]}, one)

    def _can_take_over(self, plan: Targets, taker: int, giver: int) -> bool:
        target = plan.get(giver)
        return target in self._choices[taker] and target != plan.get(taker)

    def _retargeted(self, plan: Targets, troop: int) -> Iterator[Targets]:
        """The plan with a troop's attack dropped, and then with each other attack that it could make."""
        without_troop = {other: area for other, area in plan.items() if other != troop}
        if troop in plan:
            yield without_troop
        for area in self._choices[troop]:
            if area != plan.get(troop):
                yield without_troop | {troop: area}

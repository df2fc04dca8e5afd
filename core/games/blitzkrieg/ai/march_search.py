"""Finds a side's marches by a beam search over their order, since one march may make room for the next."""

from contextlib import suppress
from typing import NamedTuple

from maproom.core.ai.budget import BudgetSpent
from maproom.core.games.blitzkrieg.ai.features import AFTER_GERMAN_MARCHES, AFTER_MARCHES
from maproom.core.games.blitzkrieg.ai.planner import PlanEvaluator
from maproom.core.games.blitzkrieg.ai.position import Army, March, Position

_MARCH_COST = 1e-4  # so that of two plans that are as good, the shorter is chosen


class MarchPlan(NamedTuple):
    value: float
    """For the Germans, whichever side marches."""
    marches: list[March]


def best_marches(planner: PlanEvaluator, position: Position, army: Army) -> MarchPlan:
    """An army's best marches, of the sequences that the planner's budget lets it try."""
    model = planner.model
    beam_width = planner.limits.beam_width
    sign = 1 if army is model.germans else -1
    stage = AFTER_GERMAN_MARCHES if army is model.germans else AFTER_MARCHES

    def plan_ending_in(after: Position, marches: list[March]) -> MarchPlan:
        # Troops that stay put are marked as spent too, so that only where they stand makes a difference.
        return MarchPlan(planner.evaluate(after.with_spent(army), stage), marches)

    def merit(plan: MarchPlan) -> float:
        return sign * plan.value - _MARCH_COST * len(plan.marches)

    best = plan_ending_in(position, [])
    beam = {position: best}
    depth = 0
    with suppress(BudgetSpent):
        while beam:
            previous_best = best
            extended: dict[Position, MarchPlan] = {}
            for before, plan in beam.items():
                for troop, area in model.marches(before, army):
                    after = model.after_march(before, troop, area)
                    if after not in extended:
                        planner.budget.spend()
                        extended[after] = plan_ending_in(after, [*plan.marches, (troop, area)])
                        best = max(best, extended[after], key=merit)

            has_improved = sign * best.value > sign * previous_best.value
            # A wide beam looks one march further than its best plan, in case the next march is the one that pays.
            looks_further = beam_width > 1 and len(best.marches) == depth
            if not has_improved and not looks_further:
                break
            ranked = sorted(extended, key=lambda after: sign * extended[after].value, reverse=True)
            beam = {after: extended[after] for after in ranked[:beam_width]}
            depth += 1
    return best

"""Values a turn's plan: its battles by their exact odds, and the positions that follow by the value network."""

from collections.abc import Callable
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from maproom.core.ai.budget import Budget
from maproom.core.ai.value_network import ValueNetwork
from maproom.core.games.blitzkrieg.ai import heuristics
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.features import AFTER_MARCHES, BEFORE_MARCHES, features
from maproom.core.games.blitzkrieg.ai.position import Arrows, Deployment, Position

Evaluator = Callable[[Position, int], float]
"""The value of a position at one of the stages in `features`: from -1, a great Allied victory, to 1."""

_Outcomes = dict[int, float]
"""The chance of each way that a turn's battles can go, by the mask of the areas whose attackers win."""

_EVALUATOR_CACHE_SIZE = 20_000
# Part of a final value comes from the lead itself, so that a game that is decided is still played for points.
_LEAD_SHARE = 0.2
_GREATEST_LEAD = 400  # any more counts for nothing
_INTERVAL_MIDPOINT = 0.5


class SearchLimits(NamedTuple):
    """How hard a level searches."""

    work: int
    """The most positions that it evaluates for one decision."""
    quick_samples: int
    """How many outcomes of the battles it evaluates for every plan."""
    full_samples: int
    """How many it evaluates for the best few plans."""
    replies: int
    """How many Allied replies it tries against the best few plans."""
    restarts: int
    """How often the search for arrows starts again."""
    beam_width: int
    """How many sequences of marches it extends at each step."""


def make_evaluator(model: FastModel, network: ValueNetwork) -> Evaluator:
    """Makes a caching evaluator, which uses the network until the last turn, and then the result."""

    @lru_cache(_EVALUATOR_CACHE_SIZE)
    def evaluate(position: Position, stage: int) -> float:
        if position.turn < model.scenario.turns:
            return network(features(model, position, stage))
        if stage == AFTER_MARCHES or not model.can_leave_dunkirk(position):
            position = model.next_turn(position)  # for any evacuation
        return _final_value(model, position)

    return evaluate


def _final_value(model: FastModel, position: Position) -> float:
    victory = model.scenario.victory
    lead = model.german_lead(position)
    holds_victory_area = position.german_areas & model.complete_victory_areas
    if holds_victory_area and model.allied_losses(position) >= victory.complete_losses:
        result = 1.0
    else:
        levels_reached = sum(abs(lead) >= level.lead for level in victory.levels)
        german_levels = levels_reached if lead > 0 else -levels_reached
        result = german_levels / len(victory.levels)
    return (1 - _LEAD_SHARE) * result + _LEAD_SHARE * max(-1, min(1, lead / _GREATEST_LEAD))


class PlanEvaluator:
    """What the searches for one decision share, and the values of the plans that they try.

    Its methods charge the budget for each position that they evaluate, and raise BudgetSpent when it runs out.
    """

    def __init__(
        self, model: FastModel, evaluate: Evaluator, limits: SearchLimits, budget: Budget, random: Random
    ) -> None:
        self.model = model
        self.evaluate = evaluate
        self.limits = limits
        self.budget = budget
        self.random = random

    def value(self, position: Position, stage: int) -> float:
        self.budget.spend()
        return self.evaluate(position, stage)

    def value_of_battles(
        self, position: Position, arrows: Arrows, samples: int, schwerpunkt: int | None = None
    ) -> float:
        """The expected value after the battles. It is exact if they have no more outcomes than `samples`.

        With no `schwerpunkt` given, it goes where the heuristics would put it.
        """
        model = self.model
        battles = model.battles(position)
        if schwerpunkt is None:
            schwerpunkt = heuristics.best_schwerpunkt(model, position, battles)
        win_chances = {battle.area: model.win_chance(battle, schwerpunkt) for battle in battles}
        is_exact = 2 ** len(battles) <= samples
        outcomes = _all_outcomes(win_chances) if is_exact else _sampled_outcomes(win_chances, samples)
        committed = sum(battle.committed for battle in battles)
        expected = 0.0
        for won, chance in outcomes.items():
            expected += chance * self.value(model.after_battles(position, arrows, committed, won), BEFORE_MARCHES)
        return expected

    def value_after_replies(self, deployment: Deployment, samples: int, replies: int) -> float:
        """The value of the German arrows against the best of the Allies' likeliest replies: an arrival and an arrow."""
        model = self.model
        likeliest_arrival, *other_arrivals = heuristics.arrival_options(model, deployment)
        options = heuristics.allied_arrow_options(model, likeliest_arrival)[:replies]
        for arrival in other_arrivals[: replies // 2]:
            options.append(heuristics.allied_arrow_options(model, arrival)[0])
        return min(self.value_of_battles(position, arrows, samples) for position, arrows in options)


def _all_outcomes(win_chances: dict[int, float]) -> _Outcomes:
    outcomes = {0: 1.0}
    for area, win_chance in win_chances.items():
        extended = {}
        for won, chance in outcomes.items():
            if win_chance < 1:
                extended[won] = chance * (1 - win_chance)
            if win_chance > 0:
                extended[won | 1 << area] = chance * win_chance
        outcomes = extended
    return outcomes


def _sampled_outcomes(win_chances: dict[int, float], samples: int) -> _Outcomes:
    won_by_sample = [0] * samples
    for area, win_chance in win_chances.items():
        for sample, draw in enumerate(_stratified_draws(area, samples)):
            if draw < win_chance:
                won_by_sample[sample] |= 1 << area
    outcomes: _Outcomes = {}
    for won in won_by_sample:
        outcomes[won] = outcomes.get(won, 0) + 1 / samples
    return outcomes


@cache
def _stratified_draws(area: int, count: int) -> tuple[float, ...]:
    """Evenly spaced numbers from 0 to 1, shuffled. An area has the same for every plan, so plans compare fairly."""
    draws = [(interval + _INTERVAL_MIDPOINT) / count for interval in range(count)]
    return tuple(Random(area).sample(draws, count))

"""Finds positions in self-play whose best plan is clearly better than every obvious one. It knows no game."""

from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from maproom.core.ai.advisor import finish_trial
from maproom.core.analysis.plans import best_plan, plan_by
from maproom.core.computer import advisor_for, bot_for
from maproom.core.display.prospects import CLOSE_CALL
from maproom.core.engine.game import CHANCE, FINISH
from maproom.core.puzzles.judging import CLEAR_GAP, PlanJudge
from maproom.core.registry import presenter_for

OPEN_CHANCES = range(20, 96)  # a game that is decided makes a dull puzzle
FEWEST_MOVES = 4  # with fewer, guessing would do
CADET_PLANS = 3  # it breaks ties at random
LEVELS = ("cadet", "colonel")  # of self-play, which then has mistakes to punish, as people's games do

SCREENING_TRIALS = 250
SCREENING_GAP = 0.05
MOST_SCORE_FOR_CADET = 0.9

TRIALS_AT_A_TIME = 500
MOST_TRIALS = 3000
STANDARD_ERRORS = 3
LEAST_GAP_IN_TRIALS = 0.04


class Candidate(NamedTuple):
    judge: PlanJudge
    best: object
    obvious: list
    """Each different plan, the best first."""

    @property
    def tempting(self):
        return self.obvious[0]


class Trials:
    """Games played to their end after one plan, by rules of thumb that owe nothing to the valuation."""

    def __init__(self, judge, plan, purpose="confirming"):
        self._purpose = purpose
        self._judge = judge
        self._plan = plan
        self._facts = Counter()
        self.scores = []

    def extend_to(self, count):
        advisor = advisor_for(self._judge.game)
        while len(self.scores) < count:
            done = len(self.scores)
            random = Random(f"{self._purpose}/{done}")
            for trial in finish_trial(advisor.trial_batch(self._plan.state, random, count - done)):
                self.scores.append(score(trial.result, self._judge.side))
                self._facts.update(trial.facts)

    @property
    def facts(self):
        """How often each thing came of the next battles."""
        return Counter({fact: count / len(self.scores) for fact, count in self._facts.items()})


def score(result, side):
    return 0.5 if result.winner is None else float(result.winner == side)


def level_plan(game, state, level, random):
    bot = bot_for(game.scenario.game, level)
    side = game.to_move(state)
    return plan_by(game, state, lambda now, legal: bot(game, game.view(now, side), legal, random, None))


def enter_plan(game, state):
    """What holding down Enter gives: each time, the move that the cursor starts on."""
    presenter = presenter_for(game)
    side = game.to_move(state)

    def first_offered(now, legal):
        return next(move for move in presenter.ordered(game.view(now, side), legal) if move != FINISH)

    return plan_by(game, state, first_offered)


def obvious_plans(game, state):
    for seed in range(CADET_PLANS):
        yield level_plan(game, state, "cadet", Random(seed))
    yield enter_plan(game, state)
    if FINISH in game.moves(state):
        yield plan_by(game, state, lambda now, legal: FINISH)


def self_play(game, random):
    """Yields each position in which a side has a real choice."""
    state = game.opening()
    while game.to_move(state):
        moves = game.moves(state)
        if game.to_move(state) == CHANCE:
            state = game.apply(state, random.choices(moves, game.weights(state))[0])
            continue
        if len(moves) >= FEWEST_MOVES:
            yield state
        state = level_plan(game, state, random.choice(LEVELS), random).state


def candidate(game, state):
    """The position as a candidate, if the valuation that will judge answers finds a clear gap; otherwise None."""
    judge = PlanJudge(game, state)
    best = best_plan(advisor_for(game), state, Random(0))
    obvious = []
    for plan in obvious_plans(game, state):
        if plan.state == best.state or not (obvious or _is_promising(judge, best, plan)):
            return None
        if all(plan.state != other.state for other in obvious):
            obvious.append(plan)
    if judge.chance(best.moves) not in OPEN_CHANCES:
        return None
    if any(judge.verdict(plan.moves, best.moves).cost < CLEAR_GAP for plan in obvious):
        return None
    obvious.sort(key=lambda plan: judge.chance(plan.moves), reverse=True)
    if not is_explained(judge, best.moves, obvious[0].moves):
        return None
    return Candidate(judge, best, obvious)


def is_explained(judge, best, tempting):
    """Whether the answer can give a reason."""
    view = judge.game.view(judge.state, judge.side)
    return presenter_for(judge.game).reason(view, best, tempting) != CLOSE_CALL


def _is_promising(judge, best, cadets):
    """A few trials, apart from those that confirm, save searching most positions."""

    def mean_score(plan):
        trials = Trials(judge, plan, "screening")
        trials.extend_to(SCREENING_TRIALS)
        return fmean(trials.scores)

    cadets_score = mean_score(cadets)
    return cadets_score <= MOST_SCORE_FOR_CADET and mean_score(best) - cadets_score >= SCREENING_GAP


def is_confirmed(best, obvious):
    """Whether trials with the same seeds show the best plan well ahead. They stop once the answer is plain."""
    for count in range(TRIALS_AT_A_TIME, MOST_TRIALS + 1, TRIALS_AT_A_TIME):
        best.extend_to(count)
        obvious.extend_to(count)
        gains = [one - other for one, other in zip(best.scores[:count], obvious.scores[:count], strict=True)]
        gap = fmean(gains)
        error = stdev(gains) / sqrt(count)
        if gap >= max(LEAST_GAP_IN_TRIALS, STANDARD_ERRORS * error):
            return True
        if gap + error < LEAST_GAP_IN_TRIALS:
            return False
    return False

"""The computer's analysis of a match: each side's chances turn by turn, and the decisions that cost most."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter, itemgetter
from random import Random
from typing import NamedTuple

from maproom.core.ai.budget import IsTimeUp
from maproom.core.ai.statistics import Proportion, Results
from maproom.core.ai.strategy import AnyStrategy
from maproom.core.analysis.course import Chances, Course
from maproom.core.analysis.decisions import Weighing, decisions_to_weigh, suspicion
from maproom.core.analysis.performance import LEAST_COST, Judge, JudgedPlan, Performance, can_judge, reasons_for
from maproom.core.analysis.plans import runs
from maproom.core.analysis.review import Milestone, Review, every_nth_to_last, strategy_of
from maproom.core.analysis.rolls import Roll, gains_by, rolls_seen
from maproom.core.computer import advisor_for
from maproom.core.engine.english import counted
from maproom.core.engine.game import Side

_MOST_MILESTONES = 25
_FIRST_TRIALS = 20  # the fewest that a chart is drawn from; they come before the decisions are weighed
_MOVES_FOR_DECISIONS = 30_000  # the work that a long game's are given, counted so that every machine finds the same
_VALUE_RANGE = 2  # a move's value runs from -1 to 1, and a winning chance from 0 to 1


class TurnSummary(NamedTuple):
    milestone: Milestone
    performance: Performance
    """Of the turn that ended there."""


class Analysis(ABC):
    """Only `work` changes it, and in such a way that another thread may read it meanwhile."""

    def __init__(self, review: Review) -> None:
        self.review = review
        start, *later = review.milestones
        self.milestones = [start, *every_nth_to_last(later, len(later) // _MOST_MILESTONES + 1)]
        self._reasons: dict[int, list[str]] = {}

    def reasons(self, mistake: JudgedPlan) -> list[str]:
        """Why the better plan is better, the weightiest first. There are none in a game that can't tell."""
        if mistake.ply not in self._reasons:
            self._reasons[mistake.ply] = reasons_for(self.review.game, mistake)
        return self._reasons[mistake.ply]

    @property
    @abstractmethod
    def mistakes(self) -> Sequence[JudgedPlan]:
        """The costliest first."""

    @property
    @abstractmethod
    def done(self) -> bool: ...

    @property
    @abstractmethod
    def progress(self) -> str: ...

    @abstractmethod
    def work(self, limit: Callable[[], IsTimeUp | None]) -> Iterator[None]:
        """Does the whole analysis, and yields often. `limit` starts the clock for a search that could be long."""


def analysis_of(review: Review) -> Analysis:
    """By the values of a long game's positions, by whole plans if the game can be judged so, or else by trials."""
    if review.refusal or review.campaign:
        return TrialAnalysis(review)
    strategy = strategy_of(review.game)
    if strategy:
        return ValueAnalysis(review, strategy)
    return PlanAnalysis(review) if can_judge(review.game) else TrialAnalysis(review)


class PlanAnalysis(Analysis):
    """Judges whole plans, and the dice, by the advisor's winning chances."""

    def __init__(self, review: Review) -> None:
        super().__init__(review)
        self._judge = review.judge or Judge(review.game)
        self._runs = list(runs(review.match))
        self.performance = self._judge.performance(review.match)
        """As far as it has been judged; None at first."""

    @property
    def mistakes(self) -> Sequence[JudgedPlan]:
        return self.performance.mistakes() if self.performance else []

    @property
    def done(self) -> bool:
        return self.performance is not None and self._runs_judged == len(self._runs)

    @property
    def progress(self) -> str:
        return f"{self._runs_judged} of {len(self._runs)} plans and rolls judged"

    @property
    def _runs_judged(self) -> int:
        performance = self.performance
        return len(performance.plans) + len(performance.dice) if performance else 0

    def work(self, limit: Callable[[], IsTimeUp | None]) -> Iterator[None]:
        """Sets no time limit, so that a game gets the same figures on every machine."""
        for performance in self._judge.work(self.review.match):
            for mistake in performance.mistakes():
                self.reasons(mistake)  # worked out here, so that no key waits for them
            self.performance = performance
            yield

    def turns(self) -> list[TurnSummary]:
        """For each milestone that has been judged, what happened since the one before."""
        performance = self.performance
        if performance is None:
            return []
        summaries = []
        since = 0
        for milestone in self.milestones:
            if milestone.plies > performance.plies and not self.done:
                break
            summaries.append(TurnSummary(milestone, performance.between(since, milestone.plies)))
            since = milestone.plies
        return summaries


class _DecisionAnalysis(Analysis):
    """One that finds its mistakes by weighing one decision after another."""

    def __init__(self, review: Review) -> None:
        super().__init__(review)
        self._mistakes: list[JudgedPlan] = []

    @property
    def mistakes(self) -> Sequence[JudgedPlan]:
        return self._mistakes

    def _add_mistake(self, mistake: JudgedPlan) -> None:
        """Makes a new list, since another thread may be reading the old one."""
        self._mistakes = sorted([*self._mistakes, mistake], key=attrgetter("cost"), reverse=True)


class ValueAnalysis(_DecisionAnalysis):
    """Charts a long game at once. Then it weighs the most suspect decisions, as far as its work goes, and the dice."""

    def __init__(self, review: Review, strategy: AnyStrategy) -> None:
        super().__init__(review)
        self._strategy = strategy
        self._gains: dict[Roll, Chances] = {}
        self._progress = "looking over the decisions"
        self._done = False
        self.course = Course(review, strategy, self.milestones)
        self.decisions = 0
        """How many there are that might be weighed."""
        self.weighed = 0

    @property
    def done(self) -> bool:
        return self._done

    @property
    def progress(self) -> str:
        return self._progress

    def dice_by_turn(self, side: Side) -> list[float]:
        """What the dice added to a side's chances between each milestone and the next. Empty until it is `done`."""
        if not self.done:
            return []
        totals = []
        for start, end in pairwise(milestone.plies for milestone in self.milestones):
            totals.append(sum(gains[side] for roll, gains in self._gains.items() if start <= roll.start < end))
        return totals

    def work(self, limit: Callable[[], IsTimeUp | None]) -> Iterator[None]:
        """Sets no time limit, so that a game gets the same figures on every machine."""
        yield from self._weigh_decisions()
        rolls = rolls_seen(self.review)
        for number, roll in enumerate(rolls):
            self._progress = f"{number} of {len(rolls)} rolls weighed"
            self._gains[roll] = yield from gains_by(roll, self.review, self._strategy)
        self._done = True

    def _weigh_decisions(self) -> Iterator[None]:
        suspects = []
        for decision in decisions_to_weigh(self.review, self._strategy):
            suspects.append((suspicion(decision, self.review, self._strategy), decision))
            yield
        suspects.sort(key=itemgetter(0), reverse=True)
        self.decisions = len(suspects)
        moves_made = 0
        for _, decision in suspects:
            weighing = Weighing(decision, self.review, self._strategy)
            mistake = yield from weighing.run()
            if mistake:
                self._add_mistake(mistake)
            self.weighed += 1
            self._progress = f"{counted(self.weighed, 'decision')} weighed"
            moves_made += weighing.moves_made
            if moves_made >= _MOVES_FOR_DECISIONS:
                return


class TrialAnalysis(_DecisionAnalysis):
    """Weighs one move at a time, and finds the chances by playing games out."""

    def __init__(self, review: Review) -> None:
        super().__init__(review)
        self._advisor = advisor_for(review.game)
        self._results = {milestone.plies: Results(review.game.scenario) for milestone in self.milestones}
        self._decisions = _decisions_to_weigh(review)
        self.rounds = 0
        """How many trials have been played from every milestone."""
        self.weighed = 0
        """How many decisions."""

    @property
    def done(self) -> bool:
        return self.rounds == self._advisor.trials and self.weighed == len(self._decisions)

    @property
    def progress(self) -> str:
        decisions = f"{self.weighed} of {len(self._decisions)} decisions weighed"
        return f"{decisions}, {self.rounds} of {self._advisor.trials} trials from each point"

    @property
    def has_chances(self) -> bool:
        """Whether there have been enough trials to draw them."""
        return self.rounds >= min(_FIRST_TRIALS, self._advisor.trials)

    def wins(self, milestone: Milestone, side: Side | None) -> Proportion:
        """A side's wins in the trials from a milestone; with None, the draws."""
        return self._results[milestone.plies].wins(side)

    def work(self, limit: Callable[[], IsTimeUp | None]) -> Iterator[None]:
        yield from self._play_trials_until(min(_FIRST_TRIALS, self._advisor.trials))
        for ply in self._decisions:
            mistake = self._weigh(ply, limit())
            if mistake:
                self._add_mistake(mistake)
            self.weighed += 1
            yield
        yield from self._play_trials_until(self._advisor.trials)

    def _play_trials_until(self, rounds: int) -> Iterator[None]:
        while self.rounds < rounds:
            for plies, results in self._results.items():
                random = Random(f"trial/{plies}/{self.rounds}")
                trial = yield from self._advisor.trial(self.review.fork(plies, random), random)
                results.add(trial.result)
                yield
            self.rounds += 1

    def _weigh(self, ply: int, is_time_up: IsTimeUp | None) -> JudgedPlan | None:
        """Compares the decision at a ply with the advisor's own. None if it was as good."""
        review = self.review
        match = review.match
        side = match.plies[ply].mover
        played = match.plies[ply].move
        random = Random(f"decision/{ply}")

        # By what the mover knew only if the viewer may know it too, or the better move would give a secret away.
        judged_as = side if side in review.mine and review.is_over else review.viewer
        imagined = match.game.resample(match.view(judged_as, ply), random)
        state = review.to_dice_game_state(imagined)
        allowed = set(match.game.moves(imagined))
        moves = [move for move in review.game.moves(state) if move in allowed]
        if played not in moves or len(moves) == 1:
            return None

        view = review.game.view(state, side)
        better = self._advisor.plan(view, moves, random, is_time_up)[0]
        if better == played or better not in allowed:
            return None
        played_value, better_value = self._advisor.move_values(view, [played, better], random)
        cost = (better_value - played_value) / _VALUE_RANGE
        if cost < LEAST_COST:
            return None
        turn = review.progress(ply).turn_label
        chance = (1 + played_value) / _VALUE_RANGE
        return JudgedPlan(side, ply, ply + 1, turn, state, (played,), (better,), cost, chance)


def _decisions_to_weigh(review: Review) -> list[int]:
    """The plies at which a player chose a move that the viewer saw whole; the viewer's own first."""
    plies = review.match.plies
    seen = [number for number, shown in enumerate(review.match.log(review.viewer)) if shown.move == plies[number].move]
    decisions = [number for number in seen if plies[number].by_hand]
    return sorted(decisions, key=lambda number: plies[number].mover not in review.mine)

"""The computer's analysis of a match: each side's chances turn by turn, and the decisions that cost most."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from random import Random
from typing import NamedTuple

from maproom.core.ai.budget import IsTimeUp
from maproom.core.ai.statistics import Proportion, Results
from maproom.core.analysis.review import Milestone, Review, every_nth_to_last
from maproom.core.computer import advisor_for
from maproom.core.engine.game import Move, Side

_MOST_MILESTONES = 25
_FIRST_TRIALS = 20  # enough for a rough chart, before the decisions are weighed
_LEAST_COST = 0.01
_VALUE_RANGE = 2  # a move's value runs from -1 to 1, and a winning chance from 0 to 1


class Mistake(NamedTuple):
    ply: int
    turn: str
    side: Side
    played: Move
    better: Move
    cost: float
    """In winning chances, with a draw as half a win."""


class Analysis:
    """Only `work` changes it, and in such a way that another thread may read it meanwhile."""

    def __init__(self, review: Review) -> None:
        self.review = review
        self._advisor = advisor_for(review.game)
        start, *later = review.milestones
        self.milestones = [start, *every_nth_to_last(later, len(later) // _MOST_MILESTONES + 1)]
        self._results = {milestone.plies: Results(review.game.scenario) for milestone in self.milestones}
        self._decisions = _decisions_to_weigh(review)
        self.mistakes: list[Mistake] = []
        """The costliest first."""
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

    def wins(self, milestone: Milestone, side: Side | None) -> Proportion:
        """A side's wins in the trials from a milestone; with None, the draws."""
        return self._results[milestone.plies].wins(side)

    def work(self, limit: Callable[[], IsTimeUp | None]) -> Iterator[None]:
        """Does the whole analysis, and yields often. `limit` starts the clock for the search of one decision."""
        yield from self._play_trials_until(min(_FIRST_TRIALS, self._advisor.trials))
        for ply in self._decisions:
            mistake = self._weigh(ply, limit())
            if mistake:
                self.mistakes = sorted([*self.mistakes, mistake], key=attrgetter("cost"), reverse=True)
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

    def _weigh(self, ply: int, is_time_up: IsTimeUp | None) -> Mistake | None:
        """Compares the decision at a ply with the advisor's own. None if it was as good."""
        review = self.review
        match = review.match
        side = match.plies[ply].mover
        played = match.plies[ply].move
        random = Random(f"decision/{ply}")

        # By what the mover knew only if the viewer may know it too, or the better move would give a secret away.
        judged_as = side if side in review.mine and match.result else review.viewer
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
        if cost < _LEAST_COST:
            return None
        return Mistake(ply, review.progress(ply).turn_label, side, played, better, cost)


def _decisions_to_weigh(review: Review) -> list[int]:
    """The plies at which a player chose a move that the viewer saw whole; the viewer's own first."""
    plies = review.match.plies
    seen = [number for number, shown in enumerate(review.match.log(review.viewer)) if shown.move == plies[number].move]
    decisions = [number for number in seen if plies[number].decision]
    return sorted(decisions, key=lambda number: plies[number].mover not in review.mine)

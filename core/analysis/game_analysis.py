"""What the staff makes of a match: each side's chances turn by turn, and the decisions that cost most."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from maproom.core.ai.budget import Expired
from maproom.core.analysis.review import Milestone, Review
from maproom.core.analysis.statistics import Proportion
from maproom.core.computer import advisor_for
from maproom.core.engine.game import Move, Side

_MOST_MILESTONES = 25
_FIRST_TRIALS = 20  # enough for a rough chart, before the decisions are weighed
_LEAST_COST = 0.01


class Mistake(NamedTuple):
    ply: int
    turn: str
    side: Side
    played: Move
    better: Move
    cost: float
    """In winning chances, with a draw as half a win."""


class Analysis:
    """Only `work` changes it, and never resizes a collection in place, so it may be read from another thread."""

    def __init__(self, review: Review) -> None:
        self.review, self._advisor = review, advisor_for(review.game)
        first, *rest = review.milestones
        self.milestones = [first, *rest[:: -(len(rest) // _MOST_MILESTONES + 1)][::-1]]
        self._wins = {each.plies: dict.fromkeys((*review.game.sides, None), 0) for each in self.milestones}
        plies = review.match.plies
        seen = (i for i, entry in enumerate(review.match.log(review.viewer)) if entry.move == plies[i].move)
        self._decisions = sorted(
            (i for i in seen if plies[i].decision), key=lambda i: plies[i].mover not in review.mine
        )
        self.mistakes: list[Mistake] = []
        """The costliest first."""
        self.rounds = self.weighed = 0

    @property
    def done(self) -> bool:
        return (self.rounds, self.weighed) == (self._advisor.trials, len(self._decisions))

    @property
    def progress(self) -> str:
        decisions = f"{self.weighed} of {len(self._decisions)} decisions weighed"
        return f"{decisions}, {self.rounds} of {self._advisor.trials} trials from each point"

    def wins(self, milestone: Milestone, side: Side | None) -> Proportion:
        """With None, the draws."""
        wins = self._wins[milestone.plies]
        return Proportion(wins[side], sum(wins.values()))

    def work(self, limit: Callable[[], Expired | None]) -> Iterator[None]:
        """Pauses often. `limit` starts the clock for the search of one decision."""
        yield from self._try_until(min(_FIRST_TRIALS, self._advisor.trials))
        for ply in self._decisions:
            if mistake := self._weigh(ply, limit()):
                self.mistakes = sorted([*self.mistakes, mistake], key=lambda each: -each.cost)
            self.weighed += 1
            yield
        yield from self._try_until(self._advisor.trials)

    def _try_until(self, rounds: int) -> Iterator[None]:
        while self.rounds < rounds:
            for plies, wins in self._wins.items():
                random = Random(f"trial/{plies}/{self.rounds}")
                trial = yield from self._advisor.trial(self.review.fork(plies, random), random)
                wins[trial.result.winner] += 1
                yield
            self.rounds += 1

    def _weigh(self, ply: int, expired: Expired | None) -> Mistake | None:
        review, match, game, random = self.review, self.review.match, self.review.game, Random(f"decision/{ply}")
        side, played = match.plies[ply].mover, match.plies[ply].move
        # By what the mover knew only if the viewer may know it too, or the better move would give a secret away.
        eyes = side if side in review.mine and match.result else review.viewer
        imagined = match.game.resample(match.view(eyes, ply), random)
        state, allowed = review.with_dice(imagined), set(match.game.moves(imagined))
        moves = [move for move in game.moves(state) if move in allowed]
        if played not in moves or len(moves) == 1:
            return None
        view = game.view(state, side)
        better = self._advisor.plan(view, moves, random, expired)[0]
        if better == played or better not in allowed:
            return None
        had, could_have = self._advisor.move_values(view, [played, better], random)
        if (cost := (could_have - had) / 2) < _LEAST_COST:
            return None
        return Mistake(ply, review.progress(ply).turn_label, side, played, better, cost)

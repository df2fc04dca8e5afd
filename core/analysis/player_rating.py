"""A person's rating, in Elo points, and how one game changes it. It is the openskill library's Bradley-Terry model."""

import math
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from maproom.core.analysis.ratings import POINTS_FOR_TENFOLD_ODDS, bounded

NEWCOMER_POINTS = 1300.0
"""Below a cadet's, so that the first games are gentle."""

_NEWCOMER_DOUBT = 300.0
_SETTLED_DOUBT = 150.0
_DRIFT = 20.0  # the doubt that each game adds, so that a rating can follow a player who improves
_ELO_BETA = POINTS_FOR_TENFOLD_ODDS / math.log(10) / math.sqrt(2)  # puts the model on the Elo scale

_MODEL = BradleyTerryFull(beta=_ELO_BETA, tau=_DRIFT, gamma=lambda *_: 1.0)


class Rating(NamedTuple):
    points: float = NEWCOMER_POINTS
    doubt: float = _NEWCOMER_DOUBT
    """The standard deviation of `points`."""

    @property
    def is_provisional(self) -> bool:
        return self.doubt > _SETTLED_DOUBT

    @classmethod
    def fixed(cls, points: float) -> "Rating":
        """The rating of a computer level, which has been measured."""
        return cls(points, doubt=0.0)

    def after(self, opponent: "Rating", score: float, luck: float | None = None) -> "Rating":
        """The rating after a game, whose `score` is 1 for a win, 0.5 for a draw and 0 for a loss.

        `luck` is the winning chances that the dice gave. A game whose luck is known says more about the player, so it
        counts as two, which score midway between the result and the result less the luck.
        """
        if luck is None:
            return self._after_score(opponent, score)
        adjusted = score - luck / 2
        return self._after_score(opponent, adjusted)._after_score(opponent, adjusted)

    def _after_score(self, opponent: "Rating", score: float) -> "Rating":
        """The model knows only ranks, but its change is linear in the score."""
        won = self._after_ranks(opponent, [0, 1])
        lost = self._after_ranks(opponent, [1, 0])
        return Rating(bounded(lost.points + score * (won.points - lost.points)), won.doubt)

    def _after_ranks(self, opponent: "Rating", ranks: list[float]) -> "Rating":
        teams = [[_MODEL.rating(*self)], [_MODEL.rating(*opponent)]]
        (mine,), _ = _MODEL.rate(teams, ranks)
        return Rating(mine.mu, mine.sigma)

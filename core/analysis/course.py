"""The course of a long game: each side's chances after each turn, by its strategy's value of a position."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from maproom.core.ai.strategy import AnyStrategy
from maproom.core.analysis.review import Milestone, Review
from maproom.core.engine.game import Side

Chances = Mapping[Side, float]

_DRAWS_OF_THE_SECRETS = 4


class Swing(NamedTuple):
    """What one turn did to a side's chances."""

    milestone: Milestone
    """Its end."""
    before: float
    after: float


class Course:
    """It takes no search, and so is ready at once."""

    def __init__(self, review: Review, strategy: AnyStrategy, milestones: Sequence[Milestone]) -> None:
        self.milestones = milestones
        self._chances = [chances_after(review, strategy, milestone.plies) for milestone in milestones]

    def of(self, side: Side) -> list[float]:
        """At each milestone."""
        return [chances[side] for chances in self._chances]

    def greatest_swing(self, side: Side) -> Swing | None:
        """The turn that did most to take a side's chances to where they ended. None if no turn has been played."""
        chances = self.of(side)
        swings = [Swing(end, *pair) for end, pair in zip(self.milestones[1:], pairwise(chances), strict=True)]
        direction = 1 if chances[-1] >= chances[0] else -1
        return max(swings, key=lambda swing: direction * (swing.after - swing.before), default=None)


def chances_after(review: Review, strategy: AnyStrategy, plies: int) -> Chances:
    """Each side's after that many plies, by what the viewer may know."""
    draws = 1 if review.knows_all else _DRAWS_OF_THE_SECRETS
    valued = [strategy.chances(review.known_state(plies, Random(draw))) for draw in range(draws)]
    return {side: fmean(chances[side] for chances in valued) for side in review.game.sides}

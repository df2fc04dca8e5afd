"""Each side's dice, against what was to be expected."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from math import sqrt
from statistics import NormalDist, fmean, pvariance
from typing import NamedTuple

from maproom.core.display.scene import Story, Throw
from maproom.core.engine.dice import FACES
from maproom.core.engine.game import Side

FAIR = fmean(FACES)
_UNUSUAL = 0.025  # at each end: one game in twenty


class Tails(NamedTuple):
    """The chances that fair dice would do at least as well, and at least as badly."""

    as_well: float
    as_badly: float

    @property
    def verdict(self) -> str:
        if self.as_well < _UNUSUAL:
            return "unusually lucky"
        if self.as_badly < _UNUSUAL:
            return "unusually unlucky"
        return "ordinary"

    @property
    def unusual(self) -> bool:
        return min(self) < _UNUSUAL


class Luck(NamedTuple):
    side: Side
    dice: Sequence[int]
    chances: Sequence[float]
    """Of winning each contest."""
    won: int
    evened: Sequence[int] = ()
    """Each contest's `Contest.evened`."""

    @classmethod
    def of(cls, side: Side, stories: Iterable[Story]) -> "Luck":
        dice = []
        contests = []
        for story in stories:
            if story.card:
                dice += [block.die for block in story.card.blocks if isinstance(block, Throw) and block.side == side]
            if story.contest and side in story.contest.chances:
                contests.append(story.contest)
        chances = [contest.chances[side] for contest in contests]
        won = sum(contest.winner == side for contest in contests)
        return cls(side, dice, chances, won, [contest.evened for contest in contests])

    @property
    def has_weighted_dice(self) -> bool:
        """Whether the dice were weighted to even out the contests, so that `of_dice` says nothing true."""
        return any(self.evened)

    @property
    def of_dice(self) -> Tails:
        """How unusual the total of the dice is, by the normal curve, which even a few dice follow closely."""
        total = NormalDist(FAIR * len(self.dice), sqrt(pvariance(FACES) * len(self.dice)))
        return Tails(1 - total.cdf(sum(self.dice) - 0.5), total.cdf(sum(self.dice) + 0.5))

    @property
    def of_contests(self) -> Tails:
        """How unusual the number of contests won is. It is worked out exactly, since long odds make it lopsided."""
        chance_of_wins = [1.0]  # of no win, of one, and so on, in the contests so far
        for expected in self._expected_wins():
            certain_wins, chance = divmod(expected, 1)
            chance_of_wins = [0.0] * int(certain_wins) + chance_of_wins
            if_lost = [*chance_of_wins, 0]
            if_won = [0, *chance_of_wins]
            chance_of_wins = [lost * (1 - chance) + won * chance for lost, won in zip(if_lost, if_won, strict=True)]
        return Tails(sum(chance_of_wins[self.won :]), sum(chance_of_wins[: self.won + 1]))

    def _expected_wins(self) -> list[float]:
        """The wins expected of each contest that stands alone, and of each run that is evened out together."""
        expected: list[float] = []
        for chance, place in zip_longest(self.chances, self.evened, fillvalue=0):
            if place > 1 and expected:
                expected[-1] += chance
            else:
                expected.append(chance)
        return expected

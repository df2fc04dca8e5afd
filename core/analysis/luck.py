"""Each side's dice, against what was to be expected."""

from collections.abc import Iterable, Sequence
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
        return "unusually lucky" if self.as_well < _UNUSUAL else "unusually unlucky" if self.unusual else "ordinary"

    @property
    def unusual(self) -> bool:
        return min(self) < _UNUSUAL


class Luck(NamedTuple):
    side: Side
    dice: Sequence[int]
    chances: Sequence[float]
    """Of winning each contest."""
    won: int

    @classmethod
    def of(cls, side: Side, stories: Iterable[Story]) -> "Luck":
        stories = list(stories)
        blocks = (block for story in stories if story.card for block in story.card.blocks)
        dice = [block.die for block in blocks if isinstance(block, Throw) and block.side == side]
        contests = [story.contest for story in stories if story.contest and side in story.contest.chances]
        return cls(side, dice, [each.chances[side] for each in contests], sum(each.winner == side for each in contests))

    @property
    def of_dice(self) -> Tails:
        """By the normal curve, which even a few dice follow closely."""
        total = NormalDist(FAIR * len(self.dice), sqrt(pvariance(FACES) * len(self.dice)))
        return Tails(1 - total.cdf(sum(self.dice) - 0.5), total.cdf(sum(self.dice) + 0.5))

    @property
    def of_contests(self) -> Tails:
        """Exact, since long odds make it lopsided."""
        by_wins = [1.0]
        for chance in self.chances:
            pairs = zip([*by_wins, 0], [0, *by_wins], strict=True)
            by_wins = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
        return Tails(sum(by_wins[self.won :]), sum(by_wins[: self.won + 1]))

"""The ground combat table."""

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import Literal, get_args

from msgspec import Struct

D10_FACES = 10
_LOWEST_RATING = 1
_HIGHEST_RATING = 9
_CACHED_ODDS = 256

Outcome = Literal["destroyed", "hit and retreat", "hit or retreat", "nothing"]
"""What an attack does to the defender. With "hit or retreat", the defender chooses."""
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


class Odds(Struct, frozen=True):
    """All that decides an attack, besides its dice."""

    printed: int
    """The attacker's printed rating."""
    modifiers: tuple[tuple[str, int], ...]
    """The label and amount of each."""
    defence: int | None
    """The defender's rating, or None while it is hidden."""
    dice: int = 1
    """How many are rolled. The lowest counts."""

    @property
    def rating(self) -> int:
        """The attack rating, which the roll must not exceed."""
        modified = self.printed + sum(amount for _, amount in self.modifiers)
        return max(_LOWEST_RATING, min(_HIGHEST_RATING, modified))

    def outcome(self, roll: int) -> Outcome:
        """What a roll does. A hidden defender is taken to be no stronger than the attack."""
        rating = self.rating
        if roll == 1 and (self.defence is None or rating >= self.defence):
            return "destroyed"
        if roll < rating:
            return "hit and retreat"
        if roll == rating:
            return "hit or retreat"
        return "nothing"

    def chances(self) -> dict[Outcome, float]:
        """The exact chance of each outcome."""
        return dict(zip(OUTCOMES, _chances(self.rating, self.defence, self.dice), strict=True))


@lru_cache(_CACHED_ODDS)
def _chances(rating: int, defence: int | None, dice: int) -> tuple[float, ...]:
    odds = Odds(rating, (), defence, dice)
    throws = list(product(range(1, D10_FACES + 1), repeat=dice))
    counts = Counter(odds.outcome(min(throw)) for throw in throws)
    return tuple(counts[outcome] / len(throws) for outcome in OUTCOMES)

"""The ground combat table."""

from collections import Counter
from itertools import product
from typing import Literal

from msgspec import Struct

DIE = 10
LEAST, MOST = 1, 9

Outcome = Literal["destroyed", "hit and retreat", "hit or retreat", "nothing"]
OUTCOMES: tuple[Outcome, ...] = ("destroyed", "hit and retreat", "hit or retreat", "nothing")


class Odds(Struct, frozen=True):
    printed: int
    modifiers: tuple[tuple[str, int], ...]
    defence: int | None
    """None while it is hidden."""
    dice: int = 1

    @property
    def rating(self) -> int:
        return max(LEAST, min(MOST, self.printed + sum(amount for _, amount in self.modifiers)))

    def outcome(self, roll: int) -> Outcome:
        """A hidden defender is taken to be no stronger than the attack."""
        if roll == 1 and self.rating >= (self.defence or 0):
            return "destroyed"
        return "hit and retreat" if roll < self.rating else "hit or retreat" if roll == self.rating else "nothing"

    def chances(self) -> dict[Outcome, float]:
        throws = Counter(self.outcome(min(dice)) for dice in product(range(1, DIE + 1), repeat=self.dice))
        return {outcome: throws[outcome] / DIE**self.dice for outcome in OUTCOMES}

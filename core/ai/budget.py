"""How much a computer player may think."""

from collections.abc import Callable

Expired = Callable[[], bool]
"""Whether the time for a move is up. The core has no clock, so this is given to it."""


class BudgetSpent(Exception):
    """Ends a search, which then answers with the best that it has found."""


class Budget:
    """Work is counted in positions evaluated. Without `expired`, the same position always gets the same answer."""

    def __init__(self, work: float, expired: Expired | None = None) -> None:
        self.left = work
        self._expired = expired

    def spend(self, work: int = 1) -> None:
        """Raises BudgetSpent once the work or the time has run out."""
        self.left -= work
        if self.left < 0 or (self._expired and self._expired()):
            raise BudgetSpent

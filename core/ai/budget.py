"""How much a computer player may think."""

from collections.abc import Callable

IsTimeUp = Callable[[], bool]
"""Whether the time for a move is up. The core has no clock, so this is given to it."""


class BudgetSpent(Exception):
    """Ends a search, which then answers with the best that it has found."""


class Budget:
    """Work is counted in positions evaluated. Without `is_time_up`, the same position always gets the same answer."""

    def __init__(self, work: float, is_time_up: IsTimeUp | None = None) -> None:
        self.left = work
        self._is_time_up = is_time_up

    def spend(self, work: int = 1) -> None:
        """Raises BudgetSpent once the work or the time has run out."""
        self.left -= work
        if self.left < 0 or (self._is_time_up and self._is_time_up()):
            raise BudgetSpent

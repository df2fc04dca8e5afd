"""A limit on the rate at which something is used."""

import time


class Allowance:
    """Fills at a steady rate, up to a burst."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._when = burst, time.monotonic()

    def spend(self, amount: float) -> float:
        """The seconds until it will be out of debt: 0 if it isn't in debt."""
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._when) * self._rate) - amount
        self._when = now
        return max(0, -self._left / self._rate)

"""A limit on the rate at which something is used."""

import time


class Allowance:
    """A token bucket: it fills by `rate` a second, up to `burst`."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._left = burst
        self._when = time.monotonic()

    def spend(self, amount: float) -> float:
        """Takes an amount out, even into debt, and returns the seconds until there will be no debt."""
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._when) * self._rate) - amount
        self._when = now
        return max(0, -self._left / self._rate)

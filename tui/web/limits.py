"""The site's limits of size, rate and connections. docs/web.md states them."""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

BODY_BYTES = 16 * 1024
HEADER_BYTES = 8 * 1024
CONNECTIONS = 1000
IDLE_SECONDS = 10

READING_METHODS = ("GET", "HEAD")

_MOST_ADDRESSES = 4096


class Rate(NamedTuple):
    per_second: float
    burst: int


# These are for each address. They are generous, since a whole room may be behind one router or proxy.
READS = Rate(per_second=200, burst=2000)
WRITES = Rate(per_second=5, burst=200)
WRONG_LINKS = Rate(per_second=0.5, burst=30)

CHANGES_BY_ONE_LINK = Rate(per_second=0.1, burst=40)


class _Allowance(NamedTuple):
    requests: float
    at: float


class RateLimit:
    """A token bucket for each address."""

    def __init__(self, rate: Rate, now: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._now = now
        self._allowances: dict[str, _Allowance] = {}
        """In the order in which they were last used."""
        self._lock = threading.Lock()

    def admits(self, address: str) -> bool:
        """Whether the address may make a request now. If so, that request is counted."""
        with self._lock:
            now = self._now()
            requests = self._requests_left(address, now)
            self._allowances.pop(address, None)
            is_admitted = requests >= 1
            if is_admitted:
                requests -= 1
            self._allowances[address] = _Allowance(requests, now)
            if len(self._allowances) > _MOST_ADDRESSES:
                del self._allowances[next(iter(self._allowances))]
            return is_admitted

    def is_used_up(self, address: str) -> bool:
        """Whether `admits` would refuse the address now. Asking counts for nothing."""
        with self._lock:
            return self._requests_left(address, self._now()) < 1

    def _requests_left(self, address: str, now: float) -> float:
        old = self._allowances.get(address, _Allowance(self._rate.burst, now))
        return min(self._rate.burst, old.requests + (now - old.at) * self._rate.per_second)

"""The time that a computer player is given."""

import time

from maproom.core.effort import Expired

SECONDS = 0.25
"""For a move on the screen. A turn has about eight that need it all."""

_USED = 0.88  # the rest is for finishing the step in hand, and for the answer


def within(seconds: float) -> Expired:
    deadline = time.monotonic() + _USED * seconds - 0.002
    return lambda: time.monotonic() > deadline

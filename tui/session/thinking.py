"""The time that the computer is given to think."""

import gc
import math
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from maproom.core.ai.budget import Expired
from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.tui.session.allowance import Allowance

T = TypeVar("T")

SECONDS = 0.25
"""For a move on the screen. A turn has about eight that need it all."""

_USED = 0.88  # the rest is for finishing the step in hand, and for the answer

ration: Allowance | None = None
"""Set in a process that serves a member of a club, who must leave the machine to others too."""


def collect_garbage_rarely() -> None:
    """Start-up and search make many objects and little garbage, and a full collection outlasts a move's margin."""
    gc.set_threshold(100_000)


def within(seconds: float | None = None) -> Expired:
    deadline = time.monotonic() + _USED * (SECONDS if seconds is None else seconds) - 0.002
    return lambda: time.monotonic() > deadline


def rest_after(seconds: float) -> float:
    """Accounts for that much thought, and says how long the computer must now rest."""
    return ration.spend(seconds) if ration else 0


def think(work: Callable[[], T]) -> T:
    """Does slow work on the calling thread, which should not be the screen's."""
    if wait := rest_after(0):
        rest = counted(math.ceil(wait), "second")
        raise MaproomError(f"the computer has had its share of the server, and rests for {rest}")
    if ration:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)  # others' keys come first
    started = time.thread_time()
    try:
        return work()
    finally:
        rest_after(time.thread_time() - started)

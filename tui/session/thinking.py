"""The time that the computer is given to think."""

import math
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from maproom.core.ai.budget import IsTimeUp
from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.tui.session.allowance import Allowance

T = TypeVar("T")

SECONDS = 0.25
"""For a move on the screen. A turn has about eight that need it all."""

# A search stops early, to leave time for finishing the step in hand and for giving the answer.
_SHARE_FOR_SEARCH = 0.88
_ANSWER_SECONDS = 0.002

_BACKGROUND_NICENESS = 10
_WAY_FOR_A_KEY_SECONDS = 0.04

allowance: Allowance | None = None
"""Seconds of thought. It is set in a process that serves a club's member, who must leave the machine to others too."""

_thinking_threads: set[int] = set()
_hurried_at = -math.inf


def is_thinking() -> bool:
    """Whether any thread is in `think`, so that work which can wait should."""
    return bool(_thinking_threads)


def deadline_in(seconds: float) -> IsTimeUp:
    """A time limit that expires that long from now."""
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() > deadline


def search_deadline(seconds: float | None = None) -> IsTimeUp:
    """A time limit for a search that must have answered that long from now; by default, in a move's time."""
    if seconds is None:
        seconds = SECONDS
    return deadline_in(_SHARE_FOR_SEARCH * seconds - _ANSWER_SECONDS)


def advice_deadline(seconds: float | None) -> IsTimeUp:
    """A `search_deadline` that also expires if the player, whose keys wait for the advice, calls `hurry_advice`."""
    started = time.monotonic()
    is_late = search_deadline(seconds)
    return lambda: _hurried_at > started or is_late()


def hurry_advice() -> None:
    """Has any advice that is being worked out answer at once, with the best that it has found."""
    global _hurried_at
    _hurried_at = time.monotonic()


def rest_after(seconds: float) -> float:
    """Charges that much thought to the allowance, and returns the seconds that the computer must now rest."""
    return allowance.spend(seconds) if allowance else 0


def think(work: Callable[[], T]) -> T:
    """Does slow work on the calling thread, which should not be the screen's. Raises if the allowance is used up."""
    rest = rest_after(0)
    if rest:
        wait = counted(math.ceil(rest), "second")
        raise MaproomError(f"the computer has had its share of the server, and rests for {wait}")
    return _charged(work)


def _charged(work: Callable[[], T]) -> T:
    if sys.platform != "win32" and allowance:
        with suppress(OSError):  # the priority only lets other members' keys go first
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _BACKGROUND_NICENESS)
    started = time.thread_time()
    _thinking_threads.add(threading.get_ident())
    try:
        return work()
    finally:
        _thinking_threads.discard(threading.get_ident())
        rest_after(time.thread_time() - started)


class Thought:
    """The computer's thinking for a run of its moves. Another thread may stop it, or have it give way to a key."""

    def __init__(self) -> None:
        self._stopped = threading.Event()
        self._quiet_at = 0.0
        self._started = time.monotonic()

    @property
    def seconds(self) -> float:
        """Since it began."""
        return time.monotonic() - self._started

    def stop(self) -> None:
        """Has any search answer at once, with the best that it has found."""
        self._stopped.set()

    def give_way(self) -> None:
        """Holds a long search back for a moment, so that a key is answered at full speed."""
        self._quiet_at = time.monotonic() + _WAY_FOR_A_KEY_SECONDS

    def run(self, search: Callable[[IsTimeUp], T], seconds: float | None) -> T:
        """Searches for a move's usual time or, if they are given, for up to that many seconds of the processor's.

        If the allowance is used up, it rests first, so that a game never waits for a player to try again.
        """
        self._stopped.wait(rest_after(0))
        return _charged(lambda: search(search_deadline() if seconds is None else self._limit(seconds)))

    def _limit(self, seconds: float) -> IsTimeUp:
        deadline = time.thread_time() + _SHARE_FOR_SEARCH * seconds

        def is_time_up() -> bool:
            if time.monotonic() < self._quiet_at:
                self._stopped.wait(self._quiet_at - time.monotonic())
            return self._stopped.is_set() or time.thread_time() > deadline

        return is_time_up

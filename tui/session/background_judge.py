"""Judges a game while it is played, so that its ending can say at once how the result came about."""

import threading
import time
from functools import partial

from maproom.core.analysis.performance import Judge, Performance, can_judge
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.tui.session import thinking

QUIET_SECONDS = 0.2
"""How long after a key or a move the work waits."""

_RECHECK_SECONDS = 0.05  # while the computer thinks
_REST_SECONDS = 0.5  # once a server's share of thinking is used up


class BackgroundJudge:
    """Works on a thread that lasts only while there is something new to judge, and gives way to all other work."""

    def __init__(self, match: Match) -> None:
        self.judge = Judge(match.game)
        self._match = match
        self._judged: tuple[Match, Performance] | None = None
        self._failure: Exception | None = None
        self._quiet_at = 0.0
        self._is_stopped = False
        self._thread: threading.Thread | None = None
        self._thread_lock = threading.Lock()

    @property
    def performance(self) -> Performance | None:
        """What has been judged of the latest match. Raises any failure of the thread, so that it is not lost."""
        if self._failure:
            raise self._failure
        if self._judged is None:
            return None
        match, performance = self._judged
        return performance if match is self._match else None

    def follow(self, match: Match) -> None:
        """Judges what is new in a match. On a server it waits for the end, as the member's opponent needs the time."""
        if thinking.allowance and not match.result:
            return
        self.give_way()
        with self._thread_lock:
            if match.game.options != self._match.game.options:  # its file now holds another game
                self.judge = Judge(match.game)
            self._match = match
            if self._thread is None:
                self._thread = threading.Thread(target=self._catch_up, name="judge", daemon=True)
                self._thread.start()

    def give_way(self) -> None:
        """Holds the work back for a moment, so that a key is answered at full speed."""
        self._quiet_at = time.monotonic() + QUIET_SECONDS

    def wait(self) -> None:
        """Returns once all that has been followed is judged."""
        thread = self._thread
        if thread:
            thread.join()

    def stop(self) -> None:
        """Ends the work, after the plan in hand."""
        self._is_stopped = True

    def _catch_up(self) -> None:
        while True:
            self._pause()
            match = self._match
            try:
                self._judge_until_outdated(match)
            except Exception as error:  # `performance` raises it where it can be reported
                self._failure = error
            with self._thread_lock:
                if self._match is match or self._is_stopped:
                    self._thread = None
                    return

    def _judge_until_outdated(self, match: Match) -> None:
        if self._is_stopped or not can_judge(match.game):
            return
        step = partial(next, self.judge.work(match, self._pause), None)
        while self._match is match and not self._is_stopped:
            self._pause()
            try:
                performance = thinking.think(step) if match.result else step()
            except MaproomError:
                time.sleep(_REST_SECONDS)
                continue
            if performance is None:
                return
            self._judged = (match, performance)

    def _pause(self) -> None:
        """Waits for the player and the computer to be still. Once the game is over, nothing is more urgent."""
        while not self._match.result and not self._is_stopped:
            if time.monotonic() >= self._quiet_at and not thinking.is_thinking():
                return
            time.sleep(_RECHECK_SECONDS)

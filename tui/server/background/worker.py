"""The loops of a club's background process. A lock lets only one process run them."""

import logging
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from filelock import FileLock

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.folder import ClubFolder
from maproom.tui.server.background.computer_moves import ComputerMoves
from maproom.tui.server.background.notice_sender import NoticeSender
from maproom.tui.server.limits import THINKING_BURST_SECONDS, THINKING_SHARE
from maproom.tui.session import thinking
from maproom.tui.session.allowance import Allowance

log = logging.getLogger(__name__)

_POLL_SECONDS = 1
_NICENESS = 10


def give_way_to_members() -> None:
    """Lowers this process's priority, and holds its thinking to the share that one connection has."""
    with suppress(OSError):  # it is lower already
        os.setpriority(os.PRIO_PROCESS, 0, _NICENESS)
    thinking.allowance = Allowance(THINKING_SHARE, THINKING_BURST_SECONDS)


class Worker:
    def __init__(self, club_folder: ClubFolder) -> None:
        self._club_folder = club_folder
        self._lock_path = club_folder.folder / ".background.lock"
        self._lock = FileLock(self._lock_path, thread_local=False)
        self._computer = ComputerMoves(club_folder)
        self._sender = NoticeSender(club_folder)

    def take_lock(self) -> bool:
        """Returns whether this is the club's one background process. If the lock's file has gone, it is made again."""
        if self._lock.is_locked and not self._lock_path.exists():
            self._lock.release()
        if not self._lock.is_locked and self._club_folder.folder.is_dir():
            with suppress(OSError):  # which includes its being held
                self._lock.acquire(blocking=False)
        return self._lock.is_locked

    def run_forever(self) -> None:
        """While another process has the lock, it stands by. Notices have their own thread, so no thought delays one."""
        threading.Thread(target=_repeat, args=(self._send_notices,), daemon=True).start()
        _repeat(self._move_for_computer)

    def run_once(self) -> None:
        """Does all that is due, unless another process is seeing to it."""
        if not self.take_lock():
            return
        try:
            while self._move_for_computer():
                pass
            while self._sender.send_due(int(time.time())):
                self._sender.wait_for_an_answer()
        finally:
            self._lock.release()

    def _move_for_computer(self) -> bool:
        return self.take_lock() and self._computer.serve_next_game(time.time())

    def _send_notices(self) -> bool:
        if self._lock.is_locked and self._sender.send_due(int(time.time())):
            self._sender.wait_for_an_answer(_POLL_SECONDS)
            return True
        return False


def _repeat(step: Callable[[], bool]) -> None:
    """Rests whenever `step` says that it found nothing to do. A failure is logged once, for as long as it lasts."""
    last_failure = ""
    while True:
        is_busy = False
        try:
            is_busy = step()
        except Exception as error:
            if repr(error) != last_failure:
                log.error("in the background: %s", error, exc_info=not isinstance(error, MaproomError))
            last_failure = repr(error)
        else:
            last_failure = ""
        if not is_busy:
            time.sleep(_POLL_SECONDS)

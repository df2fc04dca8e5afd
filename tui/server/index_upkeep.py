"""Keeps the club's index in step with the games' files, under the gateway and under sshd alike."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from maproom.core.engine.english import counted
from maproom.saves.club.database import DamagedDatabase
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.progress import Progress, unreported
from maproom.saves.storage.errors import SaveError
from maproom.tui.server.session import damaged_files

log = logging.getLogger(__name__)

SCAN_SECONDS = 15
_CHECK_SECONDS = 1


def update_index(club_folder: ClubFolder, progress: Progress = unreported) -> int:
    """Checks the database, and enters the games that it lacks. Returns how many. Raises SaveError if it can't."""
    try:
        club_folder.database.check()
    except DamagedDatabase as error:
        log.error("%s", error)
    return _scan(club_folder, progress)


def complete_index(club_folder: ClubFolder, progress: Progress) -> None:
    """Like `update_index`, but does nothing unless the database is new, or too damaged to open."""
    try:
        if club_folder.games.index.is_complete:
            return
    except DamagedDatabase as error:
        log.error("%s", error)
    _scan(club_folder, progress)


@contextmanager
def index_kept_up(club_folder: ClubFolder) -> Iterator[None]:
    """Scans in a thread of its own for the length of the block, so that no key or login waits for that."""
    stop = threading.Event()
    threading.Thread(target=_keep_up, args=(club_folder, stop), name="index", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _keep_up(club_folder: ClubFolder, stop: threading.Event) -> None:
    """A failure is logged once, for as long as it lasts."""
    last_failure = ""
    while not stop.wait(_CHECK_SECONDS):
        try:
            if take_turn_to_scan(club_folder, time.time()) or not club_folder.games.index.is_complete:
                _scan(club_folder, unreported)
            last_failure = ""
        except Exception as error:
            if str(error) != last_failure:
                log.error("the index is out of date: %s", error, exc_info=not isinstance(error, SaveError | OSError))
            last_failure = str(error)


def take_turn_to_scan(club_folder: ClubFolder, now: float) -> bool:
    """Returns whether a scan is due. A club's processes share a file's time, so many cost no more than one."""
    mark = club_folder.folder / ".scanned"
    with suppress(FileNotFoundError):
        if 0 <= now - mark.stat().st_mtime < SCAN_SECONDS:
            return False
    mark.touch()
    os.utime(mark, (int(now), int(now)))
    return True


def _scan(club_folder: ClubFolder, progress: Progress) -> int:
    index = club_folder.games.index
    was_complete = index.is_complete
    count = index.scan(progress)
    if count and not was_complete:
        log.warning("%s has been built from the files of %s", club_folder.database.path, counted(count, "game"))
    damaged_files.log_damaged_games(club_folder)
    return count

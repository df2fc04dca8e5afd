"""Gives the clocks back the time for which the server was down, so that nobody loses by it."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from maproom.core.club.clock import HOUR, Clock
from maproom.core.club.shared_game import SharedGame
from maproom.core.engine.errors import MaproomError
from maproom.saves.club.folder import ClubFolder

_LEAST_OUTAGE_FOR_DAYS = HOUR  # or every restart would rewrite every game that is played by turns


def mark_alive(club_folder: ClubFolder, now: int) -> None:
    """Notes that the server is running. It is a file's time, as a write to the database would wake every lobby."""
    path = _heartbeat(club_folder)
    with suppress(OSError):  # whatever is wrong with the folder is logged by those who need it more
        path.touch()
        os.utime(path, (now, now))


def has_been_alive(club_folder: ClubFolder) -> bool:
    """False for a club that has only ever been run under sshd."""
    return _heartbeat(club_folder).exists()


def give_back_time(club_folder: ClubFolder, now: int) -> None:
    """To be called as the server starts. Cut short and called again, it gives nothing twice."""
    with suppress(OSError):  # it has never run
        down_since = int(_heartbeat(club_folder).stat().st_mtime)
        for entry in club_folder.games.index.unfinished():
            if _is_owed_time(entry.summary.company.clock, down_since, now):
                with suppress(MaproomError):  # a damaged game is reported to whoever opens it
                    club_folder.games.file(entry.path).update(partial(_after_outage, down_since, now))
    mark_alive(club_folder, now)


def _is_owed_time(clock: Clock | None, down_since: int, now: int) -> bool:
    if clock is None or clock.after_outage(down_since, now) == clock:
        return False
    return clock.control.is_live or now - down_since >= _LEAST_OUTAGE_FOR_DAYS


def _after_outage(down_since: int, now: int, game: SharedGame) -> SharedGame:
    clock = game.participants.clock
    return game.with_participants(clock=clock.after_outage(down_since, now)) if clock else game


def _heartbeat(club_folder: ClubFolder) -> Path:
    return club_folder.folder / "heartbeat"

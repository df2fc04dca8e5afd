"""What the server does about a file that can't be opened: tells its owner, and decides who else may mend it."""

import logging
from functools import cache
from pathlib import Path

from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.storage.stored_file import UnopenableFile, restore_command
from maproom.tui.server.session.member import ClubUser

log = logging.getLogger(__name__)


def log_listed_faults(club_folder: ClubFolder) -> None:
    """Logs each game and tournament that the lobby lists as damaged."""
    log_damaged_games(club_folder)
    for entry in club_folder.library.tournaments():
        if entry.summary is None:
            log_fault(entry.path, entry.fault, has_backup=entry.backup() is not None)


def log_damaged_games(club_folder: ClubFolder) -> None:
    for game in club_folder.games.index.damaged():
        log_fault(game.path, game.fault, has_backup=game.backup is not None)


def log_unopenable(error: UnopenableFile) -> None:
    """Logs the error with the file's path, which a member's process leaves out of its messages."""
    log_fault(error.file.path, error.cause, has_backup=error.has_good_backup)


@cache  # so that a process logs each fault once, however often it lists the file
def log_fault(path: Path, cause: str, *, has_backup: bool) -> None:
    advice = f"To restore its backup: {restore_command(path)}" if has_backup else "It has no good backup"
    log.error("can't open %s: %s. %s", path, cause, advice)


def may_restore(user: ClubUser, error: UnopenableFile) -> bool:
    """An organiser may restore any backup, and a player that of their own game."""
    if user.is_organiser:
        return True
    if not isinstance(error.file, SharedGameFile) or not error.has_good_backup:
        return False
    summary = error.file.backup_summary()
    return summary is not None and summary.company.side_of(user.login) is not None

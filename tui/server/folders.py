"""Keeps the club's folders in being while the server runs."""

from maproom.saves.club.folder import ClubFolder
from maproom.tui.server.server_log import log


def restore_folders(club_folder: ClubFolder) -> None:
    """Makes again whichever of the club's folders have gone, and logs it. Raises SaveError if it can't."""
    for folder in club_folder.prepare():
        log.warning("%s had gone, and has been made again, empty", folder)

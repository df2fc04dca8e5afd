"""Keeps a running server's folder fit for use, whatever is deleted from it."""

import logging
import time

from maproom.saves.club import outage
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.presence import who_is_on
from maproom.saves.storage.errors import SaveError
from maproom.tui.server import keys
from maproom.tui.server.folders import restore_folders

import asyncssh  # isort: skip  (after `keys`, which quiets its import)

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, club_folder: ClubFolder, host_key: asyncssh.SSHKey) -> None:
        self._club_folder = club_folder
        self.host_key = host_key
        self._last_failure = ""

    def run(self) -> None:
        """Puts back what has gone, and clears away what is stale. A failure is logged once, for as long as it lasts."""
        try:
            restore_folders(self._club_folder)
            outage.mark_alive(self._club_folder, int(time.time()))
            self._restore_host_key()
            who_is_on(self._club_folder.online)  # it deletes the files of dropped connections as it looks
            self._club_folder.log.open("a").close()  # logging would hide a failure to open it
        except (SaveError, OSError) as error:
            if str(error) != self._last_failure:
                log.error("%s", error)
            self._last_failure = str(error)
        else:
            self._last_failure = ""

    def _restore_host_key(self) -> None:
        """Or the next start would make a new one, and every member be warned of an impostor."""
        path = self._club_folder.host_key
        if not path.exists():
            keys.host_key(path, if_missing=self.host_key)
            log.warning("%s had gone, and has been written again", path)

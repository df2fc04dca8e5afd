"""Keeps the club's background process running for as long as the server does."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from multiprocessing.process import BaseProcess
from pathlib import Path

from maproom.saves.club.folder import ClubFolder
from maproom.tui.server.background.worker import Worker, give_way_to_members
from maproom.tui.server.gateway import fork_server
from maproom.tui.server.server_log import keep_log

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_STARTS = 10


class BackgroundProcess:
    """Make it before the environment is restricted: a service may need the owner's proxy or certificates."""

    def __init__(self, club_folder: ClubFolder) -> None:
        self._folder = club_folder.folder
        self._environment = dict(os.environ)
        self._process: BaseProcess | None = None
        self._started_through: str | None = None
        self._next_start = time.monotonic()

    def keep_running(self) -> None:
        if self._process and self._started_through != fork_server.present_socket():
            self._process.terminate()  # or it would keep a retired fork server alive
            self._process = None
        if self._process and not self._process.is_alive():
            log.warning("the background process ended with status %s, and will start again", self._process.exitcode)
            self._process.close()  # which ends it, if it was only the fork server that died
            self._process = None
        if self._process or time.monotonic() < self._next_start:
            return
        self._next_start = time.monotonic() + _SECONDS_BETWEEN_STARTS
        try:
            self._process = fork_server.start_process(_run, self._folder, self._environment)
            self._started_through = fork_server.present_socket()
        except (OSError, EOFError) as error:
            log.error("can't start the background process: %s", error)


def _run(folder: Path, owners_environment: dict[str, str]) -> None:
    """The main function of the background process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to answer
    for name, value in owners_environment.items():
        os.environ.setdefault(name, value)
    give_way_to_members()
    threading.Thread(target=_end_with_server, daemon=True).start()
    club_folder = ClubFolder(folder)
    keep_log(club_folder, logging.StreamHandler())
    Worker(club_folder).run_forever()


def _end_with_server() -> None:
    """However the server ends. Nothing needs tidying, as every write is made whole or not at all."""
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)

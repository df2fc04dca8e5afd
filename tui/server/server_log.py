"""The server's log, which the gateway and each member's process write to."""

import logging
from contextlib import suppress
from logging.handlers import WatchedFileHandler

from maproom.core.engine.user_text import printable
from maproom.saves.club.folder import ClubFolder

log = logging.getLogger("maproom")
"""The parent of every module's logger."""


class _LogFile(WatchedFileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # it can't be reopened while its folder is missing, and that must stop nothing else
            super().emit(record)


class _LogFormatter(logging.Formatter):
    """Keeps a visitor's text from driving the owner's terminal, or from passing for an entry of its own."""

    def format(self, record: logging.LogRecord) -> str:
        lines = super().format(record).split("\n")
        return "\n    ".join(printable(line) for line in lines)


def keep_log(club_folder: ClubFolder, *other_handlers: logging.Handler) -> None:
    """Sends this process's log to the club's log file and any other handlers, in place of any before."""
    for handler in list(log.handlers):
        log.removeHandler(handler)
    file_handler = _LogFile(club_folder.log, encoding="utf-8", errors="backslashreplace", delay=True)
    for handler in (file_handler, *other_handlers):
        handler.setFormatter(_LogFormatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
    logging.raiseExceptions = False  # a full disk must not put a traceback on anyone's screen

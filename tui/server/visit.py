"""One member's visit, in this process's terminal: under Maproom's own gateway, or under sshd."""

import logging
import os
import sys
from contextlib import suppress
from logging.handlers import WatchedFileHandler

from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.presence import present
from maproom.saves.storage.save_file import SaveError
from maproom.tui.server.guest import Guest
from maproom.tui.server.limits import THINK_BURST, THINK_RATE
from maproom.tui.session import thinking
from maproom.tui.session.allowance import Allowance
from maproom.tui.terminal import run, terminal_look

log = logging.getLogger("maproom.server")


def keep_log(club_folder: ClubFolder, *also: logging.Handler) -> None:
    for handler in (WatchedFileHandler(club_folder.log, encoding="utf-8", errors="backslashreplace"), *also):
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
    logging.raiseExceptions = False  # a full disk must not put a traceback on anyone's screen


def visit(guest: Guest) -> int:
    """The exit status. Whatever goes wrong, the member sees one line, and the details go to the log."""
    # Textual draws on the standard error that Python started with. Anything else written there is dropped.
    screen = os.fdopen(1, "w", encoding="utf-8", errors="replace", closefd=False)
    sys.__stderr__ = sys.__stdout__ = sys.stdout = screen  # type: ignore[misc]
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    SaveError.hides_paths = True
    thinking.allowance = Allowance(THINK_RATE, THINK_BURST)
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "UTF-8")
    try:
        from maproom.tui.server.app import ClubApp
        from maproom.tui.server.member import ClubUser

        club_folder = ClubFolder(guest.folder)
        keep_log(club_folder)
        with present(club_folder.online, guest.name):
            user = ClubUser(club_folder, guest.name, terminal_look(ascii_only="utf" not in locale.lower()))
            app = run(lambda: ClubApp(user, guest.idle_minutes), mouse=False)
        goodbye, status = app.goodbye, 0
    except Exception:
        log.exception("%s's screen crashed", guest.name)
        goodbye, status = "Something went wrong, and the server's owner has the details. Your moves are saved.", 1
    with suppress(OSError):
        print(f"Maproom: {goodbye}", end="\r\n", file=screen, flush=True)
    return status

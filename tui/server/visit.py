"""Runs one member's visit, on the full screen or in lines: under Maproom's own gateway, or under sshd."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.presence import Presence
from maproom.saves.storage.errors import SaveError
from maproom.tui.render import terminal_kind
from maproom.tui.server.folders import restore_folders
from maproom.tui.server.guest import Guest
from maproom.tui.server.limits import THINKING_BURST_SECONDS, THINKING_SHARE
from maproom.tui.server.server_log import keep_log, log
from maproom.tui.session import thinking
from maproom.tui.session.allowance import Allowance
from maproom.tui.terminal import has_screen, run_in_terminal, terminal_capabilities

if TYPE_CHECKING:
    from maproom.tui.server.screens.app import ClubApp
    from maproom.tui.server.session.member import ClubUser

_STDOUT = 1
_STDERR = 2


def visit(guest: Guest) -> int:
    """Runs the app until the member leaves, and returns the exit status.

    Whatever goes wrong, the member sees one line, and the details go to the log.
    """
    screen = _redirect_output()
    SaveError.hides_paths = True
    thinking.allowance = Allowance(THINKING_SHARE, THINKING_BURST_SECONDS)
    try:
        goodbye = _run_app(guest)
        status = 0
    except SaveError as error:
        log.exception("%s's screen has stopped: %s", guest.name, error.cause)
        goodbye = f"The server can't use its files: {error.cause}. Tell its owner."
        status = 1
    except Exception:
        log.exception("%s's screen crashed", guest.name)
        goodbye = "Something went wrong, and the server's owner has the details. Your moves are saved."
        status = 1
    with suppress(OSError):
        print(f"Maproom: {goodbye}", end="\r\n" if screen.isatty() else "\n", file=screen, flush=True)
    return status


def _redirect_output() -> TextIO:
    """Returns the member's screen. Textual draws on `sys.__stderr__`; all other standard error is dropped."""
    screen = os.fdopen(_STDOUT, "w", encoding="utf-8", errors="replace", closefd=False)
    sys.__stderr__ = sys.__stdout__ = sys.stdout = screen  # type: ignore[misc]
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STDERR)
    return screen


def _run_app(guest: Guest) -> str:
    """Returns the app's goodbye."""
    club_folder = ClubFolder(guest.folder)
    keep_log(club_folder)
    # Imported late, here and below: they are slow, and Textual must wait until the environment has been made safe.
    from maproom.tui.server.session.member import ClubUser

    restore_folders(club_folder)
    if guest.key:
        with suppress(SaveError):  # it is only a help in telling keys apart
            club_folder.key_uses.record(guest.name, guest.key, int(time.time()))
    with Presence(club_folder.online, guest.name) as presence:

        def restore_files() -> None:
            with suppress(SaveError):  # the member plays on, and is told if a move can't be saved
                restore_folders(club_folder)
                presence.renew()

        ascii_only = terminal_kind.has_few_characters() or not _locale_has_unicode()
        user = ClubUser(club_folder, guest.name, terminal_capabilities(ascii_only=ascii_only), guest.key)
        if guest.has_just_joined:
            user.way_back = club_folder.address.line_for(guest.name)
        return _run_screens_and_lines(user, guest.idle_minutes, restore_files)


def _run_screens_and_lines(user: "ClubUser", idle_minutes: float, upkeep: Callable[[], None]) -> str:
    """Goes between the full screen and line mode as the member asks, and returns the goodbye."""
    from maproom.tui.server.linemode import conversation
    from maproom.tui.server.linemode.member_io import VisitEnded

    try:
        while True:
            if user.settings.line_mode or not has_screen():
                conversation.run_lobby(user, idle_minutes, upkeep, has_screen=has_screen())
            app = _run_screens(user, idle_minutes, upkeep)
            if app.game_in_lines:
                conversation.run_game(user, idle_minutes, upkeep, app.game_in_lines)
            elif not user.settings.line_mode:
                return app.goodbye
    except VisitEnded as ending:
        return str(ending)


def _run_screens(user: "ClubUser", idle_minutes: float, upkeep: Callable[[], None]) -> "ClubApp":
    from maproom.tui.server.screens.app import ClubApp

    return run_in_terminal(lambda: ClubApp(user, idle_minutes, upkeep=upkeep), mouse=False)


def _locale_has_unicode() -> bool:
    """A client that sends no locale is taken to have it."""
    for name in ("LC_ALL", "LC_CTYPE", "LANG"):
        locale = os.environ.get(name)
        if locale:
            return "utf" in locale.lower()
    return True

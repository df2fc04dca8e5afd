"""Holds a member's conversation in lines on this process's input and output."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from maproom.tui.server.linemode.keyboard import Keyboard
from maproom.tui.server.linemode.lobby import LineLobby
from maproom.tui.server.linemode.member_io import MemberIO
from maproom.tui.server.linemode.shared_game import play_games
from maproom.tui.server.linemode.words import explaining_refusals
from maproom.tui.server.session.member import ClubUser


def run_lobby(user: ClubUser, idle_minutes: float, upkeep: Callable[[], None], *, has_screen: bool) -> None:
    """Returns if the member asks for the full screen, and otherwise raises VisitEnded."""
    with _conversation(user, idle_minutes, upkeep) as io:
        LineLobby(user, io, has_screen=has_screen).run()


def run_game(user: ClubUser, idle_minutes: float, upkeep: Callable[[], None], path: Path) -> None:
    """Plays one game in lines, for a member who otherwise has the full screen. It may raise VisitEnded."""
    with _conversation(user, idle_minutes, upkeep) as io, explaining_refusals(io):
        play_games(user, path, io)


@contextmanager
def _conversation(user: ClubUser, idle_minutes: float, upkeep: Callable[[], None]) -> Iterator[MemberIO]:
    """Leaves the terminal as it found it, with the cursor on a line of its own."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # an app that has ended may have left its own handler
    keyboard = Keyboard(sys.stdin, sys.stdout)
    io = MemberIO(user, keyboard, sys.stdout, idle_minutes, upkeep)
    with keyboard.taking_each_key():
        try:
            yield io
        finally:
            io.end_prompt()

"""Runs the app in this process's terminal."""

import os
import select
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.library import Library, default_home
from maproom.tui.session.thinking import collect_garbage_rarely

if TYPE_CHECKING:
    from maproom.tui.app import MaproomApp, Opening
    from maproom.tui.render.look import Look

AppT = TypeVar("AppT", bound="MaproomApp")


def has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def ascii_only(args: Namespace) -> bool:
    """By the flag, or because the terminal has no more."""
    return "ascii" in args or not (sys.stdout.encoding or "").lower().startswith("utf")


def prints_ascii(args: Namespace) -> bool:
    """For a command without the app, which reads the settings itself."""
    try:
        return ascii_only(args) or Library(default_home()).settings.read().ascii
    except MaproomError as error:
        print(f"maproom: {error}. The usual settings apply", file=sys.stderr)
        return False


def terminal_look(*, ascii_only: bool) -> "Look":
    """The most that this terminal can show."""
    from maproom.tui.render.look import Look

    return Look(colour="NO_COLOR" not in os.environ, ascii=ascii_only)


def run_app(library: Library, opening: "Opening | None", *, ascii_only: bool) -> None:
    def make() -> "MaproomApp":
        from maproom.tui.app import MaproomApp
        from maproom.tui.screens.user import User

        return MaproomApp(User(library, terminal_look(ascii_only=ascii_only)), opening)

    run(make)


def run(make: Callable[[], AppT], *, mouse: bool = True) -> AppT:
    """`make` imports the app, which must wait until the settings here are made."""
    collect_garbage_rarely()
    # Textual reads this as it is imported. Over SSH a terminal seldom says how many colours it has.
    os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "256")
    if hasattr(select, "poll"):
        threading.Thread(target=_exit_on_hang_up, daemon=True).start()
    app = make()
    # Leaves through the app, which puts the terminal back as it was.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=app.call_from_thread, args=[app.exit]).start())
    app.run(mouse=mouse)
    if app.failure:
        raise app.failure
    return app


def _exit_on_hang_up() -> None:
    """Textual spins if its terminal closes without a SIGHUP. Every move is on disk, so just go."""
    poll = select.poll()
    poll.register(sys.stdin.fileno(), select.POLLHUP)
    if any(event & (select.POLLHUP | select.POLLERR) for _, event in poll.poll()):
        os._exit(1)

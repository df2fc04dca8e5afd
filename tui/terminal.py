"""Runs the app in this process's terminal.

Textual reads its settings from the environment as it is imported. So nothing that imports it, as the app and the
screens do, may be imported before `run` has made them.
"""

import os
import select
import signal
import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from maproom.saves.storage.library import Library
from maproom.tui.render import terminal_kind
from maproom.tui.session.garbage import collect_garbage_rarely
from maproom.tui.widgets.textual_import import import_textual

if TYPE_CHECKING:
    from maproom.tui.app import MaproomApp, Opening
    from maproom.tui.render.display_options import DisplayOptions

AppT = TypeVar("AppT", bound="MaproomApp")


def has_screen() -> bool:
    """Whether the input and the output are a terminal that can show the app."""
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def terminal_capabilities(*, ascii_only: bool) -> "DisplayOptions":
    """The most that this terminal can show."""
    # Imported here to keep line mode's start-up quick.
    from maproom.tui.render.display_options import DisplayOptions

    colours = terminal_kind.colours()
    return DisplayOptions(colour=colours == "full", basic_colours=colours == "basic", ascii=ascii_only)


def run_app(library: Library, opening: "Opening | None", *, ascii_only: bool) -> None:
    """Runs the app for the player at this keyboard. `opening` shows the first screen; by default that is home."""

    def make_app() -> "MaproomApp":
        # Imported here, once Textual's settings are made.
        from maproom.tui.app import MaproomApp
        from maproom.tui.screens.user import User

        user = User(library, terminal_capabilities(ascii_only=ascii_only))
        return MaproomApp(user, opening)

    run_in_terminal(make_app)


def run_in_terminal(make_app: Callable[[], AppT], *, mouse: bool = True) -> AppT:
    """Sets the process up, makes an app and runs it. Returns the app once it exits, or raises what crashed it."""
    collect_garbage_rarely()
    os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "256")  # over SSH, a terminal seldom says how many colours it has
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # an empty one asks for nothing, but Textual would obey it
    sys.__stderr__ = sys.stdout  # type: ignore[assignment, misc]  # Textual draws on it, and it may be a log
    threading.Thread(target=_exit_on_hang_up, daemon=True).start()
    import_textual()
    app = make_app()
    _exit_on_sigterm(app)
    app.run(mouse=mouse)
    if app.failure:
        raise app.failure
    return app


def _exit_on_sigterm(app: "MaproomApp") -> None:
    """Makes SIGTERM leave through the app, which puts the terminal back as it was."""

    def ask_app_to_exit(*_: object) -> None:
        # A handler runs on the app's own thread, where `call_from_thread` may not be used.
        threading.Thread(target=app.call_from_thread, args=[app.exit]).start()

    signal.signal(signal.SIGTERM, ask_app_to_exit)


def _exit_on_hang_up() -> None:
    """Waits for the terminal to close, and ends the process at once. Every move is already on disk.

    Textual would spin if its terminal closed without a SIGHUP.
    """
    if sys.platform == "win32" or not hasattr(select, "poll"):  # some builds for macOS have none
        return
    poll = select.poll()
    poll.register(sys.stdin.fileno(), select.POLLHUP)
    for _, events in poll.poll():
        if events & (select.POLLHUP | select.POLLERR):
            os._exit(1)

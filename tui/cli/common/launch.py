"""Opens a game, or the home screen, in the app or in line mode."""

import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from maproom.saves.storage.library import Library
from maproom.tui.cli.common import flags
from maproom.tui.cli.common.output import needs_ascii, prefers_ascii
from maproom.tui.session.saved import SavedSession
from maproom.tui.terminal import has_screen, run_app

if TYPE_CHECKING:
    from maproom.tui.screens.navigation import Navigator


def launch(args: Namespace, library: Library, session: SavedSession | None = None) -> None:
    """Plays the session, or with none starts at home. It uses line mode for `--plain`, or if there is no screen."""
    if uses_screen(args):
        opening = partial(_open_game, session=session) if session else None
        run_app(library, opening, ascii_only=needs_ascii(args))
    else:
        _run_line_mode(args, library, session)


def uses_screen(args: Namespace) -> bool:
    return has_screen() and not flags.has_plain(args)


async def _open_game(navigator: "Navigator", session: SavedSession) -> None:
    # Imported here, since `run_app` must set Textual up before it is imported.
    from maproom.tui.screens import navigation

    await navigator.go(navigation.Play(session))


def _run_line_mode(args: Namespace, library: Library, session: SavedSession | None) -> None:
    # Imported here to keep the app's start-up quick.
    from maproom.tui.linemode.game import LineGame
    from maproom.tui.linemode.home import HomeMenu
    from maproom.tui.linemode.line_io import LineIO

    io = LineIO(sys.stdin, sys.stdout, ascii_only=prefers_ascii(args))
    with suppress(EOFError):
        if session is None:
            session = HomeMenu(library, io).choose_game()
        while session is not None:
            next_match = LineGame(session, library, io).run()
            session = SavedSession.start(library, next_match) if next_match else None

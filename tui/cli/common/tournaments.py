"""What the organiser's commands share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.library import Library
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.cli.common import flags
from maproom.tui.terminal import has_screen


def add_file_argument(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="an event's file; by default the latest")


def named_or_latest(name: str | None, library: Library) -> TournamentFile:
    """The tournament's file at that path or, with no name, the library's latest. Raises if the library has none."""
    if name:
        return TournamentFile(Path(name))
    latest = next(iter(library.tournaments()), None)
    if latest is None:
        raise MaproomError("there is no event yet: start one with maproom organise")
    return TournamentFile(latest.path)


def require_screen(args: Namespace) -> None:
    """Raises unless the app can run here, since the console and the wall have no line mode."""
    if not has_screen() or flags.has_plain(args):
        raise MaproomError("this needs a terminal with a screen; maproom print writes an event out as files")

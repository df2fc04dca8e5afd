"""`maproom wall`: shows a tournament to the room, as it goes on."""

from argparse import ArgumentParser, Namespace
from functools import partial
from typing import TYPE_CHECKING

from maproom.saves.storage.library import Library, default_home
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.cli.common import flags, tournaments
from maproom.tui.cli.common.output import needs_ascii
from maproom.tui.terminal import run_app

if TYPE_CHECKING:
    from maproom.tui.screens.navigation import Navigator


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_ascii(parser)
    tournaments.add_file_argument(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    library = Library(default_home())
    file = tournaments.named_or_latest(args.file, library)
    file.read()  # so that a bad file is one line of error, before the screen opens
    tournaments.require_screen(args)
    run_app(library, partial(_open_wall, file=file), ascii_only=needs_ascii(args))


async def _open_wall(navigator: "Navigator", file: TournamentFile) -> None:
    # Imported here, since `run_app` must set Textual up before it is imported.
    from maproom.tui.organiser.open_tournament import OpenTournament
    from maproom.tui.organiser.wall import Wall

    await navigator.show(Wall(OpenTournament(navigator, file)))

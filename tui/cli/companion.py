"""`maproom companion`: keeps the records of a boxed game that is on a real table."""

from argparse import ArgumentParser, Namespace

from maproom.saves.storage.library import Library, default_home
from maproom.tui.cli.common import flags
from maproom.tui.cli.common.launch import launch
from maproom.tui.session.new_match import new_companion
from maproom.tui.session.saved import SavedSession


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_ascii(parser)
    flags.add_plain(parser)
    parser.add_argument("--new", action="store_true", help="start afresh, rather than go on with the last")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    library = Library(default_home())
    fresh_match = new_companion()
    unfinished = None if args.new else library.unfinished(fresh_match.game.scenario.name)
    if unfinished:
        match, file = library.open(unfinished.path)
        session = SavedSession(match, file)
    else:
        session = SavedSession.start(library, fresh_match)
    launch(args, library, session)

"""`maproom print`: writes a tournament's sheets as files, and lists them."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from maproom.core.engine.user_text import printable
from maproom.saves.printouts import write_all
from maproom.saves.storage.library import Library, default_home
from maproom.tui.cli.common import tournaments


def add_arguments(parser: ArgumentParser) -> None:
    tournaments.add_file_argument(parser)
    parser.add_argument("--to", metavar="FOLDER", help="by default, one beside the event's file")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    file = tournaments.named_or_latest(args.file, Library(default_home()))
    tournament = file.read()
    folder = Path(args.to) if args.to else file.print_folder
    for path in write_all(tournament, folder):
        print(printable(str(path)))

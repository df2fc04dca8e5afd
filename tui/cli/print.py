"""`maproom print`: writes a tournament's sheets as files, and lists them."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from maproom.core.engine.user_text import printable
from maproom.saves.printouts import print_event
from maproom.saves.storage.library import Library, default_home
from maproom.tui.cli.common import tournaments


def add_arguments(parser: ArgumentParser) -> None:
    tournaments.add_file_argument(parser)
    parser.add_argument(
        "--to", metavar="FOLDER", help="for the sheets that can be published; by default, one beside the event's file"
    )
    parser.add_argument(
        "--private-to", metavar="FOLDER", help="for orders and private links; by default, FOLDER-private beside it"
    )
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    file = tournaments.named_or_latest(args.file, Library(default_home()))
    folder = Path(args.to) if args.to else None
    private_folder = Path(args.private_to) if args.private_to else None
    printed = print_event(file, folder, private_folder)
    _list_files("For the notice board and the tables. These can be published:", printed.public)
    secret = printed.private
    if not sys.stdout.isatty() and not private_folder:
        # A script from before there were links may upload all that is listed. It knows only of the orders.
        secret = [path for path in secret if path.match("orders-*.html")]
    _list_files("\nSecret: orders and private links. Don't publish these:", secret)


def _list_files(heading: str, paths: list[Path]) -> None:
    if sys.stdout.isatty():  # a script gets nothing but paths
        print(heading)
    for path in paths:
        print(printable(str(path)))

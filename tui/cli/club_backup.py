"""`maproom club backup`: writes the whole club to one file, whether or not the server is running."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from maproom.core.engine.user_text import printable
from maproom.saves.club.backup.making import make_backup
from maproom.saves.club.folder import ClubFolder
from maproom.tui.cli.common.progress import show_progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="such as club.zip; an earlier backup is replaced")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    manifest = make_backup(ClubFolder(), args.file, show_progress)
    print(f"Backed up the club, with {manifest.contents}, to {printable(str(args.file))}")
    print("It holds the host key and every game's secrets, so only you can read it.")

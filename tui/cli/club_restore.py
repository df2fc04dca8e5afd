"""`maproom club restore`: puts a backup in the place of the club, whether or not the server is running."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable
from maproom.saves.club.backup.restoring import restore_club
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import readmitted
from maproom.tui.cli.common.progress import show_progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="made by maproom club backup")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    manifest, replaced, damaged_games = restore_club(ClubFolder(), args.file, show_progress)
    print(f"Restored the club as it was on {manifest.made.astimezone():%Y-%m-%d at %H:%M}, with {manifest.contents}.")
    if replaced:
        print(f"What it replaced is kept in {printable(str(replaced))}")
        print("Anyone who was connected is told to connect again.")
        _warn_of_readmitted(replaced)
    for game in damaged_games:
        print(f"{printable(str(game.path))} won't open: {game.fault}", file=sys.stderr)


def _warn_of_readmitted(replaced: Path) -> None:
    with suppress(MaproomError):  # a damaged list of members may be the reason for the restore
        for name in readmitted(ClubFolder(replaced).members.current(), ClubFolder().members.current()):
            warning = f"{name} can log in again in a way that was removed after the backup: see maproom member list"
            print(printable(warning), file=sys.stderr)

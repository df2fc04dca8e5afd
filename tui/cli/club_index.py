"""`maproom club index`: brings the club's database up to date with the games' files."""

import logging
from argparse import ArgumentParser, Namespace

from maproom.core.engine.english import counted
from maproom.tui.cli.common.club import prepare_club_folder
from maproom.tui.cli.common.progress import show_progress
from maproom.tui.server.index_upkeep import update_index
from maproom.tui.server.server_log import keep_log


def add_arguments(parser: ArgumentParser) -> None:
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    club_folder = prepare_club_folder()
    keep_log(club_folder, logging.StreamHandler())
    count = update_index(club_folder, show_progress)
    print(f"The index is up to date: {counted(count, 'game')} had changed.")

"""`maproom club background`: does for a club under sshd what `serve` does with nobody connected."""

import logging
from argparse import ArgumentParser, Namespace

from maproom.saves.club.progress import unreported
from maproom.tui.cli.common.club import prepare_club_folder
from maproom.tui.server.server_log import keep_log


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--once", action="store_true", help="do what is due and stop, as for cron")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    # Imported here, so that the club's other jobs needn't load a session.
    from maproom.tui.server.background.worker import Worker, give_way_to_members
    from maproom.tui.server.index_upkeep import complete_index, index_kept_up

    club_folder = prepare_club_folder()
    keep_log(club_folder, logging.StreamHandler())
    give_way_to_members()
    complete_index(club_folder, unreported)
    worker = Worker(club_folder)
    if args.once:
        worker.run_once()
        return
    if worker.take_lock():
        print("Sending notices and moving for the computer, until Ctrl+C", flush=True)
    else:
        print("Another process is sending notices and moving for the computer. This one stands by", flush=True)
    with index_kept_up(club_folder):
        worker.run_forever()

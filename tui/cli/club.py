"""`maproom club`: the owner's jobs on the club server's folder."""

from argparse import ArgumentParser
from importlib import import_module

JOBS = {
    "backup": "write the whole club to one file, even while the server runs",
    "restore": "put a backup in the place of the club, even while the server runs",
    "address": "show or set the address that invitations and notices give",
    "index": "check the database, and bring it up to date with the games' files",
    "notices": "set up mail, ntfy, Discord or the like, to tell members that it is their move",
    "background": "send notices and move for the computer, where maproom serve isn't running",
}
"""Each job's name, and its line in `--help`. Its module is `club_NAME`, whose `add_arguments` sets its `run`."""


def add_arguments(parser: ArgumentParser) -> None:
    jobs = parser.add_subparsers(metavar="JOB", required=True)
    for name, help_line in JOBS.items():
        import_module(f"maproom.tui.cli.club_{name}").add_arguments(jobs.add_parser(name, help=help_line))

"""`maproom club index`: brings the club's database up to date with the games' files."""

from argparse import ArgumentParser, Namespace

from maproom.tui.cli.common.club import prepare_club_folder


def add_arguments(parser: ArgumentParser) -> None:
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    prepare_club_folder().games.index.scan()
    print("The index agrees with the games' files.")

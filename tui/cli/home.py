"""`maproom` with no command: the home screen."""

from argparse import ArgumentParser, Namespace

from maproom.tui.cli.common import flags


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_ascii(parser)
    flags.add_plain(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    # Imported here to keep start-up quick: every command line loads this module.
    from maproom.saves.storage.library import Library, default_home
    from maproom.tui.cli.common.launch import launch

    launch(args, Library(default_home()))

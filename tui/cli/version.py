"""`maproom --version`."""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--version", action="store_true", help="show the version")


def run(args: Namespace) -> None:
    # Imported here to keep start-up quick: every command line loads this module.
    from importlib.metadata import version

    print(f"maproom {version('maproom')}")

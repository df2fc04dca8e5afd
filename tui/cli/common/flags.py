"""The flags that several commands share."""

from argparse import SUPPRESS, ArgumentParser, Namespace

# --ascii and --plain may stand before the command or after it. They have no default, since the command's default
# would overwrite a flag that came before it.


def add_ascii(parser: ArgumentParser) -> None:
    parser.add_argument("--ascii", action="store_true", default=SUPPRESS, help="draw with ASCII characters only")


def has_ascii(args: Namespace) -> bool:
    return "ascii" in args


def add_plain(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--plain", action="store_true", default=SUPPRESS, help="line by line, for screen readers and slow links"
    )


def has_plain(args: Namespace) -> bool:
    return "plain" in args


def add_json(parser: ArgumentParser, shape: str = "an object") -> None:
    parser.add_argument("--json", action="store_true", help=f"as {shape}")


def add_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--option", action="append", default=[], metavar="NAME=VALUE", help="set one of the scenario's options"
    )

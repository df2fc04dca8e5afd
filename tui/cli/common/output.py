"""How the commands write their output: in Unicode, in ASCII or as JSON."""

import io
import sys
from argparse import Namespace

import msgspec

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable_lines
from maproom.saves.storage.library import Library, default_home
from maproom.tui.cli.common import flags
from maproom.tui.render import terminal_kind


def needs_ascii(args: Namespace) -> bool:
    """Whether `--ascii` was given, or the output can't carry Unicode."""
    if sys.stdout.isatty() and (terminal_kind.has_ascii_locale() or terminal_kind.has_few_characters()):
        return True
    encoding = sys.stdout.encoding or ""
    return flags.has_ascii(args) or not encoding.lower().startswith("utf")


def prefers_ascii(args: Namespace) -> bool:
    """Whether ASCII is needed, or the player's settings ask for it. Warns if the settings can't be read.

    It is for commands that don't open the app, which reads the settings itself.
    """
    if needs_ascii(args):
        return True
    try:
        return Library(default_home()).settings.read().ascii
    except MaproomError as error:
        print(f"maproom: {printable_lines(str(error))}\nThe usual settings apply", file=sys.stderr)
        return False


def print_json(data: object) -> None:
    """Writes one line of JSON, which is UTF-8 whatever the output's own encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    print(msgspec.json.encode(data).decode())

"""What a terminal can show, going by its environment. Line mode imports this, so it must load quickly."""

import os
import re
import sys
from typing import Literal

Colours = Literal["none", "basic", "full"]
"""Basic is 8 or 16 colours, and full is 256."""

# By name, since a server has no description of its clients' terminals.
_WITHOUT_COLOUR = re.compile(r"dumb|vt\d+.*|.*-(m|mono)")
_WITH_BASIC_COLOURS = re.compile(r"linux|ansi|cons25|cygwin|putty|rxvt|screen|xterm|.*-(8|16)?color")
_WITH_FEW_CHARACTERS = re.compile(r"linux.*|ansi|cons25|vt\d+.*")

_ASCII_LOCALES = ("C", "POSIX")
_PYTHONS_OWN_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")


def _name() -> str:
    """The kind of terminal that the output goes to; empty if it goes to none."""
    return os.environ.get("TERM", "") if sys.stdout.isatty() else ""


def colours() -> Colours:
    name = _name()
    if os.environ.get("NO_COLOR") or _WITHOUT_COLOUR.fullmatch(name):
        return "none"
    if _WITH_BASIC_COLOURS.fullmatch(name) and not os.environ.get("COLORTERM"):
        return "basic"
    return "full"


def has_few_characters() -> bool:
    """Whether it is a console whose font lacks the symbols of the maps, whatever its encoding."""
    return bool(_WITH_FEW_CHARACTERS.fullmatch(_name()))


def has_ascii_locale() -> bool:
    """Whether the C locale was asked for. Python writes UTF-8 there, so the output's encoding doesn't tell."""
    character_type = os.environ.get("LC_CTYPE")
    if sys.flags.utf8_mode and character_type in _PYTHONS_OWN_LOCALES:
        character_type = None  # Python set it, in place of the C locale
    return (os.environ.get("LC_ALL") or character_type or os.environ.get("LANG")) in _ASCII_LOCALES

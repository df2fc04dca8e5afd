"""Finds one of a row's options by what is typed."""

import string
from collections.abc import Mapping
from typing import NamedTuple

from maproom.core.engine.user_text import folded
from maproom.tui.session.new_match import random_number

RANDOM_KEY = "r"


class Found(NamedTuple):
    letters: str
    """What the next key adds to."""
    value: str


def find_option(options: Mapping[str, str], present: str, letters: str, typed: str) -> Found:
    """Adds what was `typed` to the `letters` before it, and finds the option that starts so.

    Where none does, the same letter again goes on to the next option that starts with it, a space goes on to the very
    next, and a second letter starts afresh. Anything else changes nothing, so that a slip picks no stranger.
    """
    values = list(options)
    place = values.index(present)
    from_present = values[place:] + values[:place]
    from_next = [*from_present[1:], present]

    def starting_with(text: str, order: list[str]) -> list[str]:
        return [value for value in order if any(name.startswith(_key(text)) for name in _names(options[value]))]

    if letters or len(typed) > 1:
        text = letters + typed
        found = starting_with(text, from_present)
        exact = [value for value in found if _key(text) in _names(options[value])]
        if found:
            return Found(text, (exact or found)[0])
    if typed == " ":
        return Found("", from_next[0])
    if len(letters) > 1:
        return Found(letters + typed, present)
    found = starting_with(typed, from_next)
    if not found:
        return Found(letters + typed, present)
    return Found(typed, found[0])


def find_number(most: int, present: str, digits: str, typed: str) -> Found:
    """Adds what was `typed` to the `digits` before it. A digit that would make too large a number starts another."""
    for key in typed.lower():
        if key == RANDOM_KEY:
            digits = ""
            present = str(random_number(most))
        elif key in string.digits and int(key) <= most:
            number = int(digits + key)
            digits = str(number) if number <= most else key
            present = digits
    return Found(digits, present)


def _key(text: str) -> str:
    """Keeps a last space, which tells "Ann " from "Anna"."""
    if text.endswith(" "):
        return f"{folded(text).rstrip()} "
    return folded(text)


def _names(label: str) -> tuple[str, str]:
    name = folded(label)
    return name, name.removeprefix("the ")

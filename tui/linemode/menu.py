"""Numbered menus, for line mode."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from maproom.tui.linemode.line_io import LineIO

T = TypeVar("T")


class Choice(NamedTuple, Generic[T]):
    label: str
    value: T


def choose(io: LineIO, question: str, choices: Sequence[Choice[T]]) -> T:
    """Asks until the player picks a choice, by its number or the start of its label, and returns its value.

    A lone choice is taken without asking. Raises EOFError if the player quits or the input ends.
    """
    if len(choices) == 1:
        io.say(f"{choices[0].label}.")
        return choices[0].value
    io.say(question)
    for number, choice in enumerate(choices, 1):
        io.say(f"  {number}. {choice.label}")
    while True:
        answer = io.ask().strip().lower()
        if io.means_leave(answer):
            raise EOFError
        matches = _matching(choices, answer)
        if len(matches) == 1:
            return matches[0].value
        io.say(f"Type a number from 1 to {len(choices)}.")


def choose_key(io: LineIO, question: str, labels: Mapping[T, str]) -> T:
    """Offers the labels, and returns the key of the one that is chosen."""
    return choose(io, question, [Choice(label, key) for key, label in labels.items()])


def _matching(choices: Sequence[Choice[T]], answer: str) -> list[Choice[T]]:
    """A choice's number comes before any label that starts with a digit."""
    for number, choice in enumerate(choices, 1):
        if answer == str(number):
            return [choice]
    return [choice for choice in choices if answer and choice.label.lower().startswith(answer)]

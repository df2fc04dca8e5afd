"""A move that a general might make."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from maproom.core.engine.game import Move


class Option(NamedTuple):
    value: float
    """In points of score, against doing nothing."""
    move: Move
    reason: str


def best_of(options: Iterable[Option]) -> Option:
    """The most valuable. Of equals, it is the first."""
    return max(options, key=attrgetter("value"))

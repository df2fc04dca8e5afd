"""A puzzle as it is stored: a position, and two plans for the mover's step."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta

from maproom.core.engine.game import FINISH, Move
from maproom.core.engine.scenario import Data, Id, Name, Prose

Day = Annotated[int, Meta(ge=0, le=370_000)]
"""A date in UTC, as days from 1 January 1970. Every system can show one up to this limit."""

DIFFICULTIES = ("easy", "medium", "hard")

OWN_PREFIX = "m"
"""Of the ids of a player's own puzzles, which are numbered in the order of finding."""

_MANY_MOVES = 3


class Puzzle(Data, frozen=True, kw_only=True):
    id: Id
    title: Name
    """Its theme, which many puzzles share."""
    goal: Prose
    people: Name
    """Who are to move: "Germans"."""
    difficulty: Annotated[int, Meta(ge=0, lt=len(DIFFICULTIES))]
    """An index into DIFFICULTIES."""
    options: dict[str, bool | int] = {}
    position: dict[str, Any]
    best: tuple[Move, ...]
    tempting: tuple[Move, ...]
    """A plan that is clearly worse: the best of the obvious ones, or the one that was played in the player's game."""

    @property
    def is_own(self) -> bool:
        return self.id.startswith(OWN_PREFIX)


class PuzzleSet(Data, frozen=True, kw_only=True):
    """Puzzles with their own copy of their scenario, so that no later change to Maproom's alters them."""

    first_day: Day
    """The day on which it was made."""
    scenario: dict[str, Any]
    puzzles: tuple[Puzzle, ...]


def puzzles_of(sets: Iterable[PuzzleSet]) -> list[Puzzle]:
    puzzles: list[Puzzle] = []
    for each in sets:
        puzzles += each.puzzles
    return puzzles


def difficulty_of(best: tuple[Move, ...], tempting: tuple[Move, ...], *, needs_long_search: bool) -> int:
    """One step harder if the plans differ in three moves or more, and one if a short search doesn't find the best."""
    moves_to_find = len(set(best) - {*tempting, FINISH})
    return int(moves_to_find >= _MANY_MOVES) + int(needs_long_search)

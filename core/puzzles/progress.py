"""What one player has done with the puzzles. Each change gives a new `Progress`."""

from collections.abc import Sequence
from typing import Any, Self

from msgspec import Struct, json
from msgspec.structs import replace

from maproom.core.puzzles.puzzle import OWN_PREFIX, Day, Puzzle, PuzzleSet, puzzles_of


class History(Struct, frozen=True, omit_defaults=True):
    """How a player has fared with one puzzle."""

    solved: bool = False
    first_try: bool = False
    missed: Day | None = None
    """When they last failed it or gave up. It comes round again until they solve it at once on a later day."""
    shown: Day | None = None
    """When they last gave up and saw the answer. To repeat that on the same day is not to solve it."""

    def is_due(self, day: int) -> bool:
        return self.missed is not None and self.missed < day


class PuzzleProgress(Struct, frozen=True):
    histories: dict[str, History] = {}
    """By id, of each puzzle that has been answered or given up."""
    daily_days: tuple[Day, ...] = ()
    """The days whose puzzle was solved on the day."""
    own: tuple[PuzzleSet, ...] = ()
    """The puzzles from the player's own games."""
    searched_games: tuple[str, ...] = ()
    """The ids of the games that have been searched for those."""

    def after_pass(self, puzzle_id: str, day: int, *, is_daily: bool) -> Self:
        old = self.histories.get(puzzle_id)
        if old is None:
            new = History(solved=True, first_try=True)
        elif old.shown == day:
            return self
        else:
            new = replace(old, solved=True, missed=None if old.is_due(day) else old.missed)
        progress = self._with_history(puzzle_id, new)
        if is_daily and day not in self.daily_days:
            return replace(progress, daily_days=(*self.daily_days, day))
        return progress

    def after_miss(self, puzzle_id: str, day: int) -> Self:
        return self._with_history(puzzle_id, replace(self.histories.get(puzzle_id, History()), missed=day))

    def after_giving_up(self, puzzle_id: str, day: int) -> Self:
        return self._with_history(puzzle_id, replace(self.histories.get(puzzle_id, History()), missed=day, shown=day))

    def with_own(self, game_id: str, scenario: dict[str, Any], found: Sequence[Puzzle], day: int) -> Self:
        """Adds the puzzles that were found in a game, and gives them their ids. A game is entered only once."""
        if game_id in self.searched_games:
            return self
        sets = list(self.own)
        if found:
            if not sets or not _are_stored_alike(sets[-1].scenario, scenario):
                sets.append(PuzzleSet(first_day=day, scenario=scenario, puzzles=()))
            first_number = len(self.own_puzzles) + 1
            numbered = [
                replace(puzzle, id=f"{OWN_PREFIX}{number}") for number, puzzle in enumerate(found, first_number)
            ]
            sets[-1] = replace(sets[-1], puzzles=(*sets[-1].puzzles, *numbered))
        return replace(self, own=tuple(sets), searched_games=(*self.searched_games, game_id))

    @property
    def own_puzzles(self) -> list[Puzzle]:
        return puzzles_of(self.own)

    @property
    def solved(self) -> int:
        return sum(history.solved for history in self.histories.values())

    @property
    def solved_at_first_try(self) -> int:
        return sum(history.first_try for history in self.histories.values())

    def streak(self, day: int) -> int:
        """How many daily puzzles in a row have been solved. Today's doesn't break the run until the day is over."""
        days = set(self.daily_days)
        last = day if day in days else day - 1
        length = 0
        while last - length in days:
            length += 1
        return length

    @property
    def best_streak(self) -> int:
        days = set(self.daily_days)
        return max((self.streak(day) for day in days if day + 1 not in days), default=0)

    def _with_history(self, puzzle_id: str, history: History) -> Self:
        return replace(self, histories=self.histories | {puzzle_id: history})


def _are_stored_alike(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """Tables that have been read from a file have lists, where those made from a scenario have tuples."""
    return json.encode(one, order="deterministic") == json.encode(other, order="deterministic")

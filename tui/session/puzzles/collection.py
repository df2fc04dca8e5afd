"""One player's puzzles: those that come with Maproom, their own, and their progress."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.core.puzzles import choosing
from maproom.core.puzzles.daily import daily_puzzle
from maproom.core.puzzles.judging import PlanJudge, judge_for
from maproom.core.puzzles.progress import PuzzleProgress
from maproom.core.puzzles.puzzle import Puzzle, puzzles_of
from maproom.saves.storage.library import Library
from maproom.scenarios import loader
from maproom.scenarios.puzzle_sets import builtin_sets, today


class OpenPuzzle(NamedTuple):
    puzzle: Puzzle
    judge: PlanJudge
    daily_of: int | None
    """Today, if it is today's puzzle."""


class Collection:
    """For one sitting. It raises SaveError if the progress can't be read or stored."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.builtin = puzzles_of(builtin_sets())
        self._file = library.puzzle_file()
        self._opened: set[str] = set()
        self.progress = self._file.current()

    def reread(self) -> None:
        """Takes in what has been stored elsewhere. If the file won't open, the next `change` says why."""
        with suppress(MaproomError):
            self.progress = self._file.current()

    def change(self, change: Callable[[PuzzleProgress], PuzzleProgress]) -> None:
        self.progress = self._file.update(change)

    @property
    def puzzles(self) -> list[Puzzle]:
        """The player's own come first."""
        return [*self.progress.own_puzzles, *self.builtin]

    @property
    def daily(self) -> Puzzle:
        return daily_puzzle(builtin_sets(), today())

    def open(self, puzzle_id: str | None = None) -> OpenPuzzle:
        """Sets up a puzzle, by default today's. Raises MaproomError if there is none such, or it can't be played."""
        wanted = self.daily.id if puzzle_id is None else puzzle_id.strip().lower()
        for puzzle_set in (*builtin_sets(), *self.progress.own):
            for puzzle in puzzle_set.puzzles:
                if puzzle.id == wanted:
                    self._opened.add(wanted)
                    judge = judge_for(puzzle, loader.from_data(puzzle_set.scenario, f"puzzle {wanted}"))
                    return OpenPuzzle(puzzle, judge, today() if puzzle is self.daily else None)
        raise MaproomError(
            f"there is no puzzle {quoted(wanted)}: choose 1 to {len(self.builtin)}, or see maproom puzzle --list"
        )

    def open_next(self, *, own_only: bool = False) -> OpenPuzzle:
        """Sets up the first that is waiting and hasn't been opened at this sitting. Raises MaproomError if none is."""
        self.reread()
        for puzzle in choosing.waiting(() if own_only else self.builtin, self.progress, today()):
            if puzzle.id not in self._opened:
                with suppress(MaproomError):  # one from an earlier version of the rules mustn't hold up the rest
                    return self.open(puzzle.id)
        if own_only:
            raise MaproomError("none of your own mistakes is waiting. They come from the games that you finish")
        raise MaproomError("no other puzzle is waiting. Those that you missed come round again tomorrow")

"""A player's puzzles and progress in words, for the menu and `maproom puzzle --list` alike."""

from typing import NamedTuple

from maproom.core.engine.english import counted, series
from maproom.core.engine.user_text import printable
from maproom.core.puzzles.progress import History, PuzzleProgress
from maproom.core.puzzles.puzzle import DIFFICULTIES, Puzzle
from maproom.saves.storage.library import Library

HEADINGS = ("Id", "Theme", "Side", "Difficulty", "Status")

_MOST_SOLVERS_NAMED = 8


class PuzzleRow(NamedTuple):
    id: str
    title: str
    side: str
    difficulty: str
    status: str


def row_of(puzzle: Puzzle, progress: PuzzleProgress, day: int) -> PuzzleRow:
    status = status_of(progress.histories.get(puzzle.id), day)
    return PuzzleRow(puzzle.id, puzzle.title, puzzle.people, DIFFICULTIES[puzzle.difficulty], status)


def status_of(history: History | None, day: int) -> str:
    if history is None:
        return "new"
    if history.is_due(day):
        return "due again"
    if history.first_try:
        return "first try"
    return "solved" if history.solved else "missed"


def solved_sentence(progress: PuzzleProgress) -> str:
    return f"Solved {progress.solved}, {progress.solved_at_first_try} at the first try."


def streak_sentence(progress: PuzzleProgress, day: int) -> str:
    return f"Daily streak: {counted(progress.streak(day), 'day')}; best {progress.best_streak}."


def solvers_sentences(library: Library, day: int) -> list[str]:
    """Who at the club has solved the day's puzzle, if anyone has."""
    solvers = library.daily_solvers(day)
    if not solvers:
        return []
    names = solvers[:_MOST_SOLVERS_NAMED]
    if len(solvers) > len(names):
        names.append(counted(len(solvers) - len(names), "other"))
    return [f"Today's has been solved by {printable(series(names))}."]

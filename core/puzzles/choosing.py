"""The order in which puzzles are offered to a player."""

from collections.abc import Sequence

from maproom.core.puzzles.progress import PuzzleProgress
from maproom.core.puzzles.puzzle import DIFFICULTIES, Puzzle

_FIRST_TRIES_TO_MOVE_UP = 3


def waiting(puzzles: Sequence[Puzzle], progress: PuzzleProgress, day: int) -> list[Puzzle]:
    """What is left to do today: those that have come round again, the player's own, and then the others."""
    return [
        *due(puzzles, progress, day),
        *due(progress.own_puzzles, progress, day),
        *_untried(progress.own_puzzles, progress),
        *_nearest_level_first(_untried(puzzles, progress), _level(puzzles, progress)),
    ]


def own_waiting(progress: PuzzleProgress, day: int) -> list[Puzzle]:
    return waiting((), progress, day)


def due(puzzles: Sequence[Puzzle], progress: PuzzleProgress, day: int) -> list[Puzzle]:
    """Those that were missed on an earlier day."""
    histories = progress.histories
    return [puzzle for puzzle in puzzles if puzzle.id in histories and histories[puzzle.id].is_due(day)]


def _untried(puzzles: Sequence[Puzzle], progress: PuzzleProgress) -> list[Puzzle]:
    return [puzzle for puzzle in puzzles if puzzle.id not in progress.histories]


def _level(puzzles: Sequence[Puzzle], progress: PuzzleProgress) -> int:
    """The easiest difficulty at which the player has yet to solve a few at the first try."""
    first_tries = [0] * len(DIFFICULTIES)
    for puzzle in puzzles:
        if puzzle.id in progress.histories and progress.histories[puzzle.id].first_try:
            first_tries[puzzle.difficulty] += 1
    for difficulty, count in enumerate(first_tries):
        if count < _FIRST_TRIES_TO_MOVE_UP:
            return difficulty
    return len(DIFFICULTIES) - 1


def _nearest_level_first(puzzles: Sequence[Puzzle], level: int) -> list[Puzzle]:
    return sorted(puzzles, key=lambda puzzle: abs(puzzle.difficulty - level))

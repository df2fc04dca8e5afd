"""The daily puzzle, which is the same for everybody on a date."""

from collections.abc import Sequence
from hashlib import sha256

from maproom.core.puzzles.puzzle import Puzzle, PuzzleSet, puzzles_of


def daily_puzzle(sets: Sequence[PuzzleSet], day: int) -> Puzzle:
    """The days run in rounds, each of which has every puzzle once, in an order of its own.

    A set joins with the first round that begins on or after its first day, so adding one changes no day before that.
    """
    round_start = min(each.first_day for each in sets)
    puzzles = _made_by(sets, round_start)
    while day >= round_start + len(puzzles):
        round_start += len(puzzles)
        puzzles = _made_by(sets, round_start)

    def place(puzzle: Puzzle) -> bytes:
        return sha256(f"{round_start}/{puzzle.id}".encode()).digest()

    # The remainder is for a clock that is set before the first round.
    return sorted(puzzles, key=place)[(day - round_start) % len(puzzles)]


def _made_by(sets: Sequence[PuzzleSet], day: int) -> list[Puzzle]:
    return puzzles_of(each for each in sets if each.first_day <= day)

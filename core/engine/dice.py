"""Dice: their exact odds, and the seeded draws that stand in for real ones."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from itertools import accumulate, product

FACES = (1, 2, 3, 4, 5, 6)
LOTS = 4096


@cache
def rolls(faces: int) -> tuple[str, ...]:
    """Chance's moves, for a die with that many faces."""
    return tuple(f"roll {face}" for face in range(1, faces + 1))


ROLLS = rolls(len(FACES))


def chance_of_at_least(roll: int) -> float:
    """The chance that a d6 shows this or more."""
    return sum(face >= roll for face in FACES) / len(FACES)


@cache
def wins_in_36(edge: int) -> int:
    """Of the 36 throws of one die a side, those in which a die plus `edge` is the higher."""
    return sum(mine + edge > theirs for mine, theirs in product(FACES, FACES))


def draw(seed: int, name: int | str, weights: Sequence[int]) -> int:
    """The index of the outcome of one of a match's draws, which goes by its move's number or by a name.

    A hash, so that there is no generator to save, and past dice say nothing of those to come.
    """
    return bisect_right(list(accumulate(weights)), _hashed(seed, name) % sum(weights))


def lot_of(seed: int) -> int:
    """A number below LOTS that a seed fixes. It is a hash, and too short to tell anything of the seed's dice."""
    return _hashed(seed, "lot") % LOTS


def _hashed(seed: int, name: int | str) -> int:
    return int.from_bytes(sha256(f"{seed}/{name}".encode()).digest())

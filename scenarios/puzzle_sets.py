"""The puzzles that come with Maproom, and the day by which they are set. `make puzzles` writes them."""

import time
from functools import cache

import msgspec

from maproom.core.puzzles.puzzle import PuzzleSet
from maproom.scenarios.parts import DATA

FOLDER = DATA / "puzzles"

_SECONDS_A_DAY = 86_400


@cache
def builtin_sets() -> tuple[PuzzleSet, ...]:
    """Returns every set, the oldest first."""
    return tuple(msgspec.json.decode(path.read_bytes(), type=PuzzleSet) for path in sorted(FOLDER.glob("*.json")))


def today() -> int:
    """Returns the `Day` that it is now."""
    return int(time.time() // _SECONDS_A_DAY)

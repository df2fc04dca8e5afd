"""The cadet: exact odds for each check and operation, and rules of thumb for what they are worth."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.budget import IsTimeUp
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.cataclysm.ai.move_values import MoveValues
from maproom.core.games.cataclysm.game import Cataclysm
from maproom.core.games.cataclysm.view import View

_NOISE_DIVISOR = 50
"""A random number below 1 is divided by this and added to each value, to vary play between near equals."""


def choose(game: Cataclysm, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    """The move with the highest value. The cadet doesn't search, so it never runs out of time."""
    values = MoveValues(game.index, view.seen)

    def noisy_value(move: Move) -> float:
        if move == FINISH:
            return 0
        return values.of(move) + random.random() / _NOISE_DIVISOR

    return max(moves, key=noisy_value)

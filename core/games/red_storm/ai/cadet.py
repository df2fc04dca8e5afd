"""The cadet: rules of thumb, applied to its own side's view."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.budget import IsTimeUp
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.red_storm.ai import movement
from maproom.core.games.red_storm.ai.move_values import MoveValues
from maproom.core.games.red_storm.game import RedStorm
from maproom.core.games.red_storm.view import View

_NOISE_DIVISOR = 100  # so that the random noise which breaks ties is small beside any weight


def choose(game: RedStorm, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    """The move with the best value, or `done` if none is worth anything. Movement has a procedure of its own."""
    position = view.seen
    if position.agenda[0].name == "movement":
        return movement.next_move(game.index, position, moves)

    values = MoveValues(game.index, position, random)

    def noisy_value(move: Move) -> float:
        if move == FINISH:
            return 0
        return values.value(move) + random.random() / _NOISE_DIVISOR

    return max(moves, key=noisy_value)

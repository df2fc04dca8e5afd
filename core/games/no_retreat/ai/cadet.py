"""The cadet: masses for its best attacks, then spreads the rest of its army by rules of thumb."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.budget import IsTimeUp
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.no_retreat.ai import movement
from maproom.core.games.no_retreat.ai.move_values import MoveValues
from maproom.core.games.no_retreat.game import NoRetreat
from maproom.core.games.no_retreat.view import View

_NOISE_DIVISOR = 50  # up to a fiftieth of a VP is added to each move, to vary the choice between near equals


def choose(game: NoRetreat, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    """The cadet's move. It guesses at no secret: the position as it is seen has all that its rules of thumb use."""
    position = view.seen
    if position.agenda[0].name == "movement":
        return movement.next_move(game.index, position, moves)
    values = MoveValues(game.index, position)

    def noisy_value(move: Move) -> float:
        if move == FINISH:
            return 0
        return values.of(move) + random.random() / _NOISE_DIVISOR

    return max(moves, key=noisy_value)

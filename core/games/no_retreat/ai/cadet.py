"""The cadet: masses for its best attacks, then spreads the rest of its army by rules of thumb."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.budget import Expired
from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.ai import move_values, movement
from maproom.core.games.no_retreat.game import NoRetreat
from maproom.core.games.no_retreat.view import View


def choose(game: NoRetreat, view: View, moves: Sequence[Move], random: Random, expired: Expired | None) -> Move:
    """It guesses at no secret: the position as it is seen has all that these rules of thumb use."""
    index, position = game.index, view.seen
    if position.agenda[0].name == "movement":
        return movement.next_move(index, position, moves)
    worth = move_values.scales(index, position)
    return max(moves, key=lambda move: 0 if move == "done" else worth(move) + random.random() / 50)

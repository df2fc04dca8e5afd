"""The cadet: rules of thumb, on its own side's view. A hidden unit counts as rating 3."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.budget import Expired
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.red_storm.ai import move_values, movement
from maproom.core.games.red_storm.game import RedStorm
from maproom.core.games.red_storm.view import View


def choose(game: RedStorm, view: View, moves: Sequence[Move], random: Random, expired: Expired | None) -> Move:
    index, position = game.index, view.seen
    if position.agenda[0].name == "movement":
        return movement.next_move(index, position, moves)
    scales = move_values.Scales(index, position, random)
    return max(moves, key=lambda move: 0 if move == FINISH else scales.worth(move) + random.random() / 100)

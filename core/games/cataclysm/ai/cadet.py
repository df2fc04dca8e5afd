"""The cadet: exact odds for each check and operation, and rules of thumb for what they are worth."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.budget import Expired
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.cataclysm.ai.move_values import Scales
from maproom.core.games.cataclysm.game import Cataclysm
from maproom.core.games.cataclysm.view import View


def choose(game: Cataclysm, view: View, moves: Sequence[Move], random: Random, expired: Expired | None) -> Move:
    scales = Scales(game.index, view.seen)
    return max(moves, key=lambda move: 0 if move == FINISH else scales.worth(move) + random.random() / 50)

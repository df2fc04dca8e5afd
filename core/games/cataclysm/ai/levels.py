"""The computer players. What they know of the game is slow to import, so that waits until one first thinks."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.advisor import Bot
from maproom.core.ai.budget import IsTimeUp
from maproom.core.ai.general import General
from maproom.core.ai.strategy import AnyStrategy
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.game import Cataclysm
from maproom.core.games.cataclysm.view import View


def _cadet(game: Cataclysm, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    from maproom.core.games.cataclysm.ai import cadet

    return cadet.choose(game, view, moves, random, is_time_up)


def _colonels_strategy(game: Cataclysm) -> AnyStrategy:
    from maproom.core.games.cataclysm.ai.strategy import CataclysmStrategy

    return CataclysmStrategy(game)


def _marshals_strategy(game: Cataclysm) -> AnyStrategy:
    from maproom.core.games.cataclysm.ai.strategy import MarshalsStrategy

    return MarshalsStrategy(game)


BOTS: dict[str, Bot] = {
    "cadet": _cadet,
    "colonel": General(_colonels_strategy, "colonel"),
    "marshal": General(_marshals_strategy, "marshal"),
}

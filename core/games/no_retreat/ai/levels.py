"""The computer players. What they know of the game is slow to import, so that waits until one first thinks."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.advisor import Bot
from maproom.core.ai.budget import IsTimeUp
from maproom.core.ai.general import generals
from maproom.core.ai.strategy import AnyStrategy
from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.game import NoRetreat
from maproom.core.games.no_retreat.view import View


def _cadet(game: NoRetreat, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    from maproom.core.games.no_retreat.ai import cadet

    return cadet.choose(game, view, moves, random, is_time_up)


def _strategy(game: NoRetreat) -> AnyStrategy:
    from maproom.core.games.no_retreat.ai.general.strategy import NoRetreatStrategy

    return NoRetreatStrategy(game)


BOTS: dict[str, Bot] = {"cadet": _cadet, **generals(_strategy)}

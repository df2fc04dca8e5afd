"""Computer players. Each sees its own side's view and the legal moves, and nothing else."""

from collections.abc import Sequence
from random import Random
from typing import Any

from maproom.core.errors import MaproomError
from maproom.core.game import CHANCE, AnyGame, Move
from maproom.core.games import Bot, kit_for
from maproom.core.match import Match
from maproom.core.words import quoted, series


def levels(game: str) -> dict[str, Bot]:
    """A game's computer players by level, the weakest first."""
    return {"random": _at_random, **kit_for(game).bots}


def bot_for(game: str, level: str) -> Bot:
    offered = levels(game)
    if level not in offered:
        raise MaproomError(f"there is no computer level {quoted(level)}: choose {series(offered, 'or')}")
    return offered[level]


def suggest(match: Match, level: str | None = None) -> Move:
    """The move that a level, by default the strongest, would make. It is not played."""
    name = match.game.scenario.game
    bot = bot_for(name, [*levels(name)][-1] if level is None else level)
    if match.to_move is None:
        raise MaproomError("the game is over")
    if match.to_move == CHANCE:
        raise MaproomError("the next move is a roll of the dice, not a choice")
    return bot(match.game, match.view(match.to_move), match.moves, Random(f"bot/{match.seed}/{match.length}"))


def _at_random(game: AnyGame, view: Any, moves: Sequence[Move], random: Random) -> Move:
    return random.choice(moves)

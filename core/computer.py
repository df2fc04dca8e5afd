"""A game's computer players, by level. Each sees its own side's view and the legal moves, and nothing else.

Every start of the program loads this module, so it imports a search only when one is to be run.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, Any, TypeGuard

from maproom.core.ai.advisor import Advisor, Bot
from maproom.core.ai.budget import IsTimeUp
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, AnyGame, Move
from maproom.core.engine.match import Match
from maproom.core.engine.user_text import quoted
from maproom.core.registry import definition_for

if TYPE_CHECKING:
    from maproom.core.ai.general import General

_RANKS = ("cadet", "colonel", "marshal")
_SECONDS_FOR_A_PHASE = 5.0


def levels(game: str) -> dict[str, Bot]:
    """A game's computer players by level, the weakest first. There are none for a game that has no end to play to."""
    definition = definition_for(game)
    if not definition.is_contest:
        return {}
    return {"random": _at_random, "scout": _scout, **definition.bots}


def strongest(game: str) -> str:
    return list(_levels_or_refusal(game))[-1]


def level_for(game: str, level: str) -> str:
    """The level that plays when one is asked for: a game's strongest stands in for the ranks above it."""
    offered = levels(game)
    if offered and level in _RANKS and level not in offered:
        return strongest(game)
    return level


def bot_for(game: str, level: str) -> Bot:
    """Raises if the game has no such level."""
    offered = _levels_or_refusal(game)
    if level_for(game, level) not in offered:
        raise MaproomError(f"there is no computer level {quoted(level)}: choose {series(offered, 'or')}")
    return offered[level_for(game, level)]


def advice_refusal(game: str) -> str | None:
    """Why the computer can't hint at, try or analyse a game; None if it can."""
    return None if definition_for(game).bots else "the computer has no advice to give here"


def advisor_for(game: AnyGame) -> Advisor:
    definition = definition_for(game.scenario.game)
    bots = list(definition.bots.values()) or [_at_random]
    weakest = bots[0]
    best = bots[-1]
    if _is_general(best):
        from maproom.core.ai.strategy_advisor import StrategyAdvisor

        return StrategyAdvisor(game, best, weakest)
    return definition.advisor(game, best, weakest)


def choose_move(match: Match, level: str | None = None, is_time_up: IsTimeUp | None = None) -> Move:
    """The move that a level, by default the strongest, would make. It is not played.

    With no time limit, a level does a fixed amount of work, and so always gives the same answer.
    """
    name = match.game.scenario.game
    bot = bot_for(name, strongest(name) if level is None else level)
    _check_is_choice(match)
    return ask(bot, match.game, match.states_backwards(), match.lot, match.moves, _random(match), is_time_up)


def ask(
    bot: Bot,
    game: AnyGame,
    states: Iterable[Any],
    lot: int | None,
    moves: Sequence[Move],
    random: Random,
    is_time_up: IsTimeUp | None = None,
) -> Move:
    """A bot's move in a match with these states, from the present one backwards. It is shown only its own views."""
    earlier_states = iter(states)
    state = next(earlier_states)
    view = game.view(state, game.to_move(state))
    if _is_general(bot):
        start = bot.phase_start(game, chain([state], earlier_states), lot)
        return bot.choose(game, start, view, moves, random, is_time_up).move
    return bot(game, view, moves, random, is_time_up)


def thinking_seconds(game: str) -> float | None:
    """How long to wait for one move, in a game whose levels think once for a whole phase; else None."""
    plans_phases = any(_is_general(bot) for bot in definition_for(game).bots.values())
    return _SECONDS_FOR_A_PHASE if plans_phases else None


def hint_plan(match: Match, is_time_up: IsTimeUp | None = None) -> Sequence[Move]:
    """The strongest level's move, and the rest of its plan."""
    return advisor_for(match.game).plan(_movers_view(match), match.moves, _random(match), is_time_up)


def bot_random(seed: int, length: int) -> Random:
    """The generator that a computer player is given in a match with this seed, after that many moves."""
    return Random(f"bot/{seed}/{length}")


def _levels_or_refusal(game: str) -> dict[str, Bot]:
    offered = levels(game)
    if not offered:
        raise MaproomError("a companion only keeps records, so the computer can't play it")
    return offered


def _movers_view(match: Match) -> Any:
    _check_is_choice(match)
    return match.view(match.to_move)


def _check_is_choice(match: Match) -> None:
    if match.to_move is None:
        raise MaproomError("the game is over")
    if match.to_move == CHANCE:
        raise MaproomError("the next move is a roll of the dice, not a choice")


def _random(match: Match) -> Random:
    return bot_random(match.seed, match.length)


def _is_general(bot: Bot) -> "TypeGuard[General]":
    """Told by its methods, so that a game with no generals need not import them."""
    return hasattr(bot, "phase_start")


def _scout(game: AnyGame, view: Any, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    from maproom.core.ai import mcts

    return mcts.choose(game, view, moves, random, is_time_up)


def _at_random(game: AnyGame, view: Any, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    return random.choice(moves)

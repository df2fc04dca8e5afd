"""The cadet: weighs what each arrow and stance stands to win against what it stands to lose."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.budget import Expired
from maproom.core.engine.game import Move
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.index import Index, controller
from maproom.core.games.red_thunder.rules.odds import best_bonus, odds
from maproom.core.games.red_thunder.scenario import ENEMY
from maproom.core.games.red_thunder.state import Battle, State
from maproom.core.games.red_thunder.view import View

_NEXT_STEP = 0.25  # the share of its richest enemy neighbour that an area is worth, while games remain
_GROUND = 0.1  # so that an area without VP is still worth taking


def choose(game: RedThunder, view: View, moves: Sequence[Move], random: Random, expired: Expired | None) -> Move:
    state = game.resample(view, random)
    worth = {move: _worth(game, state, move) for move in moves}
    best = max(worth.values())
    return random.choice([move for move in moves if worth[move] >= best - 1e-9])


def _worth(game: RedThunder, state: State, move: Move) -> float:
    match move.split(), state.current:
        case ["attack", origin, target], _:
            battle = Battle(0, controller(state, origin), origin, target)
            return min(_attackers_gain(game.index, state, battle, stance) for stance in game.stances)
        case ["stance", stance], Battle() as battle:
            return -_attackers_gain(game.index, state, battle, stance)
        case ["take", area], _:
            return _prize(game.index, state, area)
    return 0


def _attackers_gain(index: Index, state: State, battle: Battle, stance: str) -> float:
    chances, bonus = odds(index.stances[stance]), best_bonus(index, state, battle)
    won = _prize(index, state, battle.target) + (_prize(index, state, bonus) if bonus else 0)
    risked = _prize(index, state, battle.origin) if controller(state, battle.origin) != ENEMY[battle.attacker] else 0
    # A drawn game is played again, so only decided ones count.
    return (chances.attacker * won - chances.origin_falls * risked) / (chances.attacker + chances.defender)


def _prize(index: Index, state: State, area: str) -> float:
    """What an area is worth to the side that takes it."""
    beyond = (index.areas[near].vp for near in index.neighbours(state, area, controller(state, area)))
    games_remain = state.pins.count(None) > 1
    return index.areas[area].vp + _GROUND + _NEXT_STEP * max(beyond, default=0) * games_remain

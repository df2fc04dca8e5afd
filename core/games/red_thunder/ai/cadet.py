"""The cadet: weighs the VP that each arrow and stance stands to win against those that it stands to lose."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.budget import IsTimeUp
from maproom.core.engine.game import Move
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import control, pins
from maproom.core.games.red_thunder.rules.ground import ground_of
from maproom.core.games.red_thunder.rules.odds import battle_odds, best_bonus_area
from maproom.core.games.red_thunder.scenario import ENEMY
from maproom.core.games.red_thunder.state import Battle, State
from maproom.core.games.red_thunder.view import View, state_of

_ANY_AREA = 0.1  # in VP, so that an area without any is still worth taking
_NEXT_TARGET_SHARE = 0.25  # of the VP of the best area that could be attacked from it next
_TIE = 1e-9  # values this close differ only by rounding


def choose(game: RedThunder, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    """One of the moves with the best expected gain, at random."""
    state = state_of(view)
    values = {move: _move_value(game.index, state, move) for move in moves}
    best = max(values.values())
    return random.choice([move for move in moves if values[move] >= best - _TIE])


def _move_value(index: Index, state: State, move: Move) -> float:
    """The VP that the mover can expect to gain."""
    match move.split():
        case ["attack", origin, target]:
            battle = Battle(pins.NO_PIN, control.controller(state, origin), origin, target)
            return min(_attackers_gain(index, state, battle, stance) for stance in index.legal_stances)
        case ["stance", stance] if state.current:
            return -_attackers_gain(index, state, state.current, stance)
        case ["take", area]:
            return _capture_value(index, state, area)
    return 0


def _attackers_gain(index: Index, state: State, battle: Battle, stance: str) -> float:
    at_stake = _capture_value(index, state, battle.target)
    bonus_area = best_bonus_area(index, state, battle.attacker, battle.target)
    if bonus_area:
        at_stake += _capture_value(index, state, bonus_area)

    # At real tables, the origin may have been lost in another battle already.
    is_origin_lost = control.controller(state, battle.origin) == ENEMY[battle.attacker]
    at_risk = 0 if is_origin_lost else _capture_value(index, state, battle.origin)

    # A drawn battle is fought again, so only decided ones count.
    odds = battle_odds(index, index.stances[stance], ground_of(index, state, battle.origin, battle.target))
    return (odds.attacker_wins * at_stake - odds.origin_falls * at_risk) / odds.decided


def _capture_value(index: Index, state: State, area: str) -> float:
    """What an area is worth to the side that takes it, in VP."""
    value = index.areas[area].vp + _ANY_AREA
    battles_remain = state.pins.count(None) > 1
    if battles_remain:
        next_targets = control.neighbours(index, state, area, control.controller(state, area))
        value += _NEXT_TARGET_SHARE * max((index.areas[target].vp for target in next_targets), default=0)
    return value

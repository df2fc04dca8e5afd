"""The colonel and the marshal: the same search, with different values of a position and to different depths."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random

from maproom.core.ai.budget import Budget, BudgetSpent, IsTimeUp
from maproom.core.engine.game import Move
from maproom.core.games.red_thunder.ai.fast_model import FastModel, shared_model
from maproom.core.games.red_thunder.ai.search import Search
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.scenario import PACT
from maproom.core.games.red_thunder.state import State
from maproom.core.games.red_thunder.view import View, state_of

# Battles searched after the present one.
_COLONEL_DEPTH = 0
_MARSHAL_DEPTH = 1
_MARSHAL_DEPTH_WITH_CLOCK = 3  # deeper search gains little, so simulations don't wait for it

_POSITIONS_A_MOVE = 6000  # the most that a search may evaluate
_MOVES_KEPT = 4  # the best at one depth, which alone are searched at the next


def colonel(game: RedThunder, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    """The move that plays for most VP, in this battle and by a glance at the next. It takes no heed of the bands."""
    model = shared_model(game.index)
    search = Search(model, Budget(_POSITIONS_A_MOVE, is_time_up), partial(_vp_in_sight, model))
    return _best_move(search, state_of(view), moves, _COLONEL_DEPTH)


def marshal(game: RedThunder, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    """The move that does most for the campaign's result, by the value network, after the battles to come."""
    search = Search(shared_model(game.index), Budget(_POSITIONS_A_MOVE, is_time_up))
    return _best_move(search, state_of(view), moves, _MARSHAL_DEPTH_WITH_CLOCK if is_time_up else _MARSHAL_DEPTH)


def _vp_in_sight(model: FastModel, pact: int, pins_won: int) -> float:
    """The Pact's VP, with the rough gain of each side's best arrow by its chance of having the next one."""
    vp = model.areas.points(pact)
    if pins_won == model.pin_count:
        return vp
    pact_chance = model.pact_arrow_chances[pins_won]
    pact_gain = max((arrow.gain for arrow in model.arrows(pact, True)), default=0)
    nato_gain = max((arrow.gain for arrow in model.arrows(pact, False)), default=0)
    return vp + pact_chance * pact_gain - (1 - pact_chance) * nato_gain


def _best_move(search: Search, state: State, moves: Sequence[Move], max_depth: int) -> Move:
    """Searches deeper and deeper, and answers by the last depth that it finished."""
    ranked = list(moves)
    with suppress(BudgetSpent):
        for depth in range(max_depth + 1):
            ranked = _best_first(search, state, ranked, depth)[:_MOVES_KEPT]
    return ranked[0]


def _best_first(search: Search, state: State, moves: Sequence[Move], depth: int) -> list[Move]:
    return sorted(moves, key=lambda move: search.move_value(state, move, depth), reverse=state.mover == PACT)

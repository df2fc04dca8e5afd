"""The colonel and the marshal: the same search, to different depths."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from maproom.core.ai.budget import Budget, BudgetSpent, IsTimeUp
from maproom.core.engine.game import Move
from maproom.core.games.red_thunder.ai.fast_model import shared_model
from maproom.core.games.red_thunder.ai.search import Search
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.scenario import PACT
from maproom.core.games.red_thunder.state import State
from maproom.core.games.red_thunder.view import View, state_of

# Battles searched after the present one.
_COLONEL_DEPTH = 0
_MARSHAL_DEPTH = 3

_POSITIONS_A_MOVE = 6000  # the most that a search may evaluate
_MOVES_KEPT = 4  # the best at one depth, which alone are searched at the next


def colonel(game: RedThunder, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    """The best move, looking only as far as the end of this battle."""
    return _best_move(game, view, moves, _COLONEL_DEPTH, is_time_up)


def marshal(game: RedThunder, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    """The best move, looking several battles ahead."""
    return _best_move(game, view, moves, _MARSHAL_DEPTH, is_time_up)


def _best_move(
    game: RedThunder, view: View, moves: Sequence[Move], max_depth: int, is_time_up: IsTimeUp | None
) -> Move:
    """Searches deeper and deeper, and answers by the last depth that it finished."""
    state = state_of(view)
    search = Search(shared_model(game.index), Budget(_POSITIONS_A_MOVE, is_time_up))
    ranked = list(moves)
    with suppress(BudgetSpent):
        for depth in range(max_depth + 1):
            ranked = _best_first(search, state, ranked, depth)[:_MOVES_KEPT]
    return ranked[0]


def _best_first(search: Search, state: State, moves: Sequence[Move], depth: int) -> list[Move]:
    return sorted(moves, key=lambda move: search.move_value(state, move, depth), reverse=state.mover == PACT)

"""The Pact's chances of winning, a stalemate counting half. The search's own values also weigh how large a win is."""

from collections.abc import Sequence
from math import inf
from statistics import NormalDist, fmean

from maproom.core.ai.budget import Budget
from maproom.core.engine.game import CHANCE, Move
from maproom.core.games.red_thunder.ai.fast_model import FastModel
from maproom.core.games.red_thunder.ai.search import Search
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.rules import pins
from maproom.core.games.red_thunder.scenario import NATO, PACT
from maproom.core.games.red_thunder.state import State

_CHANCE_BY_WINNER = {PACT: 1.0, None: 0.5, NATO: 0.0}
_MOVES_FOLLOWED = 2

# In self-play, a campaign's final value is spread about the network's guess by 0.17 with one pin to come, and by
# that times the pins to the power 0.4 with more. The judging benchmark checks the chances that follow.
_SPREAD_OF_LAST_PIN = 0.17
_SPREAD_GROWTH = 0.4
_LEAST_WINNING_VALUE = 0.13  # halfway from a stalemate to the lowest band


class Chances:
    """Follows the rules exactly as far as the next arrow, so that the dice gain nothing on average."""

    def __init__(self, game: RedThunder, model: FastModel) -> None:
        self._game = game
        self._model = model
        self._search = Search(model, Budget(inf), self._between_battles)
        self._known: dict[State, float] = {}

    def of(self, state: State) -> float:
        if state not in self._known:
            self._known[state] = self._work_out(state)
        return self._known[state]

    def best_move(self, state: State, moves: Sequence[Move]) -> Move:
        """The move that leaves the mover the best chances, of the few that look best."""
        sign = 1 if state.mover == PACT else -1
        ranked = sorted(moves, key=lambda move: sign * self._search.move_value(state, move, depth=0), reverse=True)
        return max(ranked[:_MOVES_FOLLOWED], key=lambda move: sign * self.of(self._game.apply(state, move)))

    def _work_out(self, state: State) -> float:
        pact = self._model.areas.mask(state.pact_areas)
        if state.step == "over":
            return self._between_battles(pact, self._model.pin_count)
        if state.step == "tables":
            return self._between_battles(pact, pins.count_won(state))
        if state.step == "arrow":
            arrow = self._search.best_arrow(pact, pins.count_won(state), state.mover == PACT, depth=0)
            assert arrow is not None
            return arrow.value
        chances = [self.of(self._game.apply(state, move)) for move in self._game.moves(state)]
        if state.mover == CHANCE:
            return fmean(chances)
        return max(chances) if state.mover == PACT else min(chances)

    def _between_battles(self, pact: int, pins_won: int) -> float:
        pins_to_come = self._model.pin_count - pins_won
        if pins_to_come == 0:
            return _CHANCE_BY_WINNER[self._model.result(pact).winner]
        final_value = NormalDist(self._model.value(pact, pins_won), _SPREAD_OF_LAST_PIN * pins_to_come**_SPREAD_GROWTH)
        wins = 1 - final_value.cdf(_LEAST_WINNING_VALUE)
        wins_or_draws = 1 - final_value.cdf(-_LEAST_WINNING_VALUE)
        return fmean((wins, wins_or_draws))

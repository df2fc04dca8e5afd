"""One level's search of one game, which remembers what it has found."""

from collections.abc import Hashable
from math import inf
from random import Random

from msgspec.structs import astuple, replace

from maproom.core.ai.advisor import RunningTrials
from maproom.core.ai.batch_network import BatchNetwork
from maproom.core.ai.budget import Budget, IsTimeUp
from maproom.core.games.blitzkrieg.ai import trials
from maproom.core.games.blitzkrieg.ai.decisions import Decision, decide
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.limits import SearchLimits
from maproom.core.games.blitzkrieg.ai.planner import Planner
from maproom.core.games.blitzkrieg.ai.weights import WEIGHTS
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import planning
from maproom.core.games.blitzkrieg.state import State

_DECISIONS_KEPT = 2000
_NETWORK = BatchNetwork(WEIGHTS)


class Searcher:
    """With no time limit, a decision depends only on its state, and not on what has been searched before."""

    def __init__(self, index: Index, limits: SearchLimits) -> None:
        self._model = FastModel(index)
        self._limits = limits
        self._finished: dict[Hashable, Decision] = {}
        self._cut_short: dict[Hashable, Decision] = {}
        """These serve only to go on with a plan that was begun under a time limit."""

    def decide(self, state: State, is_time_up: IsTimeUp | None = None) -> Decision:
        if planning.is_german_planning(state) and state.came_from:
            rest = self._rest_of_plan(state, is_timed=is_time_up is not None)
            if rest:
                return rest
        return self._finished.get(_key(state)) or self._search(state, is_time_up)

    def play_out(self, state: State, random: Random, count: int, *, as_planned: bool) -> RunningTrials:
        return trials.play_out(self._model, state, random, count, as_planned=as_planned)

    def _search(self, state: State, is_time_up: IsTimeUp | None) -> Decision:
        budget = Budget(inf, is_time_up)
        decision = decide(Planner(self._model, _NETWORK, self._limits, budget), state)
        memory = self._cut_short if is_time_up and is_time_up() else self._finished
        if len(memory) >= _DECISIONS_KEPT:
            memory.clear()
        memory[_key(state)] = decision
        return decision

    def _rest_of_plan(self, state: State, *, is_timed: bool) -> Decision | None:
        """What is left of the plan for the whole turn, if every arrow so far is part of it."""
        start = replace(state, at=state.at | state.came_from, came_from={})
        if is_timed:
            whole = self._finished.get(_key(start)) or self._cut_short.get(_key(start))
        else:
            whole = self.decide(start)
        placed = {f"attack {troop} {state.at[troop]}" for troop in state.came_from}
        if whole is None or not placed.issubset(whole.moves):
            return None
        return whole._replace(moves=tuple(move for move in whole.moves if move not in placed))


def _key(state: State) -> Hashable:
    return tuple(frozenset(field.items()) if isinstance(field, dict) else field for field in astuple(state))

"""The computer players that search, the colonel and the marshal, and the advisor that is built on the marshal."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from random import Random

from maproom.core.ai.advisor import Advisor, RunningTrial
from maproom.core.ai.budget import Budget, IsTimeUp
from maproom.core.ai.value_network import ValueNetwork
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.games.blitzkrieg.ai import trials
from maproom.core.games.blitzkrieg.ai.decisions import Decision, decide, value_after_move
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.march_search import best_marches
from maproom.core.games.blitzkrieg.ai.planner import Evaluator, PlanEvaluator, SearchLimits, make_evaluator
from maproom.core.games.blitzkrieg.ai.position import sign_of
from maproom.core.games.blitzkrieg.ai.weights import WEIGHTS
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import planning, sequence
from maproom.core.games.blitzkrieg.state import State
from maproom.core.games.blitzkrieg.view import View, state_of

COLONEL = SearchLimits(work=250, quick_samples=4, full_samples=8, replies=1, restarts=0, beam_width=1)
MARSHAL = SearchLimits(work=3000, quick_samples=12, full_samples=36, replies=4, restarts=3, beam_width=4)

_GAMES_CACHED = 2


@lru_cache(_GAMES_CACHED)
def _model_and_evaluator(index: Index) -> tuple[FastModel, Evaluator]:
    """Both hold caches, so they are kept from one decision to the next."""
    model = FastModel(index)
    return model, make_evaluator(model, ValueNetwork(WEIGHTS))


def _search(index: Index, state: State, limits: SearchLimits, random: Random, is_time_up: IsTimeUp | None) -> Decision:
    model, evaluate = _model_and_evaluator(index)
    return decide(PlanEvaluator(model, evaluate, limits, Budget(limits.work, is_time_up), random), state)


def colonel(
    game: GeneralsWargame, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None
) -> Move:
    """The first move of the plan that a short search finds."""
    return _search(game.index, state_of(view), COLONEL, random, is_time_up).moves[0]


def marshal(
    game: GeneralsWargame, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None
) -> Move:
    """The first move of the plan that a long search finds."""
    return _search(game.index, state_of(view), MARSHAL, random, is_time_up).moves[0]


class BlitzkriegAdvisor(Advisor):
    """Takes plans and the values of moves from the marshal's search, and plays trials on the fast model."""

    trials = 3000
    knows_chances = True
    game: GeneralsWargame

    def plan(self, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Sequence[Move]:
        return _search(self.game.index, state_of(view), MARSHAL, random, is_time_up).moves

    def winning_chance(self, state: State, side: Side, random: Random) -> float:
        german_value = _search(self.game.index, state, MARSHAL, random, None).value
        return (1 + sign_of(side) * german_value) / 2

    def move_values(self, view: View, moves: Sequence[Move], random: Random) -> list[float]:
        state = state_of(view)
        model, evaluate = _model_and_evaluator(self.game.index)
        planner = PlanEvaluator(model, evaluate, MARSHAL, Budget(inf), random)
        return [sign_of(state.mover) * _german_value_of(planner, state, move) for move in moves]

    def trial(self, state: State, random: Random, *, as_planned: bool = False) -> RunningTrial:
        yield  # a whole trial is quick enough to need only one pause
        model, _ = _model_and_evaluator(self.game.index)
        return trials.play_out(model, state, random, as_planned=as_planned)


def _german_value_of(planner: PlanEvaluator, state: State, move: Move) -> float:
    """The value of a move for the Germans, if the mover makes the best of the rest of the step."""
    model = planner.model
    if state.step != "march" and not planning.is_german_planning(state):
        return value_after_move(planner, state, move, MARSHAL.full_samples)
    if move != FINISH:
        after = sequence.apply(model.index, state, move, None)
        return _search(model.index, after, MARSHAL, planner.random, None).value
    deployment = model.position(state)
    if state.step == "march":
        army = model.army(state.mover)
        return best_marches(planner, deployment.position.with_spent(army), army).value
    return planner.value_after_replies(deployment, MARSHAL.full_samples, MARSHAL.replies)

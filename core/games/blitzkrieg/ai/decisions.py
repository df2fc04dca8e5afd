"""Puts each kind of decision to the right search, and turns its answer back into moves."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from maproom.core.ai.budget import BudgetSpent
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.blitzkrieg.ai import heuristics
from maproom.core.games.blitzkrieg.ai.arrow_search import best_arrows
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.features import AFTER_MARCHES, BEFORE_MARCHES
from maproom.core.games.blitzkrieg.ai.march_search import best_marches
from maproom.core.games.blitzkrieg.ai.planner import PlanEvaluator
from maproom.core.games.blitzkrieg.ai.position import NOWHERE, sign_of
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import forecast, planning, sequence
from maproom.core.games.blitzkrieg.state import State

_FINISH_PRIORITY = 10  # placing no arrow is tried before any arrow that expects fewer VP than this


class Decision(NamedTuple):
    value: float
    """The value of the state for the Germans, from -1 to 1."""
    moves: list[Move]
    """The mover's plan for the rest of the step."""


def decide(planner: PlanEvaluator, state: State) -> Decision:
    """Searches a state until the search is done or the planner's budget is spent."""
    model = planner.model
    deployment = model.position(state)
    position = deployment.position
    if planning.is_german_planning(state):
        value, targets = best_arrows(planner, deployment)
        return Decision(value, _as_moves(model, "attack", targets.items()))
    if state.step == "march":
        value, marches = best_marches(planner, position, model.army(state.mover))
        return Decision(value, _as_moves(model, "march", marches))
    if state.step == "over":
        # The last turn has been counted towards the evacuation already.
        return Decision(planner.evaluate(position._replace(dunkirk_turns=0), AFTER_MARCHES), [])
    if state.step == "roll":
        return _await_dice(planner, state)
    return _best_single_move(planner, state)


def _as_moves(model: FastModel, verb: str, orders: Iterable[tuple[int, int]]) -> list[Move]:
    """A move for each troop and area, and then the move that ends the step."""
    moves = [f"{verb} {model.troop_names[troop]} {model.area_bits.names[area]}" for troop, area in orders]
    return [*moves, FINISH]


def _await_dice(planner: PlanEvaluator, state: State) -> Decision:
    position, arrows = planner.model.position(state)
    try:
        value = planner.value_of_battles(
            position, arrows, planner.limits.full_samples, _schwerpunkt(planner.model, state)
        )
    except BudgetSpent:
        first_move = sequence.moves(planner.model.index, state)[0]
        return Decision(0.0, [first_move])
    return Decision(value, [])


def _best_single_move(planner: PlanEvaluator, state: State) -> Decision:
    """Values every move quickly, and then the best few in full."""
    limits = planner.limits
    sign = sign_of(state.mover)
    moves = _likeliest_first(planner.model.index, state)
    values = {moves[0]: 0.0}
    with suppress(BudgetSpent):
        for samples in (limits.quick_samples, limits.full_samples):
            this_pass = {}
            for move in moves:
                this_pass[move] = sign * value_after_move(planner, state, move, samples)
                values = this_pass  # a pass that is cut short still counts, as it began with the likeliest moves
            ranked = sorted(values, key=lambda move: values[move], reverse=True)
            moves = ranked[: 1 + limits.replies]
    best = max(values, key=lambda move: values[move])
    return Decision(sign * values[best], [best])


def _likeliest_first(index: Index, state: State) -> list[Move]:
    """The legal moves, ordered by the VP that the mover can expect from the battle that each affects."""

    def expected_vp(move: Move) -> float:
        staged = forecast.stage(state, move)
        if staged is None:
            return _FINISH_PRIORITY if move == FINISH else 0
        odds = forecast.odds(index, staged.state, staged.area)
        win_chance = odds.chance if odds.attack.side == state.mover else 1 - odds.chance
        return win_chance * index.areas[odds.area].vp

    return sorted(sequence.moves(index, state), key=expected_vp, reverse=True)


def _schwerpunkt(model: FastModel, state: State) -> int:
    return model.area_bits.index[state.schwerpunkt] if state.schwerpunkt else NOWHERE


def value_after_move(planner: PlanEvaluator, state: State, move: Move, samples: int) -> float:
    """The value for the Germans of any move but a German arrow or a march. Raises BudgetSpent as the planner does."""
    model = planner.model
    if state.step in ("retreat", "commit"):
        after = sequence.apply(model.index, state, move, None)
    else:
        staged = forecast.stage(state, move)
        after = staged.state if staged else state
    deployment = model.position(after)
    if state.step == "retreat":
        return planner.value(model.after_retreats(deployment.position), BEFORE_MARCHES)
    if after.schwerpunkt:
        return planner.value_of_battles(deployment.position, deployment.arrows, samples, _schwerpunkt(model, after))
    if state.step == "arrival":
        options = heuristics.allied_arrow_options(model, deployment)[: planner.limits.replies]
        return min(planner.value_of_battles(position, arrows, samples) for position, arrows in options)
    return planner.value_of_battles(deployment.position, deployment.arrows, samples)

"""Puts each kind of decision to the right search, and turns its answer back into moves."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from maproom.core.ai.batches import Array
from maproom.core.ai.budget import BudgetSpent
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.blitzkrieg.ai import battles, heuristics, trials, turn_zero
from maproom.core.games.blitzkrieg.ai.arrow_search import best_arrows
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.limits import Effort
from maproom.core.games.blitzkrieg.ai.march_search import best_marches
from maproom.core.games.blitzkrieg.ai.planner import RESULT, Planner, merit
from maproom.core.games.blitzkrieg.ai.position import Stage
from maproom.core.games.blitzkrieg.ai.signs import sign_of
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import forecast, planning, sequence, victory
from maproom.core.games.blitzkrieg.scenario import GERMAN
from maproom.core.games.blitzkrieg.state import State

_FINISH_PRIORITY = 10  # with no time to search, placing no arrow is better than any that expects fewer VP than this
_ARROW_COST = 1e-4  # what the Allied arrow must gain, in merit, to be worth placing


class Decision(NamedTuple):
    value: float
    """The Germans' chance of a win less that of a loss. It means nothing if the search was cut short."""
    moves: Sequence[Move]
    """The mover's plan for the rest of the step. It is empty for the dice, and at the end of the game."""


def decide(planner: Planner, state: State) -> Decision:
    """Searches a state until the search is done or the planner's budget is spent."""
    model = planner.model
    if state.step == "over":
        winner = victory.current_result(model.index, state).winner
        return Decision(sign_of(winner) if winner else 0, ())
    if state.turn == 0:
        return _decide_turn_zero(planner, state)
    if state.step == "roll":
        return _await_dice(planner, state)
    if planning.is_german_planning(state):
        return _plan_arrows(planner, state)
    if state.step == "march":
        army = model.germans if state.mover == GERMAN else model.allies
        values, [marches] = best_marches(planner, model.positions([state]), army)
        return Decision(values[RESULT].item(), _as_moves(model, "march", marches))
    return _best_single_move(planner, state)


def _decide_turn_zero(planner: Planner, state: State) -> Decision:
    """Values each move by the turn 1 that it leads to."""
    index = planner.model.index
    moves = [] if state.step == "roll" else _likeliest_first(index, state)
    decision = Decision(0, moves[:1])
    with suppress(BudgetSpent):
        if state.step == "roll":
            return Decision(_turn_one_values(planner, state)[RESULT].item(), ())
        values = np.stack([_turn_one_values(planner, _after(index, state, move)) for move in moves], axis=1)
        best = int((sign_of(state.mover) * merit(values)).argmax())
        decision = Decision(values[RESULT, best].item(), (moves[best],))
    return decision


def _turn_one_values(planner: Planner, state: State) -> Array:
    chances, starts = zip(*turn_zero.endings(planner.model.index, state), strict=True)
    values = planner.battle_values(planner.model.positions(starts), planner.limits.comparing)
    expected: Array = (values * np.array(chances)).sum(axis=1)
    return expected


def _plan_arrows(planner: Planner, state: State) -> Decision:
    """The arrows are placed in order of their areas' VP, and the stronger troop first."""
    model = planner.model
    positions = model.positions([state])
    plan = best_arrows(planner, positions)
    powers = model.powers(positions)
    arrows = [(troop, area) for troop, area in enumerate(plan.targets[:, 0].tolist()) if area != model.areas.nowhere]
    arrows.sort(key=lambda arrow: (model.areas.vp.item(arrow[1]), powers.item(arrow[0])), reverse=True)
    return Decision(plan.values[RESULT].item(), _as_moves(model, "attack", arrows))


def _as_moves(model: FastModel, verb: str, orders: Iterable[tuple[int, int]]) -> Sequence[Move]:
    """A move for each troop and area, and then the move that ends the step."""
    moves = [f"{verb} {model.troop_names[troop]} {model.areas.names[area]}" for troop, area in orders]
    return (*moves, FINISH)


def _await_dice(planner: Planner, state: State) -> Decision:
    model = planner.model
    samples = planner.limits.deciding.samples
    positions, throws = heuristics.battle_throws(model, model.positions([state]))
    throws_now = trials.throws_so_far(model, state)
    if model.index.is_low_luck:
        outcomes = battles.given_rolls(battles.outcomes(model, positions, throws, samples), throws[0], throws_now)
    else:
        outcomes = battles.outcomes(model, positions, throws_now[None], samples)
    with suppress(BudgetSpent):
        return Decision(planner.expected_values(positions, outcomes)[RESULT].item(), ())
    return Decision(0, ())


def _best_single_move(planner: Planner, state: State) -> Decision:
    """Compares all the moves, and then decides among the best few."""
    limits = planner.limits
    moves = _likeliest_first(planner.model.index, state)
    decision = Decision(0, (moves[0],))
    with suppress(BudgetSpent):
        if len(moves) > limits.finalists:
            ranked = _best_first(planner, state, moves, limits.comparing)
            decision = ranked[0]
            moves = [finalist.moves[0] for finalist in ranked[: limits.finalists]]
        decision = _best_first(planner, state, moves, limits.deciding)[0]
    return decision


def _best_first(planner: Planner, state: State, moves: Sequence[Move], effort: Effort) -> list[Decision]:
    values = _values_after(planner, state, moves, effort)
    is_arrow = np.array([move.startswith("attack") for move in moves])
    merits = sign_of(state.mover) * merit(values) - _ARROW_COST * is_arrow
    return [Decision(values[RESULT, number].item(), (moves[number],)) for number in np.argsort(-merits, kind="stable")]


def _likeliest_first(index: Index, state: State) -> list[Move]:
    """The moves worth trying, ordered by the VP that the mover can expect from the battle that each affects."""
    expected_vp: dict[Move, float] = {}
    for move in sequence.moves(index, state):
        staged = forecast.stage(state, move)
        if staged is None:
            expected_vp[move] = _FINISH_PRIORITY if move == FINISH else 0
            continue
        odds = forecast.odds(index, staged.state, staged.area)
        win_chance = odds.chance if odds.attack.side == state.mover else 1 - odds.chance
        if win_chance or state.step != "arrows":
            expected_vp[move] = win_chance * index.areas[odds.area].vp
    return sorted(expected_vp, key=lambda move: expected_vp[move], reverse=True)


def _values_after(planner: Planner, state: State, moves: Sequence[Move], effort: Effort) -> Array:
    """The values of any moves but German arrows and marches."""
    model = planner.model
    positions = model.positions([_after(model.index, state, move) for move in moves])
    if state.step == "retreat":
        return planner.values(model.after_retreats(positions), Stage.BEFORE_MARCHES)
    if state.step == "arrival":
        return planner.best_replies(positions, effort, has_arrived=True).values
    return planner.battle_values(positions, effort)


def _after(index: Index, state: State, move: Move) -> State:
    """The state after a move, stopping short of the battles."""
    if state.step in ("retreat", "commit"):
        return sequence.apply(index, state, move, None)
    staged = forecast.stage(state, move)
    return staged.state if staged else state

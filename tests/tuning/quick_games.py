"""The Germans' winning chances in many openings at once, by the quick self-play that trains the value network."""

from math import inf

import numpy as np

from maproom.core.ai.batch_network import BatchNetwork
from maproom.core.ai.budget import Budget
from maproom.core.games.blitzkrieg.ai import battles, heuristics, trials, weights
from maproom.core.games.blitzkrieg.ai.arrow_search import best_arrows
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.march_search import best_marches
from maproom.core.games.blitzkrieg.ai.planner import RESULT, Planner
from maproom.core.games.blitzkrieg.ai.position import Stage
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import sequence
from tuning.blitzkrieg import LAST_TURN_LIMITS, LIMITS

BATCH = 48


def searched(scenarios):
    """What a search of turn 1 makes of each scenario. They may differ only in their deployments."""
    return np.hstack([_as_chances(_plan(planner, positions).values) for planner, positions in _batches(scenarios)])


def played(scenarios, random):
    """The result of one game of each, with the luck of the dice taken out."""
    return np.hstack([_as_chances(_play(planner, positions, random)) for planner, positions in _batches(scenarios)])


def _batches(scenarios):
    model = FastModel(Index(scenarios[0]))
    network = BatchNetwork(weights.WEIGHTS)
    for first in range(0, len(scenarios), BATCH):
        openings = [sequence.start(Index(scenario)) for scenario in scenarios[first : first + BATCH]]
        yield Planner(model, network, LIMITS, Budget(inf)), model.positions(openings)


def _as_chances(values):
    return (1 + values[RESULT]) / 2


def _plan(planner, positions):
    """The positions once both sides have planned the turn, and their values."""
    model = planner.model
    if positions.turn > 1 or model.scenario.opening.schwerpunkt is None:
        positions = model.with_arrows(positions, model.germans, best_arrows(planner, positions).targets)
    return planner.best_replies(positions, planner.limits.deciding)


def _play(planner, positions, random):
    model = planner.model
    luck = 0
    while positions.turn < model.scenario.turns:
        plans = _plan(planner, positions)
        committed, [throws] = heuristics.battle_throws(model, plans.positions)
        positions = battles.after_battles(model, committed, trials.roll(model, committed, throws, random))
        luck += planner.values(positions, Stage.BEFORE_MARCHES) - plans.values
        for army in (model.germans, model.allies):
            positions = _after_best_marches(planner, positions, army)
        positions = model.next_turn(positions)
    planner.limits = LAST_TURN_LIMITS
    return _plan(planner, positions).values - luck


def _after_best_marches(planner, positions, army):
    _, plans = best_marches(planner, positions, army)
    at = positions.at.copy()
    fortified = positions.fortified.copy()
    for column, plan in enumerate(plans):
        for troop, area in plan:
            at[troop, column] = area
            fortified[troop, column] = False
    return positions._replace(at=at, fortified=fortified).with_spent(army)

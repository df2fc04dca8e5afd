"""Fits Blitzkrieg France's value network by self-play on the fast model, with many games in each batch.

A position's target is what the search made of it, corrected by how the rest of that game went with its luck taken out.
"""

import time
from math import inf
from pathlib import Path

import numpy as np

from maproom.core.ai.batch_network import BatchNetwork
from maproom.core.ai.budget import Budget
from maproom.core.games.blitzkrieg.ai import battles, heuristics, trials, weights
from maproom.core.games.blitzkrieg.ai.arrow_search import best_arrows
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.features import features
from maproom.core.games.blitzkrieg.ai.limits import Effort, SearchLimits
from maproom.core.games.blitzkrieg.ai.march_search import best_marches
from maproom.core.games.blitzkrieg.ai.planner import Planner
from maproom.core.games.blitzkrieg.ai.position import Stage
from maproom.core.registry import game_for
from maproom.scenarios import loader
from tuning import layered_network

HIDDEN_UNITS = (64, 32)
GAMES_IN_A_BATCH = 24
ROUNDS_KEPT = 8
HINDSIGHT = 0.6  # the share of the next position's error that is added to a position's target
LIMITS = SearchLimits(
    rounds=2,
    plans_varied=1,
    variations=40,
    refutations=0,
    screening=Effort(samples=6, replies=1, replies_in_full=1),
    shortlist=3,
    comparing=Effort(samples=12, replies=3, replies_in_full=3),
    finalists=1,
    deciding=Effort(samples=64, replies=6, replies_in_full=2, schwerpunkts=2),
    beam_width=2,
)
# The last turn's outcomes are quick to judge, and all earlier values rest on its own.
LAST_TURN_LIMITS = LIMITS._replace(
    rounds=3,
    screening=Effort(samples=18, replies=1, replies_in_full=1),
    shortlist=4,
    comparing=Effort(samples=36, replies=5, replies_in_full=2, schwerpunkts=3),
    finalists=2,
    deciding=Effort(samples=256, replies=12, replies_in_full=3, schwerpunkts=8),
)

# The shares of the batches that have each option. The rest have a grade.
HANDICAP_SHARE = 0.35
PRINTED_SHARE = 0.08
DEPLOYMENT_SHARE = 0.7  # of those with a grade
LOW_LUCK_SHARE = 0.25

# Sometimes a side marches or attacks at random, so that bad positions are learnt too.
EXPLORE_CHANCE = 0.25
KEEP_ARROW_CHANCE = 0.6
RANDOM_MARCHES = 2


def main(rounds=12, games=1200):
    """Each round plays games with the weights so far, fits the network to the last few rounds, and writes it."""
    scenario = loader.load_builtin("blitzkrieg-france")
    random = np.random.default_rng(len(weights.WEIGHTS))
    network = BatchNetwork(weights.WEIGHTS)
    kept = []
    for number in range(1, int(rounds) + 1):
        kept.append(play_round(scenario, network, int(games), random))
        inputs, targets = kept[-1]
        error = np.std(network(inputs) - targets, axis=1)
        network = refit(network, kept[-ROUNDS_KEPT:], random)
        print(f"Round {number}, {time.process_time():.0f} s: errors before fitting {error.round(3)}", flush=True)


def play_round(scenario, network, games, random):
    """The features and the targets of the positions in some games."""
    samples = []
    for _ in range(games // GAMES_IN_A_BATCH):
        game = game_for(scenario, _options(scenario, random))
        samples += _samples(Planner(FastModel(game.index), network, LIMITS, Budget(inf)), game.start(), random)
    return [np.hstack(tables).astype(np.float32) for tables in zip(*samples, strict=True)]


def refit(network, rounds, random):
    """Fits the network to the positions of some rounds, and writes its weights."""
    inputs, targets = (np.hstack(tables) for tables in zip(*rounds, strict=True))
    text = layered_network.written(layered_network.fit(network, inputs, targets, random))
    Path(weights.__file__).write_text(f'"""Written by `make tune ARGS=blitzkrieg`."""\n\nWEIGHTS = """\n{text}\n"""\n')
    return BatchNetwork(text)


def _options(scenario, random):
    draw = random.random()
    if draw < HANDICAP_SHARE:
        return {"handicap": True}
    options = {"low-luck": bool(random.random() < LOW_LUCK_SHARE)}
    if draw < HANDICAP_SHARE + PRINTED_SHARE:
        return options
    most = {option.id: option.most for option in scenario.options}
    options["grade"] = int(random.integers(most["grade"] + 1))
    if random.random() < DEPLOYMENT_SHARE:
        options["deployment"] = int(random.integers(most["deployment"] + 1))
    return options


def _samples(planner, opening, random):
    """Plays a batch of games, and returns the features and the targets of each batch of positions."""
    samples = []
    next_errors = 0
    for positions, stage, values in reversed(_play(planner, opening, random)):
        targets = values + HINDSIGHT * next_errors
        samples.append((features(planner.model, positions, stage), targets))
        next_errors = targets - planner.values(positions, stage)
    return samples


def _play(planner, opening, random):
    """Returns the positions that were searched, in order, each with its stage and the search's values."""
    model = planner.model
    history = []
    positions = model.positions([opening])
    copies = np.zeros(GAMES_IN_A_BATCH, int)
    if opening.step == "arrows":
        positions = _attack(planner, positions.take(copies), best_arrows(planner, positions).targets[:, copies], random)
    else:
        positions = _fight(model, positions.take(copies), random)
    while True:
        for army, stage in ((model.germans, Stage.BEFORE_MARCHES), (model.allies, Stage.AFTER_GERMAN_MARCHES)):
            values, marches = best_marches(planner, positions, army)
            history.append((positions, stage, values))
            positions = _march(model, positions, army, marches, random)
        upcoming = model.next_turn(positions)
        if upcoming.turn == model.scenario.turns:
            planner.limits = LAST_TURN_LIMITS
        plans = best_arrows(planner, upcoming)
        history.append((positions, Stage.AFTER_MARCHES, plans.values))
        if upcoming.turn == model.scenario.turns:
            return history
        positions = _attack(planner, upcoming, plans.targets, random)


def _attack(planner, positions, targets, random):
    """Places the planned arrows or, when exploring, only some of them, and fights the battles."""
    model = planner.model
    is_dropped = (random.random(positions.size) < EXPLORE_CHANCE) & (random.random(targets.shape) > KEEP_ARROW_CHANCE)
    planned = model.with_arrows(positions, model.germans, np.where(is_dropped, model.areas.nowhere, targets))
    return _fight(
        model, planner.best_replies(planned, Effort(samples=12, replies=4, replies_in_full=4)).positions, random
    )


def _fight(model, positions, random):
    committed, [throws] = heuristics.battle_throws(model, positions)
    return battles.after_battles(model, committed, trials.roll(model, committed, throws, random))


def _march(model, positions, army, plans, random):
    """Makes the planned marches or, when exploring, the first few of them and then some at random."""
    positions = positions.take(np.arange(positions.size))
    is_exploring = random.random(positions.size) < EXPLORE_CHANCE
    for column, plan in enumerate(plans):
        length = random.integers(len(plan) + 1) if is_exploring[column] else len(plan)
        for troop, area in plan[:length]:
            _move(positions, column, troop, area)
    for _ in range(RANDOM_MARCHES):
        columns, troops, areas = model.marches(positions, army)
        for column in np.intersect1d(np.flatnonzero(is_exploring), columns):
            march = random.choice(np.flatnonzero(columns == column))
            _move(positions, column, troops[march], areas[march])
        is_exploring &= random.random(positions.size) < KEEP_ARROW_CHANCE
    return positions.with_spent(army)


def _move(positions, column, troop, area):
    positions.at[troop, column] = area
    positions.spent[troop, column] = True
    positions.fortified[troop, column] = False

"""Self-play on Blitzkrieg France's fast model, which gives the samples that its value network is fitted to."""

from functools import lru_cache
from math import inf
from random import Random
from typing import NamedTuple

from maproom.core.ai.budget import Budget
from maproom.core.ai.value_network import ValueNetwork
from maproom.core.games.blitzkrieg.ai import heuristics, trials, weights
from maproom.core.games.blitzkrieg.ai.arrow_search import best_arrows
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.features import AFTER_GERMAN_MARCHES, AFTER_MARCHES, BEFORE_MARCHES, features
from maproom.core.games.blitzkrieg.ai.march_search import best_marches
from maproom.core.games.blitzkrieg.ai.planner import PlanEvaluator, SearchLimits, make_evaluator
from maproom.core.games.blitzkrieg.ai.position import Deployment, Position
from maproom.core.registry import game_for
from maproom.scenarios import loader

__all__ = ["UNITS", "samples", "weights"]

UNITS = 20  # in the network's hidden layer
LIMITS = SearchLimits(work=0, quick_samples=4, full_samples=8, replies=2, restarts=0, beam_width=1)
HANDICAP_EVERY = 5  # one game in so many has the handicap
HINDSIGHT = 0.7  # the share of the next position's error that is added to a position's target

# Sometimes a side marches or attacks at random, so that bad positions are learnt too.
EXPLORE_CHANCE = 0.3
KEEP_ARROW_CHANCE = 0.6
RANDOM_MARCH_CHANCE = 0.7


class Searched(NamedTuple):
    """A position that came up in self-play, and the value that the search gave it."""

    position: Position
    stage: int
    value: float


def samples(weights_text, seed):
    """Plays one game, and returns each position's features with the value that the network should give them."""
    game, model, evaluate = _set_up(weights_text, handicap=seed % HANDICAP_EVERY == 0)
    planner = PlanEvaluator(model, evaluate, LIMITS, Budget(inf), Random(seed))
    found = []
    next_error = 0
    for position, stage, value in reversed(_play(planner, game.start())):
        target = max(-1, min(1, value + HINDSIGHT * next_error))
        found.append((features(model, position, stage), target))
        next_error = target - evaluate(position, stage)
    return found


@lru_cache(2)  # with the handicap and without
def _set_up(weights_text, handicap):
    game = game_for(loader.load_builtin("blitzkrieg-france"), {"handicap": handicap})
    model = FastModel(game.index)
    return game, model, make_evaluator(model, ValueNetwork(weights_text))


def _play(planner, opening):
    """Plays a game from its opening state, and returns the positions that were searched, in order."""
    model = planner.model
    random = planner.random
    history = []
    position = trials.fight_battles(model, model.position(opening), random, {})
    while position.turn < model.scenario.turns:
        for army, stage in ((model.germans, BEFORE_MARCHES), (model.allies, AFTER_GERMAN_MARCHES)):
            value, marches = best_marches(planner, position, army)
            history.append(Searched(position, stage, value))
            position = _march(model, position, army, marches, random)

        next_turn = Deployment(model.next_turn(position), {})
        targets = best_arrows(planner, next_turn).targets
        value = planner.value_after_replies(_with_arrows(next_turn, targets), LIMITS.full_samples, LIMITS.replies)
        history.append(Searched(position, AFTER_MARCHES, value))
        if random.random() < EXPLORE_CHANCE:
            targets = {troop: area for troop, area in targets.items() if random.random() < KEEP_ARROW_CHANCE}
        deployment = _best_allied_reply(planner, _with_arrows(next_turn, targets))
        position = trials.fight_battles(model, deployment, random, {})
    return history


def _march(model, position, army, marches, random):
    """Makes the planned marches or, when exploring, the first few of them and then some at random."""
    is_exploring = random.random() < EXPLORE_CHANCE
    if is_exploring:
        marches = marches[: random.randint(0, len(marches))]
    for troop, area in marches:
        position = model.after_march(position, troop, area)
    if is_exploring:
        while model.marches(position, army) and random.random() < RANDOM_MARCH_CHANCE:
            troop, area = random.choice(model.marches(position, army))
            position = model.after_march(position, troop, area)
    return position.with_spent(army)


def _with_arrows(deployment, targets):
    for troop, area in targets.items():
        deployment = deployment.with_arrow(troop, area)
    return deployment


def _best_allied_reply(planner, deployment):
    with_arrival = heuristics.arrival_options(planner.model, deployment)[0]
    options = heuristics.allied_arrow_options(planner.model, with_arrival)[: LIMITS.replies]
    return min(
        options, key=lambda option: planner.value_of_battles(option.position, option.arrows, LIMITS.full_samples)
    )

"""Self-play on Blitzkrieg France's sand table."""

from functools import lru_cache
from math import inf
from random import Random

from maproom.core.ai.budget import Budget
from maproom.core.ai.value_network import ValueNetwork
from maproom.core.games.blitzkrieg.ai import heuristics, trials, weights
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.features import AFTER_GERMAN_MARCHES, AFTER_MARCHES, BEFORE_MARCHES, features
from maproom.core.games.blitzkrieg.ai.planner import Planner, Rank, worth_of
from maproom.core.registry import game_for
from maproom.scenarios import loader

__all__ = ["UNITS", "samples", "weights"]

UNITS = 20
RANK = Rank(work=0, glance=4, review=8, replies=2, restarts=0, beam=1)
HINDSIGHT = 0.7
STRAYING = 0.3  # how often a side marches or attacks at random, so that bad positions are learnt too


@lru_cache(2)
def tools(text, handicap):
    game = game_for(loader.load_builtin("blitzkrieg-france"), {"handicap": handicap})
    table = FastModel(game.index)
    return game, table, worth_of(table, ValueNetwork(text))


def samples(text, seed):
    random = Random(seed)
    game, table, worth = tools(text, seed % 5 == 0)
    planner = Planner(table, worth, RANK, Budget(inf), random)
    position, steps = trials.fought(table, table.position(game.start())[0], {}, random, {}), []
    while position.turn < table.rules.turns:
        for army, stage in ((table.germans, BEFORE_MARCHES), (table.allies, AFTER_GERMAN_MARCHES)):
            value, marches = planner.marches(position, army)
            steps.append((position, stage, value))
            position = marched(table, position, army, marches, random)
        ahead = table.next_turn(position)
        _, targets = planner.arrows(ahead, {})
        steps.append((position, AFTER_MARCHES, planner.replied(*ordered(ahead, targets), RANK.review, RANK.replies)))
        if random.random() < STRAYING:
            targets = {troop: area for troop, area in targets.items() if random.random() < 0.6}
        position = trials.fought(table, *answered(planner, *ordered(ahead, targets)), random, {})
    found, surprise = [], 0
    for position, stage, value in reversed(steps):
        target = max(-1, min(1, value + HINDSIGHT * surprise))
        found.append((features(table, position, stage), target))
        surprise = target - worth(position, stage)
    return found


def marched(table, position, army, marches, random):
    strays = random.random() < STRAYING
    for march in marches[: random.randint(0, len(marches))] if strays else marches:
        position = table.marched(position, *march)
    while strays and (ways := table.marches(position, army)) and random.random() < 0.7:
        position = table.marched(position, *random.choice(ways))
    return position._replace(spent=position.spent | sum(1 << troop for troop in army))


def ordered(position, targets):
    arrows = {}
    for troop, area in targets.items():
        position, arrows = heuristics.with_arrow(position, arrows, troop, area)
    return position, arrows


def answered(planner, position, arrows):
    table = planner.table
    answers = heuristics.allied_arrows(table, heuristics.arrival_places(table, position)[0], arrows)[: RANK.replies]
    return min(answers, key=lambda answer: planner.battles(*answer, RANK.review))

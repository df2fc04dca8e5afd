"""Self-play on Red Thunder's sand table."""

from functools import lru_cache
from math import inf
from random import Random

from maproom.core.ai.budget import Budget
from maproom.core.games.red_thunder.ai import weights
from maproom.core.games.red_thunder.ai.fast_model import FastModel
from maproom.core.games.red_thunder.ai.levels import Search
from maproom.core.registry import game_for
from maproom.scenarios import loader

__all__ = ["UNITS", "samples", "weights"]

UNITS = 12
HINDSIGHT = 0.8
STRAYING = 0.2


@lru_cache(2)
def table_for(text, boards):
    game = game_for(loader.load_builtin("red-thunder"), {"boards": boards})
    return FastModel(game.index, text), game.start().pact_areas


def samples(text, seed):
    random = Random(seed)
    table, start = table_for(text, 1 + (seed % 8 == 0))
    search, pact, steps = Search(table, Budget(inf)), table.ground.mask(start), []
    for won in range(table.pins):
        steps.append((pact, won, search.between_games(pact, won, 1)))
        _, arrow = search.best_arrow(pact, won, side := random.random() < table.pact_arrow[won], 0)
        if random.random() < STRAYING and table.arrows(pact, side):
            arrow = random.choice(table.arrows(pact, side))[1:]
        if arrow:
            pact = table.fought(pact, bool(pact >> arrow[0] & 1), *arrow, None, random)
    found, surprise = [], 0
    for pact, won, value in reversed(steps):
        target = max(-1, min(1, value + HINDSIGHT * surprise))
        found.append((table.features(pact, won), target))
        surprise = target - table.worth(pact, won)
    return found

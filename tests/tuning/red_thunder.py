"""Training samples for Red Thunder's value network, from self-play on its fast model."""

from functools import lru_cache
from math import inf
from random import Random
from typing import NamedTuple

from maproom.core.ai.budget import Budget
from maproom.core.games.red_thunder.ai import weights
from maproom.core.games.red_thunder.ai.fast_model import FastModel, is_pact_area
from maproom.core.games.red_thunder.ai.search import Search
from maproom.core.registry import game_for
from maproom.scenarios import loader

__all__ = ["UNITS", "samples", "weights"]

UNITS = 12  # in the network's hidden layer
HINDSIGHT = 0.8  # how much of the network's error in the next position is passed back to this one's target
EXPLORATION = 0.2  # the chance of a random arrow in place of the best
TWO_BOARDS_EVERY = 8  # campaigns, so that the network also learns the longer game


class Visit(NamedTuple):
    """A position between battles, and the value that the search gave it."""

    pact: int
    pins_won: int
    searched_value: float


def samples(weights_text, seed, ground=False):
    """Plays one campaign with these weights. Returns each position's features and target value, the last first."""
    boards = 2 if seed % TWO_BOARDS_EVERY == 0 else 1
    model, opening = _model_and_opening(weights_text, boards, ground)
    visits = _self_play(model, opening, Random(seed))

    found = []
    error = 0
    for pact, pins_won, searched_value in reversed(visits):
        target = max(-1, min(1, searched_value + HINDSIGHT * error))
        found.append((model.features(pact, pins_won), target))
        error = target - model.value(pact, pins_won)
    return found


@lru_cache(2)
def _model_and_opening(weights_text, boards, ground):
    """A fast model with these weights, and the mask of the areas that the Pact starts with."""
    game = game_for(loader.load_builtin("red-thunder"), {"boards": boards, "ground": ground})
    model = FastModel(game.index, weights_text)
    return model, model.areas.mask(game.start().pact_areas)


def _self_play(model, pact, random):
    search = Search(model, Budget(inf))
    visits = []
    for pins_won in range(model.pin_count):
        visits.append(Visit(pact, pins_won, search.position_value(pact, pins_won, depth=1)))
        for_pact = random.random() < model.pact_arrow_chances[pins_won]
        arrow = search.best_arrow(pact, pins_won, for_pact, depth=0)
        if random.random() < EXPLORATION and model.arrows(pact, for_pact):
            arrow = random.choice(model.arrows(pact, for_pact))
        if arrow:
            pact = model.fight(pact, is_pact_area(pact, arrow.origin), arrow.origin, arrow.target, None, random)
    return visits

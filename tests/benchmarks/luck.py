"""What the dice gave the first side in a Firestorm game, from -1 to 1, by the staff's valuation.

Each roll counts for what it made of the position, less the mean over all that it might have made. So the sum averages
nothing, however good or bad the valuation, and taking it from a result removes noise without favouring either player.
"""

from itertools import pairwise
from math import inf
from random import Random
from statistics import mean

from maproom.core.ai.budget import Budget
from maproom.core.ai.value_network import ValueNetwork
from maproom.core.engine.game import CHANCE
from maproom.core.games.blitzkrieg.ai import fast_model, planner, weights
from maproom.core.games.blitzkrieg.ai.features import BEFORE_MARCHES
from maproom.core.games.blitzkrieg.ai.levels import COLONEL
from maproom.core.games.blitzkrieg.rules import battle
from maproom.core.games.red_thunder.ai.fast_model import FastModel
from maproom.core.games.red_thunder.ai.search import Search
from maproom.core.games.red_thunder.scenario import PACT


def _steps(match):
    return pairwise([match.origin.state, *(ply.state for ply in match.plies)])


def blitzkrieg(match):
    """A turn's dice are taken together."""
    index = match.game.index
    model = fast_model.FastModel(index)
    area_numbers = model.area_bits.index
    evaluate = planner.make_evaluator(model, ValueNetwork(weights.WEIGHTS))
    search = planner.PlanEvaluator(model, evaluate, COLONEL, Budget(inf), Random(0))
    dice = (int(ply.move.split()[1]) for ply in match.plies if ply.mover == CHANCE)
    luck = 0
    for state, _ in _steps(match):
        if state.step == "roll" and not state.rolls:
            position, arrows = model.position(state)
            won = 0
            for number, area in enumerate(state.battles):
                attack, defence = battle.forces(index, state, number)
                if battle.winner(attack, defence, (next(dice), next(dice))) == attack.side:
                    won |= 1 << area_numbers[area]
            committed = sum(fought.committed for fought in model.battles(position))
            luck += evaluate(model.after_battles(position, arrows, committed, won), BEFORE_MARCHES)
            luck -= search.value_of_battles(position, arrows, inf, area_numbers[state.schwerpunkt])
    return luck


def red_thunder(match):
    game = match.game
    search = Search(FastModel(game.index), Budget(inf))

    def value(state):
        if game.to_move(state) == CHANCE and state.current:
            return expected(state)
        if game.to_move(state) in game.sides:
            best = max if state.mover == PACT else min
            return best(search.move_value(state, move, 0) for move in game.moves(state))
        return search.move_value(state, "", 0)

    def expected(state):
        return mean(value(game.apply(state, roll)) for roll in game.moves(state))

    return sum(value(after) - expected(state) for state, after in _steps(match) if game.to_move(state) == CHANCE)

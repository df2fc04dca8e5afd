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
from maproom.core.games.red_thunder.ai.levels import Search
from maproom.core.games.red_thunder.scenario import PACT


def _steps(match):
    return pairwise([match.origin.state, *(ply.state for ply in match.plies)])


def blitzkrieg(match):
    """A turn's dice are taken together."""
    theatre, luck = match.game.index, 0
    table = fast_model.FastModel(theatre)
    worth = planner.worth_of(table, ValueNetwork(weights.WEIGHTS))
    advisor = planner.Planner(table, worth, COLONEL, Budget(inf), Random(0))
    dice = (int(ply.move.split()[1]) for ply in match.plies if ply.mover == CHANCE)
    for state, _ in _steps(match):
        if state.step == "roll" and not state.rolls:
            (position, arrows), index, won = table.position(state), table.ground.index, 0
            for number, area in enumerate(state.battles):
                attack, defence = battle.forces(theatre, state, number)
                won |= (battle.winner(attack, defence, (next(dice), next(dice))) == attack.side) << index[area]
            committed = sum(each.committed for each in table.battles(position))
            luck += worth(table.after_battles(position, arrows, committed, won), BEFORE_MARCHES)
            luck -= advisor.battles(position, arrows, inf, index[state.schwerpunkt])
    return luck


def red_thunder(match):
    game = match.game
    search = Search(FastModel(game.index), Budget(inf))

    def worth(state):
        if game.to_move(state) == CHANCE and state.current:
            return expected(state)
        if game.to_move(state) in game.sides:
            return (max if state.mover == PACT else min)(search.move(state, move, 0) for move in game.moves(state))
        return search.move(state, "", 0)

    def expected(state):
        return mean(worth(game.apply(state, roll)) for roll in game.moves(state))

    return sum(worth(after) - expected(state) for state, after in _steps(match) if game.to_move(state) == CHANCE)

"""What the dice gave the first side in a Firestorm game, from -1 to 1, by the staff's valuation.

Each roll counts for what it made of the position, less the mean over all that it might have made. So the sum averages
nothing, however good or bad the valuation, and taking it from a result removes noise without favouring either player.
"""

from functools import cache
from itertools import pairwise
from math import inf
from statistics import mean

import numpy as np

from maproom.core.ai.batch_network import BatchNetwork
from maproom.core.ai.budget import Budget
from maproom.core.engine.game import CHANCE
from maproom.core.games.blitzkrieg.ai import fast_model, weights
from maproom.core.games.blitzkrieg.ai.battles import after_battles
from maproom.core.games.blitzkrieg.ai.limits import MARSHAL, Effort
from maproom.core.games.blitzkrieg.ai.planner import MARGIN, RESULT, Planner
from maproom.core.games.blitzkrieg.ai.position import Stage
from maproom.core.games.blitzkrieg.ai.signs import sign_of
from maproom.core.games.blitzkrieg.rules import battle
from maproom.core.games.red_thunder.ai.fast_model import FastModel
from maproom.core.games.red_thunder.ai.search import Search
from maproom.core.games.red_thunder.scenario import PACT


def _steps(match):
    return pairwise([match.origin.state, *(ply.state for ply in match.plies)])


def blitzkrieg_shares(match, side, first_turn=1):
    """A side's share of the win, with a draw as half: as played, and less the luck from a turn on."""
    played = 0.5 if match.result.winner is None else float(match.result.winner == side)
    return played, played - sign_of(side) * float(_blitzkrieg(match, first_turn)[RESULT]) / 2


def blitzkrieg(match):
    return _blitzkrieg(match, first_turn=1)[MARGIN]


def _blitzkrieg(match, first_turn):
    """In the planner's two rows. A turn's dice are taken together."""
    index = match.game.index
    model = fast_model.FastModel(index)
    planner = Planner(model, BatchNetwork(weights.WEIGHTS), MARSHAL, Budget(inf))
    dice = (int(ply.move.split()[1]) for ply in match.plies if ply.mover == CHANCE)
    luck = np.zeros((2, 1))
    for state, _ in _steps(match):
        if state.step == "roll" and not state.rolls:
            won = []
            for number, area in enumerate(state.battles):
                attack, defence = battle.forces(index, state, number)
                if battle.winner(attack, defence, (next(dice), next(dice))) == attack.side:
                    won.append(area)
            if state.turn < first_turn:
                continue
            positions = model.positions([state])
            luck += planner.values(after_battles(model, positions, model.areas.column(won)), Stage.BEFORE_MARCHES)
            luck -= planner.battle_values(positions, Effort(2 ** len(state.battles), replies=1, replies_in_full=1))
    return luck[:, 0]


def red_thunder(match):
    game = match.game
    search = Search(FastModel(game.index), Budget(inf))

    @cache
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

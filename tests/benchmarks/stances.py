"""Red Thunder with the option `ground`: who wins between marshals, and how much the choice of stance matters.

`stances:GAMES`. A stance's cost is worked out at each battle, from the exact odds and the marshal's value of each
outcome. It is in levels of victory, as the ladder's edges are.
"""

import statistics
from collections import Counter
from math import inf

from benchmarks.opponent import RANKS
from maproom.core.ai.budget import Budget
from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.games.red_thunder.ai.fast_model import shared_model
from maproom.core.games.red_thunder.ai.search import Search
from maproom.core.games.red_thunder.scenario import PACT
from maproom.core.registry import game_for
from maproom.scenarios import loader

GAMES = 100
LEAST_SHARE_OF_WINS = 0.3
LEAST_SHARE_OF_A_STANCE = 0.15
LEAST_COST_OF_A_HABIT = 0.1  # about the edge of one computer level over the next


def rows(folder, games=GAMES):
    game = game_for(loader.load_builtin("red-thunder"), {"ground": True})
    matches = [_played(game, seed) for seed in range(int(games))]
    winners = Counter(match.result.winner for match in matches)
    for side in game.sides:
        is_met = winners[side] >= LEAST_SHARE_OF_WINS * len(matches)
        yield f"Wins of {side}, in {len(matches)} games between marshals", str(winners[side]), is_met

    campaigns = [{side: _costs_of_defences(match, side) for side in game.sides} for match in matches]
    for stance in game.index.legal_stances:
        for side in game.sides:
            costs = [defence[stance] for campaign in campaigns for defence in campaign[side]]
            share = costs.count(0) / len(costs)
            figure = f"{share:.0%}; it costs {sum(costs) / len(matches):.2f} a game to pick it always"
            yield f"{side}: {stance} is best, of {len(costs)} defences", figure, share >= LEAST_SHARE_OF_A_STANCE
        totals = [_cost_of_habit(campaign, stance) for campaign in campaigns]
        cost = statistics.mean(totals)
        figure = f"{cost:.2f} ± {statistics.stdev(totals) / len(totals) ** 0.5:.2f}"
        yield f"Cost of always picking {stance}, for the mean side", figure, cost >= LEAST_COST_OF_A_HABIT


def _played(game, seed):
    match = Match.begin(game, seed=seed)
    while match.to_move:
        match = match.play(choose_move(match, "marshal"))
    return match


def _costs_of_defences(match, side):
    """For each of a side's decided battles in defence, what each stance would have lost against the best."""
    search = Search(shared_model(match.game.index), Budget(inf))
    scale = max(RANKS.values()) * (1 if side == PACT else -1)
    last_for_pin = {ply.state.current.pin: ply.state for ply in match.plies if ply.state.step == "stance"}
    defences = []
    for state in last_for_pin.values():  # the odds leave draws out, so a battle that is fought again counts once
        if state.mover == side:
            stances = match.game.index.legal_stances
            values = {stance: scale * search.move_value(state, f"stance {stance}", depth=0) for stance in stances}
            defences.append({stance: max(values.values()) - value for stance, value in values.items()})
    return defences


def _cost_of_habit(campaign, stance):
    return statistics.mean(sum(defence[stance] for defence in defences) for defences in campaign.values())

"""The ladder of computer levels: each against the one below, in pairs of games with the same dice."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise

from maproom.core.bots import suggest
from maproom.core.games import game_for
from maproom.core.match import Match
from maproom.scenarios import loader

LADDERS = {"blitzkrieg-france": 400, "red-thunder": 60}
"""And the pairs of games for each rung."""
LEVELS = ["random", "cadet", "colonel", "marshal"]
RANKS = {"tactical": 1, "operational": 2, "strategic": 3}


def rows(folder, only=""):
    with ProcessPoolExecutor() as pool:
        for scenario, pairs in (each for each in LADDERS.items() if only in each[0]):
            for lower, higher in [*pairwise(LEVELS), ("scout", "cadet")]:
                seeds = range(pairs // 10 if lower == "scout" else pairs)
                edges = list(pool.map(partial(_edge, scenario, higher, lower), seeds))
                figure = f"{statistics.mean(edges):+.2f} ± {statistics.stdev(edges) / len(edges) ** 0.5:.2f}"
                yield f"{scenario}: {higher} over {lower}, {len(edges)} pairs", figure, None


@cache
def _game(scenario):
    return game_for(loader.load_builtin(scenario))


def _edge(scenario, level, other, seed):
    results = []
    for side in _game(scenario).sides:
        match = Match.begin(_game(scenario), seed=seed)
        while match.to_move:
            match = match.play(suggest(match, level if match.to_move == side else other))
        results.append(RANKS.get(match.result.level, 0) * (1 if match.result.winner == side else -1))
    return statistics.mean(results)

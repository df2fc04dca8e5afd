"""The ladder of computer levels: each against the one below, in pairs of games with the same seed."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise

from benchmarks import luck
from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader

LADDERS = {
    "blitzkrieg-france": ("blitzkrieg-france", {}, 200, luck.blitzkrieg),
    "handicap": ("blitzkrieg-france", {"handicap": True}, 100, luck.blitzkrieg),
    "red-thunder": ("red-thunder", {}, 60, luck.red_thunder),
    "ground": ("red-thunder", {"ground": True}, 60, luck.red_thunder),
}
"""The scenario, its options, the pairs of games for each rung, and the measure of its luck."""
LEVELS = ["random", "cadet", "colonel", "marshal"]
RANKS = {"tactical": 1, "operational": 2, "strategic": 3}


def rows(folder, only=""):
    with ProcessPoolExecutor() as pool:
        for ladder, (_, _, pairs, _) in LADDERS.items():
            for lower, higher in [*pairwise(LEVELS), ("scout", "cadet")]:
                seeds = range(pairs // 10 if lower == "scout" else pairs)
                if only in (name := f"{ladder}: {higher} over {lower}, {len(seeds)} pairs"):
                    played, luckless = zip(*pool.map(partial(_edges, ladder, higher, lower), seeds), strict=True)
                    yield name, f"{_figure(luckless)}; as played, {_figure(played)}", None


def _figure(edges):
    return f"{statistics.mean(edges):+.2f} ± {statistics.stdev(edges) / len(edges) ** 0.5:.3f}"


@cache
def _game(ladder):
    scenario, options, *_ = LADDERS[ladder]
    return game_for(loader.load_builtin(scenario), options)


def _edges(ladder, level, other, seed):
    """As played, and with the luck of the dice taken out."""
    played = lucky = 0
    for side, sign in zip(_game(ladder).sides, (1, -1), strict=True):
        match = Match.begin(_game(ladder), seed=seed)
        while match.to_move:
            match = match.play(choose_move(match, level if match.to_move == side else other))
        played += RANKS.get(match.result.level, 0) * (1 if match.result.winner == side else -1)
        lucky += sign * max(RANKS.values()) * LADDERS[ladder][-1](match)
    return played / 2, (played - lucky) / 2

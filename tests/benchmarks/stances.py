"""Red Thunder with the option `ground`: the stances that marshals pick, who wins, and the cost of keeping to one."""

import statistics
from collections import Counter

from benchmarks import luck
from benchmarks.opponent import RANKS
from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader

GAMES = 100
PAIRS = 15


def rows(folder):
    game = game_for(loader.load_builtin("red-thunder"), {"ground": True})
    matches = [_played(game, seed) for seed in range(GAMES)]
    winners = Counter(match.result.winner for match in matches)
    for side in game.sides:
        yield f"Wins of {side}, in {GAMES} games between marshals", str(winners[side]), winners[side] >= 0.3 * GAMES
        moves = [ply.move for match in matches for ply in match.plies if ply.mover == side]
        stances = Counter(move for move in moves if move.startswith("stance"))
        for stance, count in sorted(stances.items()):
            yield f"{side}: {stance}, in {stances.total()} battles", f"{count / stances.total():.0%}", None
    for stance in game.index.legal_stances:
        edges = [_edge(game, seed, stance) for seed in range(PAIRS)]
        figure = f"{statistics.mean(edges):+.2f} ± {statistics.stdev(edges) / PAIRS**0.5:.2f}"
        yield f"Edge of a marshal that always picks {stance}, {PAIRS} pairs", figure, None


def _played(game, seed, stubborn_side=None, stance=None):
    """A game between marshals, of which one may always pick the same stance."""
    match = Match.begin(game, seed=seed)
    while match.to_move:
        if match.to_move == stubborn_side and match.state.step == "stance":
            match = match.play(f"stance {stance}")
        else:
            match = match.play(choose_move(match, "marshal"))
    return match


def _edge(game, seed, stance):
    """As in the ladder of levels: the mean of a game on each side, with the luck of the dice taken out."""
    edges = []
    for side, sign in zip(game.sides, (1, -1), strict=True):
        match = _played(game, seed, side, stance)
        played = RANKS.get(match.result.level, 0) * (1 if match.result.winner == side else -1)
        edges.append(played - sign * max(RANKS.values()) * luck.red_thunder(match))
    return statistics.mean(edges)

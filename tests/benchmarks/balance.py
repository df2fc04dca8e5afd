"""The adaptations under self-play: who wins, how the cadet fares against chance, and how long it thinks."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import NamedTuple

from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader


class Trial(NamedTuple):
    games: int
    against_random: int
    """From each side."""
    least_share: float
    seconds_a_turn: float


SHORT, CAMPAIGN = Trial(80, 20, 0.25, 5), Trial(24, 8, 0.1, 5)
TRIALS = {
    "red-storm": Trial(200, 40, 0.3, 3),
    **{f"no-retreat-{setup}": SHORT for setup in ("dunkirk", "warsaw")},
    **{
        f"no-retreat-{setup}": CAMPAIGN
        for setup in ("france", "france-historical", "france-1939", "poland", "poland-historical", "comintern")
    },
}


def rows(folder, only=""):
    with ProcessPoolExecutor() as pool:
        for scenario, trial in TRIALS.items():
            if only not in scenario:
                continue
            sides = _game(scenario).sides
            games = list(pool.map(partial(_play, scenario, sides), range(trial.games)))
            wins = Counter(winner for winner, _ in games)
            figure = ", ".join(f"{side} {wins[side]}" for side in sides)
            yield (
                f"{scenario}: {trial.games} games",
                figure,
                min(map(wins.__getitem__, sides)) >= trial.least_share * trial.games,
            )
            beaten = {
                side: sum(w == side for w, _ in pool.map(partial(_play, scenario, [side]), range(trial.against_random)))
                for side in sides
            }
            figure = ", ".join(f"{side} {count}" for side, count in beaten.items())
            yield (
                f"{scenario}: v random, of {trial.against_random}",
                figure,
                min(beaten.values()) >= 0.95 * trial.against_random,
            )
            longest = max(seconds for _, seconds in games)
            yield f"{scenario}: longest turn", f"{longest:.2f} s", longest < trial.seconds_a_turn


@cache
def _game(scenario):
    return game_for(loader.load_builtin(scenario))


def _play(scenario, cadets, seed):
    match, spent = Match.begin(_game(scenario), seed=seed), Counter()
    while side := match.to_move:
        started, turn = time.process_time(), match.state.turn
        match = match.play(choose_move(match, "cadet" if side in cadets else "random"))
        spent[side, turn] += time.process_time() - started
    return match.result.winner, max(spent.values())

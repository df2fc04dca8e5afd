"""Seeded games between two computer levels, scored in winning chances with the luck of the dice taken out."""

import statistics
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

from benchmarks import luck
from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.games.blitzkrieg.scenario import DEPLOYMENT, GERMAN, GRADE, HANDICAP, LOW_LUCK
from maproom.core.registry import game_for
from maproom.scenarios import loader

SCENARIO = "blitzkrieg-france"
DEPLOYMENTS = range(1, 1000)
ANY = -1
"""In place of a deployment: each game has another, from 1 to 999."""


class Pairing(NamedTuple):
    """A setup of the General's Wargame, and who plays it."""

    german: str = "marshal"
    allied: str = "marshal"
    grade: int = 0
    deployment: int = 0
    low_luck: bool = False
    handicap: bool = False

    def options(self, seed):
        deployment = self.deployment
        if deployment == ANY:
            deployment = Random(f"{self.grade}/{seed}").choice(DEPLOYMENTS)
        return {GRADE: self.grade, DEPLOYMENT: deployment, LOW_LUCK: self.low_luck, HANDICAP: self.handicap}


class Score(NamedTuple):
    """The Germans' score in one game."""

    played: float
    """1 for a win, 0.5 for a draw and 0 for a loss."""
    luckless: float
    """That, less the luck of the dice. Its mean is the same, and its spread is far smaller."""


def play_all(games: Iterable[tuple[Pairing, int]]) -> dict[Pairing, list[Score]]:
    """Plays so many games of each pairing, with seeds from 0."""
    with ProcessPoolExecutor() as pool:
        return {pairing: list(pool.map(partial(play, pairing), range(count))) for pairing, count in games}


def play(pairing: Pairing, seed: int) -> Score:
    match = Match.begin(_game(tuple(pairing.options(seed).items())), seed=seed)
    while match.to_move:
        match = match.play(choose_move(match, pairing.german if match.to_move == GERMAN else pairing.allied))
    return Score(*luck.blitzkrieg_shares(match, GERMAN))


def mean_and_error(shares) -> tuple[float, float]:
    return statistics.mean(shares), statistics.stdev(shares) / len(shares) ** 0.5


def figure(shares) -> str:
    mean, error = mean_and_error(shares)
    return f"{100 * mean:.0f}% ± {100 * error:.1f}"


@lru_cache(1)
def _game(options):
    return game_for(loader.load_builtin(SCENARIO), dict(options))

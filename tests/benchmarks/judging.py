"""Whether par, dice and mistakes mean what they say, and how long `maproom report` takes against the first release."""

import resource
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from typing import NamedTuple

from benchmarks.release import RELEASE, RUN_COMMAND, environments
from maproom.core.analysis.performance import judge
from maproom.core.computer import advisor_for, choose_move
from maproom.core.engine.game import CHANCE
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader

LEAST_SPEED_UP = 10
REPORT_RUNS = 3

SETUPS = {"blitzkrieg-france": {"grade": 5}, "red-thunder": {}}
GAMES = 20
REROLLS = 4
MOST_MARSHALS_ERROR = 0.03
MOST_BIAS = 0.03  # beyond two standard errors

WRITE_A_GAME = """
import sys
from maproom.tui.api import Game
game = Game.new("blitzkrieg-france", seed=1)
while game.to_move:
    game = game.play(game.suggest("colonel"))
game.save(sys.argv[1])
"""


class Judged(NamedTuple):
    """One game of the cadet against the marshal."""

    given_up: float
    marshal_gave_up: float
    unexplained: float
    mean_luck: float
    """What the game's dice would have given the first side, on average over other rolls."""


def rows(folder, only=""):
    if only in "report":
        yield _report_row(Path(folder))
    for name in SETUPS:
        if only in name:
            yield from _judging_rows(name)


def _report_row(folder):
    """The release writes the game, so that both can read it."""
    release, today = environments(folder)
    save = folder / "game.json"
    _cpu_seconds(release, WRITE_A_GAME, save)
    _cpu_seconds(release, RUN_COMMAND, "report", "--help")  # compiles its modules

    then = _cpu_seconds(release, RUN_COMMAND, "report", save)
    now = median(_cpu_seconds(today, RUN_COMMAND, "report", save) for _ in range(REPORT_RUNS))
    figure = f"{now:.2f} s of CPU, 1/{then / now:.0f} of {RELEASE}'s {then:.1f} s"
    return "`maproom report` on a whole General's Wargame", figure, then / now >= LEAST_SPEED_UP


def _cpu_seconds(environment, program, *arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", program, *arguments], env=environment, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _judging_rows(name):
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(partial(_judged_game, name), range(GAMES)))
    cadets, marshals, unexplained, luck = zip(*games, strict=True)
    yield f"{name}: the marshal's mistakes", _per_cent(marshals), fmean(marshals) <= MOST_MARSHALS_ERROR
    yield f"{name}: the cadet's mistakes", _per_cent(cadets), fmean(cadets) - 2 * _error(cadets) > fmean(marshals)
    yield f"{name}: the dice, on average", _per_cent(luck), abs(fmean(luck)) - 2 * _error(luck) <= MOST_BIAS
    yield f"{name}: unexplained, for the cadet", _per_cent(unexplained), None
    yield f"{name}: unexplained, either way", _per_cent([abs(part) for part in unexplained]), None


def _judged_game(name, seed):
    """The cadet takes each side in turn."""
    game = game_for(loader.load_builtin(name), SETUPS[name])
    cadet = game.sides[seed % 2]
    match = Match.begin(game, seed=seed)
    while match.to_move:
        match = match.play(choose_move(match, "cadet" if match.to_move == cadet else "marshal"))
    performance = judge(match)
    mean_luck = sum(_mean_gain(match, dice.ply, performance) for dice in performance.dice)
    return Judged(performance.given_up(cadet), performance.given_to(cadet), performance.unexplained(cadet), mean_luck)


def _mean_gain(match, ply, performance):
    """What the run of dice at a ply gives the first side, on average over some new rolls."""
    game = match.game
    advisor = advisor_for(game)
    random = Random(f"{match.seed}/{ply}")
    chances = []
    for _ in range(REROLLS):
        state = match.state_at(ply)
        while game.to_move(state) == CHANCE:
            [roll] = random.choices(game.moves(state), game.weights(state))
            state = game.apply(state, roll)
        chances.append(advisor.winning_chance(state, performance.first_side, random))
    return fmean(chances) - performance.chance(performance.first_side, ply)


def _error(values):
    return stdev(values) / sqrt(len(values))


def _per_cent(values):
    return f"{100 * fmean(values):.1f}% ± {100 * _error(values):.1f} a game"

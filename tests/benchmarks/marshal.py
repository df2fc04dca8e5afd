"""Blitzkrieg France's marshal and its estimates against the first release's, and whether its chances come true."""

import json
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev

from benchmarks import luck
from benchmarks.release import RELEASE, RUN_COMMAND, environments
from maproom.core.computer import advisor_for, choose_move
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader

SCENARIO = "blitzkrieg-france"
LEAST_SPEED_UP = 10
ESTIMATE_RUNS = 3
HANDICAP = {"handicap": True}
PAIRS = 100
LEAST_SHARE = 0.55
UNHURRIED_SECONDS = 30  # so that each marshal does its fixed amount of work, however busy the machine
CALIBRATION_GAMES = 200
BANDS = 5
MOST_BIAS = 0.03  # beyond two standard errors

TIME_AN_ESTIMATE = """
import time
from maproom.scenarios import loader
{imports}
estimate = Estimate(Match.begin(game_for(loader.load_builtin("blitzkrieg-france")), seed=1), "german")
started = time.process_time()
estimate.refine({no_limit})
assert estimate.done
print(time.process_time() - started)
"""
RELEASED_IMPORTS = """
from maproom.core.games import game_for
from maproom.core.match import Match
from maproom.tui.estimate import Estimate
"""
TODAYS_IMPORTS = """
from maproom.core.analysis.estimate import Estimate
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
"""


def rows(folder, only=""):
    release, today = environments(Path(folder))
    if only in "estimate":
        yield _estimate_row(release, today)
    if only in "duel":
        yield _duel_row(release)
    if only in "calibration":
        yield from _calibration_rows()


def _estimate_row(release, today):
    then = _estimate_seconds(release, TIME_AN_ESTIMATE.format(imports=RELEASED_IMPORTS, no_limit="float('inf')"))
    now = _estimate_seconds(today, TIME_AN_ESTIMATE.format(imports=TODAYS_IMPORTS, no_limit="lambda: False"))
    figure = f"{now:.2f} s of CPU, 1/{then / now:.0f} of {RELEASE}'s {then:.1f} s"
    return "An estimate's 3,000 trials, with the import of numpy", figure, then / now >= LEAST_SPEED_UP


def _estimate_seconds(environment, script):
    command = [sys.executable, "-c", script]
    return median(float(subprocess.check_output(command, env=environment)) for _ in range(ESTIMATE_RUNS))


def _duel_row(release):
    with ProcessPoolExecutor() as pool:
        played, luckless = zip(*pool.map(partial(_duel, release), range(PAIRS)), strict=True)
    figure = f"{_per_cent(luckless)}; as played, {_per_cent(played)}"
    return f"The marshal's share against {RELEASE}'s, with the handicap", figure, fmean(luckless) >= LEAST_SHARE


def _duel(release, seed):
    """Today's share of a game on each side: as played, and with the luck taken out."""
    game = game_for(loader.load_builtin(SCENARIO), HANDICAP)
    command = [sys.executable, "-c", RUN_COMMAND, "engine"]
    with subprocess.Popen(command, env=release, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def ask(**request):
            print(json.dumps(request), file=engine.stdin, flush=True)
            return json.loads(engine.stdout.readline())

        shares = []
        for side in game.sides:
            match = Match.begin(game, seed=seed)
            ask(op="new", scenario=SCENARIO, seed=seed, options=HANDICAP)
            while match.to_move:
                if match.to_move == side:
                    move = choose_move(match, "marshal")
                else:
                    move = ask(op="suggest", level="marshal", seconds=UNHURRIED_SECONDS)["move"]
                match = match.play(move)
                ask(op="play", move=move)
            shares.append(luck.blitzkrieg_shares(match, side))
    return [fmean(column) for column in zip(*shares, strict=True)]


def _calibration_rows():
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(_forecasts, range(CALIBRATION_GAMES)))
    for band in range(BANDS):
        errors = []
        for forecasts in games:
            in_band = [outcome - chance for chance, outcome in forecasts if min(int(chance * BANDS), BANDS - 1) == band]
            if in_band:
                errors.append(fmean(in_band))
        name = f"What came of chances from {band / BANDS:.0%} to {(band + 1) / BANDS:.0%}, less the chances"
        yield name, _per_cent(errors), abs(fmean(errors)) - 2 * _error(errors) <= MOST_BIAS


def _forecasts(seed):
    """The Germans' chances as each turn begins in a game between marshals, each with the result less later luck."""
    random = Random(seed)
    options = {"grade": random.randint(0, 10), "deployment": random.randint(0, 999), "low-luck": seed % 4 == 0}
    match = Match.begin(game_for(loader.load_builtin(SCENARIO), options), seed=seed)
    chances = {}
    while match.to_move:
        if match.state.turn not in chances:
            chances[match.state.turn] = advisor_for(match.game).winning_chance(match.state, "german", random)
        match = match.play(choose_move(match, "marshal"))
    return [(chance, luck.blitzkrieg_shares(match, "german", turn)[1]) for turn, chance in chances.items()]


def _error(values):
    return stdev(values) / len(values) ** 0.5


def _per_cent(values):
    return f"{100 * fmean(values):.1f}% ± {100 * _error(values):.1f}"

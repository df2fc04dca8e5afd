"""How fast the rules play random games, alone and through `maproom simulate`."""

import resource
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from support.games import france

GAMES = 2000
SIMULATED_GAMES = 10_000
LEAST_SHARE = 0.7


def rows(folder):
    game, random = france(), Random(1)

    def random_game():
        state = game.start()
        while moves := game.moves(state):
            state = game.apply(state, random.choice(moves))

    played = _rate(random_game)
    yield "Random General's Wargames", f"{played:.0f} a second", None
    simulated = _command_rate()
    share = simulated / played
    yield (
        "`maproom simulate --players random`",
        f"{simulated:.0f} a second, {share:.2f}× the rules",
        share >= LEAST_SHARE,
    )


def _rate(play_game):
    started = time.process_time()
    for _ in range(GAMES):
        play_game()
    return GAMES / (time.process_time() - started)


def _command_rate():
    """Games for each second of CPU time, with the command's start-up and its two workers counted."""
    arguments = f"simulate blitzkrieg-france --players random --games {SIMULATED_GAMES} --seed 1 --workers 2 --json"
    started = _childrens_seconds()
    subprocess.run([Path(sys.executable).with_name("maproom"), *arguments.split()], check=True, capture_output=True)
    return SIMULATED_GAMES / (_childrens_seconds() - started)


def _childrens_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

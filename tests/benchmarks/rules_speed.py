"""How fast the long games list and apply moves, beside the first release: `rules_speed:SCENARIO`.

The release's cadet plays a game of the release's scenario, and both builds replay it with no narration. Each move
counts for its quickest time in any replay, which leaves out the machine's other work.
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from benchmarks.release import environments
from support.self_play import scenarios_named

SCENARIOS = ("no-retreat-dunkirk", "no-retreat-france", "red-storm", "cataclysm")
LEAST_RATIO = 5
REPLAYS = 9  # each in a new process, so that no cache is warm

RECORD = """
import sys
from maproom.tui.api import Game
game = Game.new(sys.argv[1], seed=1)
while game.to_move:
    game = game.play(game.suggest("cadet"))
game.save(sys.argv[2])
"""
REPLAY = """
import json, sys, time
try:
    from maproom.core.games import game_for  # where the release has it
except ImportError:
    from maproom.core.registry import game_for
from maproom.scenarios import loader
with open(sys.argv[1], encoding="utf-8") as file:
    save = json.load(file)
game = game_for(loader.from_data(save["scenario"], "the save"), save["options"])
state = game.opening()
listing, applying = [], []
for move in save["moves"]:
    started = time.perf_counter()
    game.moves(state)
    listed = time.perf_counter()
    state = game.apply(state, move)
    applying.append(time.perf_counter() - listed)
    listing.append(listed - started)
assert game.result(state)
print(json.dumps([listing, applying]))
"""


class Seconds(NamedTuple):
    """What a move takes, on average."""

    listing: float
    applying: float


def rows(folder, only=""):
    released, today = environments(Path(folder) / "release")
    for scenario in scenarios_named(SCENARIOS, only):
        save = Path(folder) / f"{scenario}.json"
        _python(released, RECORD, scenario, save)
        pairs = [(_replay(released, save), _replay(today, save)) for _ in range(REPLAYS)]
        old = _quickest([old for old, _ in pairs])
        new = _quickest([new for _, new in pairs])
        ratio = sum(old) / sum(new)
        figure = (
            f"{1 / sum(new):,.0f} a second, {ratio:.1f}× the release; "
            f"listing {old.listing / new.listing:.1f}×, applying {old.applying / new.applying:.1f}×"
        )
        yield f"{scenario}: moves listed and applied", figure, ratio >= LEAST_RATIO


def _quickest(replays):
    listing = map(min, *(listing for listing, _ in replays))
    applying = map(min, *(applying for _, applying in replays))
    return Seconds(mean(listing), mean(applying))


def _replay(environment, save):
    return json.loads(_python(environment, REPLAY, save))


def _python(environment, program, *arguments):
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout

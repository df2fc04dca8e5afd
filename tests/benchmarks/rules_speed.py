"""How fast the long games list and apply moves, beside the first release: `rules_speed:SCENARIO`.

The release's cadet plays a game of the release's scenario, and both builds replay it with no narration.
"""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.release import environments
from support.self_play import scenarios_named

SCENARIOS = ("no-retreat-dunkirk", "no-retreat-france", "red-storm", "cataclysm")
LEAST_RATIO = 5
REPLAYS = 3  # each in a new process, so that no cache is warm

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
listing = 0
started = time.process_time()
for move in save["moves"]:
    before = time.process_time()
    game.moves(state)
    listing += time.process_time() - before
    state = game.apply(state, move)
seconds = time.process_time() - started
assert game.result(state)
print(json.dumps([seconds, listing, len(save["moves"])]))
"""


def rows(folder, only=""):
    released, today = environments(Path(folder) / "release")
    for scenario in scenarios_named(SCENARIOS, only):
        save = Path(folder) / f"{scenario}.json"
        _python(released, RECORD, scenario, save)
        pairs = [(_replay(released, save), _replay(today, save)) for _ in range(REPLAYS)]
        old_seconds, _, _ = min(old for old, _ in pairs)
        seconds, listing, moves = min(new for _, new in pairs)
        ratio = old_seconds / seconds
        figure = f"{moves / seconds:,.0f} a second, {ratio:.1f}× the release; {listing / seconds:.0%} is listing"
        yield f"{scenario}: moves listed and applied, of {moves:,}", figure, ratio >= LEAST_RATIO


def _replay(environment, save):
    return json.loads(_python(environment, REPLAY, save))


def _python(environment, program, *arguments):
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout

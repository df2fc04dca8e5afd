"""`make tune ARGS="GAME [ROUNDS [GAMES]]"`: fits a game's valuation by self-play, and rewrites its weights.py.

In place of a game, `ratings` measures Blitzkrieg France's levels and options, and `deployments` chooses its
openings. `red-storm-doctrines [PAIRS [SEED [STEP]]]` fits the weights by which Red Storm Rising's generals move.
The long games take options instead: see `make tune ARGS="red-storm --help"`.
"""

import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"
from support.self_play import LONG_GAMES
from tuning import blitzkrieg, deployments, position_values, ratings, red_storm_doctrines, small_network

SCRIPTS = {
    "blitzkrieg": blitzkrieg,
    "deployments": deployments,
    "ratings": ratings,
    "red-storm-doctrines": red_storm_doctrines,
}

if __name__ == "__main__":
    name, *counts = sys.argv[1:]
    if name in SCRIPTS:
        SCRIPTS[name].main(*counts)
    elif name in LONG_GAMES:
        position_values.main(name, *counts)
    else:
        small_network.main(name, *counts)

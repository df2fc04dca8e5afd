"""`make tune ARGS="GAME [ROUNDS [GAMES]]"`: fits a game's valuation by self-play, and rewrites its weights.py.

In place of a game, `ratings` measures Blitzkrieg France's levels and options, and `deployments` chooses its
openings.
"""

import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"
from tuning import blitzkrieg, deployments, ratings, small_network

SCRIPTS = {"blitzkrieg": blitzkrieg, "deployments": deployments, "ratings": ratings}

if __name__ == "__main__":
    name, *counts = sys.argv[1:]
    if name in SCRIPTS:
        SCRIPTS[name].main(*counts)
    else:
        small_network.main(name, *counts)

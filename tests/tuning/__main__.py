"""`make tune ARGS="GAME [ROUNDS [GAMES]]"`: fits a game's valuation by self-play, and rewrites its weights.py."""

import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"
from tuning import blitzkrieg, small_network

if __name__ == "__main__":
    name, *counts = sys.argv[1:]
    if name == "blitzkrieg":
        blitzkrieg.main(*counts)
    else:
        small_network.main(name, *counts)

"""`make bench`: prints each figure as a row of a Markdown table, and fails if one misses its target."""

import os
import sys
import tempfile
from importlib import import_module

VERDICTS = {True: "met", False: "MISSED", None: ""}
PARTS = [
    "screen",
    "console",
    "phones",
    "server",
    "club_size",
    "crowd",
    "kills",
    "speed",
    "opponent",
    "stances",
    "marshal",
    "judging",
    "generals",
    "long_reviews",
    "rules_speed",
    "contests",
    "enter_key",
    "keys",
    "by_turns",
    "quick_game",
    "house_rules",
    "scale",
    "stress",
]

if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the program does
    print("| Measure | Figure | Target |\n| --- | --- | --- |")
    verdicts = []
    for asked in sys.argv[1:] or PARTS:
        part, *only = asked.split(":")  # "generals:dunkirk"
        with tempfile.TemporaryDirectory() as folder:
            for measure, figure, met in import_module(f"benchmarks.{part}").rows(folder, *only):
                print(f"| {measure} | {figure} | {VERDICTS[met]} |", flush=True)
                verdicts.append(met)
    sys.exit(False in verdicts)

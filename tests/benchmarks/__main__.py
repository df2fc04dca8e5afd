"""`make bench`: prints each figure as a row of a Markdown table, and fails if one misses its target."""

import sys
import tempfile
from itertools import chain

from benchmarks import opponent, screen

VERDICTS = {True: "met", False: "MISSED", None: ""}

with tempfile.TemporaryDirectory() as folder:
    print("| Measure | Figure | Target |\n| --- | --- | --- |")
    verdicts = []
    for measure, figure, met in chain(screen.rows(folder), opponent.rows()):
        print(f"| {measure} | {figure} | {VERDICTS[met]} |", flush=True)
        verdicts.append(met)
sys.exit(False in verdicts)

"""`make puzzles ARGS="mine [PUZZLES [CPU_SECONDS]]"` adds a set. `ARGS="audit [GAMES]"` checks them all."""

import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"
from mining.audit import audit
from mining.mine import mine

if __name__ == "__main__":
    match sys.argv[1:]:
        case ["mine", *numbers]:
            mine(*map(int, numbers))
        case ["audit", *numbers]:
            sys.exit(0 if audit(*map(int, numbers)) else 1)
        case _:
            sys.exit(__doc__)

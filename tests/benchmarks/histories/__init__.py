"""What the `generals` benchmark must be told of each long game. A game's module has:

- `FACTS`: the rows of its history table;
- `BAD_PLAYERS`: bots by name, which should lose to the marshal. The one that never moves is added for every game;
- `turns(match)`: for each ply, the name of the turn that its thinking counts towards, and `SECONDS_A_TURN`, the limit.
"""

from collections.abc import Callable
from typing import NamedTuple


class Fact(NamedTuple):
    name: str
    holds: Callable
    """Given a finished match: whether it happened or, to count several courses, the name of the one that it took."""
    least: float = 0
    most: float = 1
    """The shares of games that are wanted. For courses, `most` is for the commonest."""
    scenarios: str = ""
    """It is asked of those whose ids contain this."""


def game_turns(match):
    return [ply.state.turn for ply in match.plies]

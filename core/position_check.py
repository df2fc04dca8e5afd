"""Trying out a position that no record of moves vouches for: one from a scenario, a fork or older rules."""

from collections.abc import Iterator
from typing import Any

from maproom.core.engine.game import FINISH, AnyGame
from maproom.core.registry import presenter_for

_MOVES = 60  # finishing each step, these go through all that a position can have waiting
_ERROR_QUOTED = 60  # characters


def faults(game: AnyGame, state: Any) -> Iterator[str]:
    """What is wrong with a state. Invariants can't foresee every edit to waiting steps, so those are played through."""
    try:
        broken = list(game.faults(state))
        if broken:
            yield from broken
            return
        presenter_for(game).scene(game.view(state, None))
        for _ in range(_MOVES):
            if game.to_move(state) is None:
                return
            moves = game.moves(state)
            game.apply(state, moves[0])  # tried even where the step is finished instead
            state = game.apply(state, FINISH if FINISH in moves else moves[0])
    except (LookupError, ValueError, TypeError, AssertionError, StopIteration) as error:
        cause = str(error)[:_ERROR_QUOTED] or type(error).__name__
        yield f"it can't be played on from: something is out of place ({cause})"

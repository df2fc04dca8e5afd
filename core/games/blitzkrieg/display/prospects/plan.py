"""The position that a plan leads to, and its prospects."""

from collections.abc import Sequence

from maproom.core.display.prospects import Prospect
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.blitzkrieg.display.prospects import battles, positions
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import forecast, sequence
from maproom.core.games.blitzkrieg.state import State


def prospects(index: Index, state: State, plan: Sequence[Move]) -> list[Prospect]:
    """The mover's prospects after a plan, as things then stand: before any later arrow, Schwerpunkt or march."""
    after = position_after(index, state, plan)
    if state.step in ("retreat", "march"):
        return list(positions.prospects(index, state, forecast.after_retreats(index, after)))
    return list(battles.prospects(index, state, after))


def position_after(index: Index, state: State, plan: Sequence[Move]) -> State:
    """Plays a plan, with the forced moves that it leaves out. A last `done` is not played, so the turn stays."""
    moves = plan[:-1] if plan and plan[-1] == FINISH else plan
    for move in moves:
        legal = sequence.moves(index, state)
        while move not in legal and len(legal) == 1 and legal[0] != FINISH:
            state = sequence.apply(index, state, legal[0], None)
            legal = sequence.moves(index, state)
        if move not in legal:
            break  # the rest waits on the other side's choice
        state = sequence.apply(index, state, move, None)
    return state

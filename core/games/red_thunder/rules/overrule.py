"""What an organiser's ruling does to a position. This is our own: the booklet has no such thing.

Open battles stay open, as they do when another battle's result takes one of their areas.
"""

from msgspec.structs import replace

from maproom.core.engine import rulings
from maproom.core.engine.game import Move, Tell
from maproom.core.engine.user_text import quoted
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import control, invariants
from maproom.core.games.red_thunder.scenario import SIDES
from maproom.core.games.red_thunder.state import State


def refusal(index: Index, state: State, ruling: Move) -> str | None:
    """Why a ruling can't be made; None if it can."""
    if ruling == rulings.END:
        return "the campaign is over" if state.step == "over" else None
    placings = rulings.placings_of(ruling)
    if not placings:
        return "nothing is changed"
    for area, side in placings.items():
        if area not in index.areas or side not in SIDES:
            return f"{quoted(area)} can't go to {quoted(side)}"
    return next(invariants.faults(index, placed(state, placings)), None)


def apply(state: State, ruling: Move, tell: Tell) -> State:
    placings = rulings.placings_of(ruling)
    if tell:
        tell(rulings.Overruled(placings))
    if ruling == rulings.END:
        return replace(state, step="over", mover=None, open=(), current=None)
    return placed(state, placings)


def placed(state: State, placings: rulings.Placings) -> State:
    """The state with each area given to its side."""
    for area, side in placings.items():
        state = control.capture(state, side, area, None)
    return state

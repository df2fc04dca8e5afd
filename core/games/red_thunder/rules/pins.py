"""The victory pins. Each battle is fought for one, and the campaign ends when all are won."""

from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.scenario import Block
from maproom.core.games.red_thunder.state import State

NO_PIN = 0
"""Stands for a pin where there is none. Real pins are numbered from 1."""


def next_free(state: State) -> int:
    """The lowest pin that is neither won nor being fought for, or NO_PIN."""
    in_play = {battle.pin for battle in state.open}
    for pin, holder in enumerate(state.pins, start=1):
        if not holder and pin not in in_play:
            return pin
    return NO_PIN


def is_any_free(state: State) -> bool:
    return next_free(state) != NO_PIN


def count_won(state: State) -> int:
    """How many pins the two sides have won between them."""
    return len(state.pins) - state.pins.count(None)


def holders(index: Index, state: State, block: Block) -> list[Side | None]:
    """Who has won each of a block's pins, in order."""
    return [holder for pin, holder in enumerate(state.pins, start=1) if index.blocks[pin] is block]


def award(state: State, pin: int, winner: Side) -> State:
    """The state with a pin won."""
    pins = list(state.pins)
    pins[pin - 1] = winner
    return replace(state, pins=tuple(pins))

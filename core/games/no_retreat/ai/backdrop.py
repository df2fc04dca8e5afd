"""The part of a position that a side's own moves leave alone, as the key to what is worked out from it."""

from functools import lru_cache

from msgspec import msgpack
from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules.forces import Forces, forces_of
from maproom.core.games.no_retreat.scenario import ENEMY
from maproom.core.games.no_retreat.state import Position, State

_BACKDROPS_KEPT = 16


class Backdrop:
    """The enemy's units, and a position with no unit on the map. Equal ones are usually the same object."""

    def __init__(self, index: Index, side: Side, enemy: Forces, encoded_position: bytes) -> None:
        self.index = index
        self.side = side
        self.enemy = enemy
        self.position = msgpack.decode(encoded_position, type=State)


_remembered_backdrop = lru_cache(_BACKDROPS_KEPT)(Backdrop)


def backdrop_of(index: Index, position: Position, side: Side) -> Backdrop:
    """What stays the same while a side moves, until it takes a city or plays a card."""
    # Encoding makes a key of every other field, so none that a rule reads can be forgotten.
    emptied = replace(position, at={}, acted=frozenset(), no_actions=frozenset())
    return _remembered_backdrop(index, side, forces_of(index, position, ENEMY[side]), msgpack.encode(emptied))

"""What a player sees."""

from msgspec import Struct

from maproom.core.engine.game import Side
from maproom.core.games.cataclysm.state import Position


class View(Struct, frozen=True):
    """Nothing in Cataclysm is secret."""

    side: Side | None
    seen: Position

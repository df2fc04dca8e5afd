"""A line of a sign-up sheet, and what may stand in it."""

from typing import Final

from msgspec import Struct

from maproom.core.engine.game import Side

PLAYER_LIMIT: Final = 512


class Entrant(Struct, frozen=True):
    name: str
    side: Side | None = None
    """None for no preference."""
    club: str | None = None

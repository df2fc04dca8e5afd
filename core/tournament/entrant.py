"""A player as a sign-up sheet or a form gives them, before they are on the roster."""

from typing import Final

from msgspec import Struct

from maproom.core.engine.game import Side

PLAYER_LIMIT: Final = 512
"""The most players that a tournament may have."""
LIST_LIMIT: Final = 200
"""The most characters that are kept of an army list."""


class Entrant(Struct, frozen=True, rename={"army_list": "list"}):
    """The details of someone who wants to play. They are checked when the player is enrolled."""

    name: str
    side: Side | None = None
    """None if they will play either."""
    club: str | None = None
    nation: str | None = None
    army_list: str | None = None

"""A line of a sign-up sheet, and what may stand in it."""

import unicodedata
from typing import Final

from msgspec import Struct

from maproom.core.errors import MaproomError
from maproom.core.game import Side
from maproom.core.words import printable, quoted

NAME_LIMIT: Final = 60
PLAYER_LIMIT: Final = 512


class Entrant(Struct, frozen=True):
    name: str
    side: Side | None = None
    """None for no preference."""
    club: str | None = None


def tidy(text: str, what: str, limit: int = NAME_LIMIT) -> str:
    """One line of a user's text, in the form that is stored. `what` names it in a refusal: "a name"."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(text) > limit:
        raise MaproomError(f"{what} is at most {limit} characters long, and {quoted(text)} has {len(text)}")
    if printable(text) != text:
        raise MaproomError(f"{what} can't hold control characters, as {quoted(text)} does")
    return text

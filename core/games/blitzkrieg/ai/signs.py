"""The computer players reckon every value for the Germans."""

from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.scenario import GERMAN


def sign_of(side: Side | None) -> int:
    """What to multiply a value for the Germans by, to get the value for this side."""
    return 1 if side == GERMAN else -1

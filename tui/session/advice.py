"""The computer's moves and hints, within its time. Both are slow, so a screen asks for them in a thread."""

from collections.abc import Sequence

from maproom.core.computer import advise, suggest
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Move
from maproom.core.engine.match import Match
from maproom.tui.session.session import Session
from maproom.tui.session.thinking import think, within


def computer_move(match: Match, level: str) -> Move:
    """The move that a computer level chooses. It is not played."""
    return think(lambda: suggest(match, level, within()))


def hint(session: Session) -> Sequence[Move]:
    """The strongest level's plan for the mover, next move first. Raises if there may be no hint here."""
    if session.advice_refusal:
        raise MaproomError(session.advice_refusal)
    if session.waiting and not session.computer:
        raise MaproomError(session.waiting)
    return think(lambda: advise(session.match, within()))

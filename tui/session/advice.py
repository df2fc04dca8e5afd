"""The computer's moves and hints, within its time. Both are slow, so a screen asks for them in a thread."""

from collections.abc import Sequence

from maproom.core.computer import choose_move, hint_plan
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Move
from maproom.core.engine.match import Match
from maproom.tui.session.session import Session
from maproom.tui.session.thinking import search_deadline, think


def computer_move(match: Match, level: str) -> Move:
    """The move that a computer level chooses. It is not played."""
    return think(lambda: choose_move(match, level, search_deadline()))


def hint(session: Session, earlier: Match | None = None) -> Sequence[Move]:
    """The strongest level's plan for the mover, next move first, now or in an `earlier` position.

    Raises if there may be no hint here.
    """
    if session.advice_refusal:
        raise MaproomError(session.advice_refusal)
    if session.wait_reason and not session.computer_to_move:
        raise MaproomError(session.wait_reason)
    return think(lambda: hint_plan(earlier or session.match, search_deadline()))

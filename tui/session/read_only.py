"""A session for a position that is there to be looked at, and not played."""

from maproom.core.display.traces import Trace
from maproom.core.engine.errors import IllegalMove
from maproom.core.engine.game import Move
from maproom.tui.session.session import Session

_NO_PLAY = "no move can be made here"


class ReadOnlySession(Session):
    has_shortcuts = False

    @property
    def wait_reason(self) -> str:
        return _NO_PLAY

    @property
    def is_hot_seat(self) -> bool:
        return False

    @property
    def can_undo(self) -> bool:
        return False

    def trace(self) -> Trace:
        return Trace()

    def follow(self) -> bool:
        return False

    def _store_move(self, move: Move) -> None:
        raise IllegalMove(_NO_PLAY)

    def _store_undo(self) -> None:
        raise IllegalMove(_NO_PLAY)

    def _find_report(self) -> None:
        """Nothing waits to be read: a subclass sets `report` itself."""

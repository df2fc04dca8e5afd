"""A session whose match is kept only in memory."""

from maproom.core.engine.game import Move
from maproom.tui.session.session import Session


class UnsavedSession(Session):
    def follow(self) -> bool:
        return False

    def _store_move(self, move: Move) -> None:
        self._adopt(self.match.play(move))

    def _store_undo(self) -> None:
        self._adopt(self.match.undo(self.undoing_side))

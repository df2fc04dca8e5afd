"""A session whose match is kept only in memory."""

from maproom.tui.session.session import Change, Session


class UnsavedSession(Session):
    def follow(self) -> bool:
        return False

    def store(self, change: Change) -> None:
        self._adopt(change(self.match))

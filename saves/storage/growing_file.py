"""A file that a player has without ever making it, such as their record."""

from collections.abc import Callable
from typing import TypeVar

from maproom.saves.storage.shared_file import SharedFile

T = TypeVar("T")


class GrowingFile(SharedFile[T]):
    """It reads as `empty` until the first `update` makes it. One that has gone and left a backup is not begun again."""

    empty: T

    def current(self) -> T:
        """Like `read`, but it is no fault if there has never been a file."""
        if self.path.exists() or self.has_good_backup():
            return self.read()
        return self.empty

    def update(self, change: Callable[[T], T]) -> T:
        with self._as_save_error("save"):
            self.path.parent.mkdir(parents=True, exist_ok=True)  # it may be the first thing that the player stores
        return super().update(change)

    def _text_if_missing(self) -> str:
        if self.has_good_backup():
            raise self._missing_error()
        return self._encode(self.empty, revision=0, name=None).decode()

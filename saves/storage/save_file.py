"""A game or an event on disk, which several processes may share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.engine.user_text import printable
from maproom.saves.storage import disk
from maproom.saves.storage.format import FORMAT, SIZE_LIMIT, Listing, Save, encode, parse, restore
from maproom.scenarios.textfile import UnreadableFile, read_text, reason

T = TypeVar("T")

_CAUSE_LIMIT = 200


class SaveError(MaproomError):
    hides_paths: ClassVar[bool] = False
    """Set in a process that serves a remote user, who is to learn nothing of the server's files."""

    def __init__(self, doing: str, path: Path, cause: str) -> None:
        self.cause = printable(cause[:_CAUSE_LIMIT])
        super().__init__(f"can't {doing} {'it' if self.hides_paths else printable(str(path))}: {self.cause}")


class StaleSave(MaproomError):
    """Another process has saved the file since this one read it."""


class SharedFile(ABC, Generic[T]):
    format: str

    def __init__(self, path: Path) -> None:
        self.path = path
        self._revision = 0
        self._text = ""  # as this process last read or wrote it
        self._content: T | None = None
        self._seen: tuple[int, ...] = ()

    @abstractmethod
    def _decode(self, text: str) -> tuple[T, int]:
        """What the text holds, and its revision."""

    @abstractmethod
    def _encode(self, content: T, revision: int, name: str | None) -> bytes: ...

    def read(self) -> T:
        """The very same object as last time, if the file still says the same."""
        with self._explained("open"):
            return self._holding(read_text(self.path, SIZE_LIMIT))

    def listing(self) -> Listing:
        with self._explained("open"):
            return parse(read_text(self.path, SIZE_LIMIT), Listing, self.format)

    def may_have_changed(self) -> bool:
        """Since `changed` was last asked. It is cheap enough to poll."""
        return self._stamp() != self._seen

    def changed(self) -> bool:
        seen, self._seen = self._seen, self._stamp()
        return seen != self._seen

    def write(self, content: T, *, name: str | None = None, overwrite: bool = False) -> None:
        """Saves the next revision; with `overwrite`, over any file that would open. Nothing else is replaced."""
        with self._locked() as (path, text):
            revision = self._revision
            if text and text != self._text:
                _, revision = self._decode(text)
                if not overwrite:
                    raise StaleSave("this game has moved on in another window")
            self._put(path, content, revision + 1, name)

    def update(self, change: Callable[[T], T]) -> T:
        """Makes a change to whatever the file now holds, so that writers needn't wait to see each other's work."""
        with self._locked() as (path, text):
            old = self._holding(text or self._when_missing())
            new = change(old)
            if new is not old:
                self._put(path, new, self._revision + 1, None)
            return new

    def _when_missing(self) -> str:
        """The text to go on from if the file has gone. By default, what was last in it, so that nothing is lost."""
        if not self._text:
            raise UnreadableFile("it has been deleted")
        return self._text

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return self._seen
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _holding(self, text: str) -> T:
        if self._content is None or text != self._text:
            self._content, self._revision = self._decode(text)
            self._text = text
        return self._content

    def _put(self, path: Path, content: T, revision: int, name: str | None) -> None:
        data = self._encode(content, revision, name)
        if len(data) > SIZE_LIMIT:
            raise UnreadableFile(f"it would pass the limit of {SIZE_LIMIT // 2**20} MiB")
        disk.write(path, data)
        self._content, self._revision, self._text = content, revision, data.decode()

    @contextmanager
    def _locked(self) -> Iterator[tuple[Path, str]]:
        """The real path, and what is in it."""
        with self._explained("save"):
            path = self.path.resolve()
            if path.exists() and not path.is_file():
                raise UnreadableFile("it is not an ordinary file")
            if not path.parent.is_dir():
                raise UnreadableFile("there is no such folder")
            with disk.locked(path):
                yield path, read_text(path, SIZE_LIMIT) if path.exists() else ""

    @contextmanager
    def _explained(self, doing: str) -> Iterator[None]:
        try:
            yield
        except UnreadableFile as error:
            raise SaveError(doing, self.path, str(error)) from None
        except (OSError, ValueError, RuntimeError) as error:  # a bad name, or a loop of links
            raise SaveError(doing, self.path, reason(error)) from None


class SaveFile(SharedFile[Match]):
    format = FORMAT

    def _decode(self, text: str) -> tuple[Match, int]:
        save = parse(text, Save)
        return restore(save, known=self._content), save.revision

    def _encode(self, content: Match, revision: int, name: str | None) -> bytes:
        return encode(content, revision, name)

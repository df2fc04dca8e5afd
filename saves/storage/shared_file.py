"""A JSON file that several processes may read and write at once."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError, StaleSave
from maproom.saves.storage.format import SIZE_LIMIT, FileSummary, parse, read_json_text
from maproom.scenarios.textfile import MIB, UnreadableFile, error_clause

T = TypeVar("T")


class Revision(NamedTuple, Generic[T]):
    """What a file holds, and how many times it has been written."""

    content: T
    number: int


class SharedFile(ABC, Generic[T]):
    """A file whose content is a T. Writers take turns under a lock, and readers poll for changes.

    A subclass names its `format`, and says how to decode and encode it. Any failure of the file raises SaveError.
    """

    format: str

    def __init__(self, path: Path) -> None:
        self.path = path
        # The file as this object last read or wrote it.
        self._text = ""
        self._content: T | None = None
        self._revision = 0
        # The file as `changed` last saw it.
        self._seen_stamp: disk.FileStamp | None = None

    @abstractmethod
    def _decode(self, text: str) -> Revision[T]:
        """Returns what the text holds. Raises UnreadableFile if it is not a valid file of this format."""

    @abstractmethod
    def _encode(self, content: T, revision: int, name: str | None) -> bytes:
        """Returns the file's bytes. `name` is the one that a player gave it, for a format that stores that."""

    def _text_if_missing(self) -> str:
        """Returns the text for `update` to start from if the file has gone or is empty.

        By default that is what was last in it, so that nothing is lost.
        """
        if not self._text:
            raise UnreadableFile("it has been deleted")
        return self._text

    def read(self) -> T:
        """Returns the file's content: the very same object as last time, if its text hasn't changed."""
        with self._as_save_error("open"):
            return self._load(read_json_text(self.path))

    def summary(self) -> FileSummary:
        """Returns the fields that a list of files shows. It is much quicker than `read`, and checks much less."""
        with self._as_save_error("open"):
            return parse(read_json_text(self.path), FileSummary, self.format)

    def may_have_changed(self) -> bool:
        """Whether the file has been written since `changed` was last called. It is cheap enough to poll."""
        return self._current_stamp() != self._seen_stamp

    def changed(self) -> bool:
        """Like `may_have_changed`, but also marks the change as seen."""
        previous_stamp = self._seen_stamp
        self._seen_stamp = self._current_stamp()
        return self._seen_stamp != previous_stamp

    def write(self, content: T, *, name: str | None = None, overwrite: bool = False) -> None:
        """Saves the next revision. A file that wouldn't open is never replaced.

        Raises StaleSave if someone else has written the file since this object last did or read it, unless `overwrite`.
        """
        with self._locked() as real_path:
            text = _read_if_exists(real_path)
            revision = self._revision
            if text and text != self._text:
                revision = self._decode(text).number
                if not overwrite:
                    raise StaleSave("this game has moved on in another window")
            self._store(real_path, content, revision + 1, name)

    def update(self, change: Callable[[T], T]) -> T:
        """Applies `change` to whatever the file now holds, and saves and returns the result.

        So writers needn't have seen each other's work. Nothing is written if `change` returns its argument.
        """
        with self._locked() as real_path:
            old = self._load(_read_if_exists(real_path) or self._text_if_missing())
            new = change(old)
            if new is not old:
                self._store(real_path, new, self._revision + 1, name=None)
            return new

    def _current_stamp(self) -> disk.FileStamp | None:
        try:
            return disk.stamp_of(self.path)
        except OSError:  # a file that has gone has nothing new to read
            return self._seen_stamp

    def _load(self, text: str) -> T:
        """Decodes the text and remembers the result, unless it is the text that is already remembered."""
        if self._content is None or text != self._text:
            revision = self._decode(text)
            self._content = revision.content
            self._revision = revision.number
            self._text = text
        return self._content

    def _store(self, real_path: Path, content: T, revision: int, name: str | None) -> None:
        data = self._encode(content, revision, name)
        if len(data) > SIZE_LIMIT:
            raise UnreadableFile(f"it would pass the limit of {SIZE_LIMIT // MIB} MiB")
        disk.write(real_path, data)
        self._content = content
        self._revision = revision
        self._text = data.decode()

    @contextmanager
    def _locked(self) -> Iterator[Path]:
        """Holds the file's lock. Yields its path with links resolved, so that writing doesn't replace a link."""
        with self._as_save_error("save"):
            real_path = self.path.resolve()
            if real_path.exists() and not real_path.is_file():
                raise UnreadableFile("it is not an ordinary file")
            if not real_path.parent.is_dir():
                raise UnreadableFile("there is no such folder")
            with disk.locked(real_path):
                yield real_path

    @contextmanager
    def _as_save_error(self, action: str) -> Iterator[None]:
        """Turns a failure of the file into a SaveError that names it and the action."""
        try:
            yield
        except UnreadableFile as error:
            raise SaveError(action, self.path, str(error)) from None
        except (OSError, ValueError, RuntimeError) as error:  # the last two are a bad name, and a loop of links
            raise SaveError(action, self.path, error_clause(error)) from None


def _read_if_exists(path: Path) -> str:
    return read_json_text(path) if path.exists() else ""

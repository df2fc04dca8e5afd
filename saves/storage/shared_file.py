"""A JSON file that several processes may read and write at once."""

from abc import abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from maproom.saves.storage import disk, file_names
from maproom.saves.storage.errors import StaleSave
from maproom.saves.storage.format import SIZE_LIMIT, FileSummary, is_altered, parse, read_json_text
from maproom.saves.storage.stored_file import StoredFile
from maproom.scenarios.textfile import MIB, UnreadableFile

T = TypeVar("T")
S = TypeVar("S", bound=FileSummary)


class Revision(NamedTuple, Generic[T]):
    """What a file holds, and how many times it has been written."""

    content: T
    number: int


class SharedFile(StoredFile, Generic[T]):
    """A file whose content is a T. Writers take turns under a lock, and readers poll for changes.

    A subclass names its `format`, and says how to decode and encode it. Any failure of the file raises SaveError.
    """

    format: str

    def __init__(self, path: Path) -> None:
        super().__init__(path)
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

    def _check(self, path: Path) -> None:
        type(self)(path)._decode(read_json_text(path))

    def _text_if_missing(self) -> str:
        """Returns the text for `update` to start from if the file has gone or is empty.

        By default that is what was last in it, so that nothing is lost.
        """
        if not self._text:
            raise self._missing_error()
        return self._text

    def _missing_error(self) -> UnreadableFile:
        return UnreadableFile("it is empty" if self.path.exists() else "it has been deleted")

    def read(self) -> T:
        """Returns the file's content: the very same object as last time, if its text hasn't changed."""
        with self._as_save_error("open"), self._offering_backup("open"):
            return self._load(read_json_text(self.path))

    def summary(self) -> FileSummary:
        """Returns the fields that a list of files shows. It is much quicker than `read`, and checks much less."""
        return self.summary_as(FileSummary)

    def summary_as(self, summary_type: type[S]) -> S:
        """Like `summary`, for a list that shows more fields."""
        with self._as_save_error("open"):
            text = read_json_text(self.path)
            summary = parse(text, summary_type, self.format)
            if is_altered(text):
                self._decode(text)
            return summary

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
            revision = self._revision
            with self._offering_backup("save"):
                text = _read_unless_missing(real_path)
                is_unchanged = bool(self._text) and text == self._text
                if text is not None and not is_unchanged:
                    revision = self._decode(text).number
                    if not overwrite:
                        raise StaleSave("this game has moved on in another window")
            self._store(real_path, content, revision + 1, name, is_new=text is None and not self._text)

    def create(self, content: T) -> None:
        """Saves the first revision under a random name, which nobody else can be writing, and so takes no lock.

        That keeps the import of the library of locks off the way to a new game's first frame.
        """
        if disk.has_any_copy(self.path):
            self.write(content)  # which never replaces what another has saved
            return
        with self._as_save_error("save"):
            file_names.check(self.path)
            self._store(self.path, content, revision=1, name=None, is_new=True)

    def update(self, change: Callable[[T], T]) -> T:
        """Applies `change` to whatever the file now holds, and saves and returns the result.

        So writers needn't have seen each other's work. Nothing is written if `change` returns its argument.
        """
        with self._locked() as real_path:
            with self._offering_backup("save"):
                text = _read_unless_missing(real_path)
                is_new = text is None and not self._text
                old = self._load(self._text_if_missing() if text is None else text)
            new = change(old)
            if new is not old:
                self._store(real_path, new, self._revision + 1, name=None, is_new=is_new)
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

    def _store(self, real_path: Path, content: T, revision: int, name: str | None, *, is_new: bool) -> None:
        data = self._encode(content, revision, name)
        if len(data) > SIZE_LIMIT:
            raise UnreadableFile(f"it would pass the limit of {SIZE_LIMIT // MIB} MiB")
        if is_new and disk.has_backup(real_path):
            self._set_aside_copies(real_path)
        disk.write(real_path, data)
        self._content = content
        self._revision = revision
        self._text = data.decode()


def _read_unless_missing(path: Path) -> str | None:
    """Returns None if there is no file, or it has no bytes."""
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return None
    return read_json_text(path)

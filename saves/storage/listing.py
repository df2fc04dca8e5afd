"""Lists the saves or tournaments in some folders, with those that can't be opened and their backups."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec import Struct

from maproom.saves.storage import disk, links
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.format import FileSummary
from maproom.saves.storage.shared_file import SharedFile

FileType = type[SharedFile[Any]]

_NANOSECONDS_PER_SECOND = 10**9


class LibraryEntry(Struct, frozen=True):
    """A file in the library: its listing, or why it can't be read."""

    file_type: FileType
    path: Path
    modified: datetime
    summary: FileSummary | None
    fault: str = ""
    link: Path | None = None
    """The link through which the library lists a file that is kept elsewhere."""

    @property
    def file(self) -> SharedFile[Any]:
        return self.file_type(self.path)

    @property
    def is_backup(self) -> bool:
        return self.path.suffix == disk.BACKUP_SUFFIX

    @property
    def is_kept_elsewhere(self) -> bool:
        return self.link is not None or self.path.is_symlink()

    def backup(self) -> "LibraryEntry | None":
        """Returns the entry for this file's backup, or None if that can't be read."""
        with suppress(OSError):
            path = self.file.backup_path
            entry = _entry(self.file_type, path, disk.stamp_of(path), link=None)
            if entry.summary:
                return entry
        return None


class KeptListing:
    """Lists a folder again and again, and reads only the files that have changed since the last time."""

    def __init__(self, file_type: FileType, folder: Path) -> None:
        self._file_type = file_type
        self._folder = folder
        self._known: dict[tuple[Path, disk.FileStamp], LibraryEntry] = {}

    def entries(self) -> list[LibraryEntry]:
        """Returns the folder's files, newest first."""
        listed = {}
        for path, stamp, link in newest_first(self._folder):
            listed[path, stamp] = self._known.get((path, stamp)) or _entry(self._file_type, path, stamp, link)
        self._known = listed
        return list(listed.values())


def entries(file_type: FileType, *folders: Path) -> Iterator[LibraryEntry]:
    """Yields the folders' files, newest first. Each is read only when it is reached."""
    for path, stamp, link in newest_first(*folders):
        yield _entry(file_type, path, stamp, link)


def newest_first(*folders: Path) -> list[tuple[Path, disk.FileStamp, Path | None]]:
    """Returns the folders' files unread, each with its stamp and any link through which it is listed."""
    stamped_paths = []
    for folder in folders:
        for path, link in links.files_in(folder):
            with suppress(OSError, ValueError):  # a link to a file that has gone, or a damaged link
                stamped_paths.append((path, disk.stamp_of_any_copy(path), link))
    return sorted(stamped_paths, key=lambda file: (file[1].modified_ns, file[0]), reverse=True)


def entries_with_backups(file_type: FileType, *folders: Path) -> Iterator[LibraryEntry]:
    """Like `entries`, but an unreadable file is followed by its backup, if that is good."""
    for entry in entries(file_type, *folders):
        yield entry
        backup = None if entry.summary else entry.backup()
        if backup:
            yield backup


def _entry(file_type: FileType, path: Path, stamp: disk.FileStamp, link: Path | None) -> LibraryEntry:
    seconds = max(stamp.modified_ns / _NANOSECONDS_PER_SECOND, 0)  # Windows can't convert a time before 1970
    modified = datetime.fromtimestamp(seconds)
    try:
        return LibraryEntry(file_type, path, modified, file_type(path).summary(), link=link)
    except SaveError as error:
        return LibraryEntry(file_type, path, modified, summary=None, fault=error.cause, link=link)

"""The format of a club's backup: a ZIP archive of its files, with a manifest that lists them."""

import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Final
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from msgspec import Meta

from maproom.core.engine.english import counted
from maproom.core.engine.user_text import quoted
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.format import Header
from maproom.scenarios.textfile import MIB, UnreadableFile, check_version, error_clause

FORMAT: Final = "maproom-backup"
VERSION: Final = 1
MANIFEST_NAME: Final = "maproom-backup.json"

FILE_COUNT_LIMIT: Final = 500_000
SIZE_LIMIT_GIB: Final = 32
"""Of all the files together, unpacked."""

_GIB = 1024 * MIB
_MANIFEST_SIZE_LIMIT = 64 * MIB
_ZIP_SIGNATURE = b"PK\x03\x04"
_NOT_A_BACKUP = "it is not a backup made by maproom club backup"


class Manifest(Header):
    made: Annotated[datetime, Meta(tz=True)]
    files: dict[str, Annotated[int, Meta(ge=0)]]
    """For each path within the club's folder, when its file was last changed, in nanoseconds from 1970."""

    @property
    def contents(self) -> str:
        """Such as "12 games and 1 event"."""
        folders = Counter(name.rpartition("/")[0] for name in self.files if name.endswith(".json"))
        return f"{counted(folders['games'], 'game')} and {counted(folders['events'], 'event')}"


@contextmanager
def as_save_error(action: str, path: Path) -> Iterator[None]:
    """Turns any failure of an archive, or of the disk, into a SaveError."""
    try:
        yield
    except UnreadableFile as error:
        raise SaveError(action, path, str(error)) from None
    except OSError as error:
        raise SaveError(action, path, error_clause(error)) from None


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Turns the many errors by which zipfile meets altered bytes into an UnreadableFile."""
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise UnreadableFile(f"it is damaged ({error_clause(error) or 'a file in it is cut short'})") from None


def open_archive(path: Path) -> ZipFile:
    """Raises UnreadableFile or OSError."""
    if path.exists() and not path.is_file():
        raise UnreadableFile("it is not an ordinary file")
    with path.open("rb") as file:
        if file.read(len(_ZIP_SIGNATURE)) != _ZIP_SIGNATURE:
            raise UnreadableFile(_NOT_A_BACKUP)
    with reporting_damage():
        try:
            return ZipFile(path)
        except BadZipFile:
            raise UnreadableFile("it is cut short or damaged") from None


def checked_manifest(archive: ZipFile) -> Manifest:
    """Checks all that can be without unpacking the files. Raises UnreadableFile."""
    if MANIFEST_NAME not in archive.namelist():
        raise UnreadableFile(_NOT_A_BACKUP)
    check_limits(archive)
    if any(entry.compress_type != ZIP_DEFLATED for entry in archive.infolist()):
        raise UnreadableFile("it is damaged, or has been packed again by another program")
    manifest = _read_manifest(archive)
    for name in archive.namelist():
        if not _stays_in_folder(name):
            raise UnreadableFile(f"the path {quoted(name)} in it is not a plain one within the club's folder")
    if sorted(archive.namelist()) != sorted([MANIFEST_NAME, *manifest.files]):
        raise UnreadableFile("it is damaged (its files are not those that it lists)")
    return manifest


def check_limits(archive: ZipFile) -> None:
    """Raises UnreadableFile if the archive is too large to be restored."""
    if len(archive.infolist()) > FILE_COUNT_LIMIT:
        raise UnreadableFile(f"it has more than {FILE_COUNT_LIMIT:,} files, which is the limit")
    if unpacked_size(archive) > SIZE_LIMIT_GIB * _GIB:
        raise UnreadableFile(f"it holds more than {SIZE_LIMIT_GIB} GiB, which is the limit")
    if archive.getinfo(MANIFEST_NAME).file_size > _MANIFEST_SIZE_LIMIT:
        raise UnreadableFile(f"its list of files is over {_MANIFEST_SIZE_LIMIT // MIB} MiB, which is the limit")


def unpacked_size(archive: ZipFile) -> int:
    """In bytes, as the archive declares it. zipfile never yields more of a file than was declared."""
    return sum(entry.file_size for entry in archive.infolist())


def _read_manifest(archive: ZipFile) -> Manifest:
    with reporting_damage(), archive.open(MANIFEST_NAME) as file:
        data = file.read(_MANIFEST_SIZE_LIMIT)
        header = msgspec.json.decode(data, type=Header)
    if header.format != FORMAT:
        raise UnreadableFile(_NOT_A_BACKUP)
    check_version("backup format", header.version, VERSION)
    with reporting_damage():
        return msgspec.json.decode(data, type=Manifest)


def _stays_in_folder(name: str) -> bool:
    """An empty part would make the path absolute, and one with a leading dot could be `..`, or a lock."""
    return all(part and not part.startswith(".") for part in name.split("/"))

"""Makes a backup while the server runs.

Nobody waits for it. The database is copied as it stands at one moment, and each file whole, since files are only ever
replaced. The database goes first, so that it is never ahead of the games, and a restore brings it level with them.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from maproom.core.engine.user_text import quoted
from maproom.saves.club.backup import archive as archives
from maproom.saves.club.backup.archive import FORMAT, MANIFEST_NAME, VERSION, Manifest
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.progress import Progress, unreported
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.scenarios.textfile import UnreadableFile, error_clause

_OWNER_ONLY = 0o600
_QUICKEST_COMPRESSION = 1


def make_backup(club_folder: ClubFolder, path: Path, progress: Progress = unreported) -> Manifest:
    """Writes the backup in one step, over an earlier backup but no other file. Raises SaveError if it can't."""
    if not club_folder.folder.is_dir():
        raise SaveError("back up", club_folder.folder, "there is no club there")
    club_folder.members.current()  # raises if the file is damaged, since a restore would refuse it
    with archives.as_save_error("write", path):
        real_path = Path(os.path.realpath(path))
        _check_destination(club_folder, real_path)
        with (
            club_folder.locked_against_restoring(),
            tempfile.TemporaryDirectory(prefix=".maproom-", dir=real_path.parent) as workspace,
        ):
            database_copy = Path(workspace, "database")
            club_folder.database.copy_to(database_copy)
            sources = [(club_folder.database.path.name, database_copy), *_files_of(club_folder)]
            new_path = Path(workspace, "archive")
            manifest = _write_archive(new_path, sources, progress)
            new_path.replace(real_path)
        disk.sync_folder(real_path.parent)
    return manifest


def _check_destination(club_folder: ClubFolder, path: Path) -> None:
    if path.is_relative_to(club_folder.folder.resolve()):
        raise UnreadableFile("it would be inside the club's own folder")
    if not path.parent.is_dir():
        raise UnreadableFile("there is no such folder")
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return
    try:
        with archives.open_archive(path) as earlier:
            archives.checked_manifest(earlier)
    except UnreadableFile as error:
        raise UnreadableFile(f"a file is there already, and {error}") from None


def _files_of(club_folder: ClubFolder) -> list[tuple[str, Path]]:
    """Returns each file's name in the archive, and its path. Who is online and the log belong to this machine."""
    left_out = (club_folder.database.path.name, club_folder.log.name, club_folder.online.name, MANIFEST_NAME)
    return [(name, path) for name, path in _files_under(club_folder.folder, "") if not name.startswith(left_out)]


def _files_under(folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
    """Follows links. Hidden files are locks and unfinished writes, and are left out."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise SaveError("back up", folder, error_clause(error)) from None
    for path in paths:
        if not path.name.isprintable():
            raise SaveError("back up", folder, f"the name {quoted(path.name)} in it is not plain text")
        if path.is_dir():
            yield from _files_under(path, f"{prefix}{path.name}/")
        elif path.is_file():
            yield prefix + path.name, path


def _write_archive(path: Path, sources: list[tuple[str, Path]], progress: Progress) -> Manifest:
    manifest = Manifest(FORMAT, VERSION, made=datetime.now(UTC), files={})
    path.touch(_OWNER_ONLY)
    with path.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=_QUICKEST_COMPRESSION) as archive:
            for name, source in progress("Packing files", sources):
                with suppress(FileNotFoundError):  # a game may have been deleted since it was listed
                    manifest.files[name] = _pack(archive, name, source)
            archive.writestr(MANIFEST_NAME, msgspec.json.encode(manifest))
            archives.check_limits(archive)
        file.flush()
        os.fsync(file.fileno())
    return manifest


def _pack(archive: ZipFile, name: str, path: Path) -> int:
    """Returns when the file was last changed, in nanoseconds from 1970."""
    try:
        source = path.open("rb")
    except PermissionError as error:
        raise SaveError("back up", path, error_clause(error)) from None
    with source, archive.open(name, "w", force_zip64=True) as target:
        shutil.copyfileobj(source, target)
        return max(os.fstat(source.fileno()).st_mtime_ns, 0)

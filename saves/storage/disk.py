"""Writes a file so that a kill or a full disk leaves the old one whole."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from maproom.saves.storage import file_names
from maproom.scenarios import busy_file

LOCK_SECONDS = 5
"""How long to wait for another process to release a lock."""
BACKUP_SUFFIX = ".bak"


class FileStamp(NamedTuple):
    """Changes whenever a file is written, and costs no reading. Stamps sort by time."""

    modified_ns: int
    inode: int
    size: int


def stamp_of(path: Path) -> FileStamp:
    """Returns a file's stamp. Raises OSError if there is no such file."""
    status = path.stat()
    return FileStamp(status.st_mtime_ns, status.st_ino, status.st_size)


def backup_of(path: Path) -> Path:
    """Returns the path at which `write` keeps a file's previous contents."""
    return path.with_name(path.name + BACKUP_SUFFIX)


def real_path(path: Path) -> Path:
    """Returns where a symlink leads, since the backup is kept there. Any other path is returned as it is."""
    return Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114 (these never raise)


def has_backup(path: Path) -> bool:
    """Whether a file has a backup, good or not."""
    return os.path.lexists(f"{real_path(path)}{BACKUP_SUFFIX}")


def has_any_copy(path: Path) -> bool:
    """Whether a file or its backup exists. If so, its name is taken."""
    return os.path.lexists(path) or has_backup(path)


def stamp_of_any_copy(path: Path) -> FileStamp:
    """Returns the stamp of a file or, if that is missing, of its backup. Raises OSError if both are."""
    try:
        return stamp_of(path)
    except FileNotFoundError:
        return stamp_of(backup_of(real_path(path)))


def json_files_in(folder: Path) -> set[Path]:
    """Returns the paths of a folder's JSON files, and of those of which only the backup is left."""
    return {folder / name for name in json_names_in(folder)}


def json_names_in(folder: Path) -> set[str]:
    """Like `json_files_in`, but only the names."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 (a path for every lock and backup would slow the lists)
    except OSError:
        return set()
    original_names = {name.removesuffix(BACKUP_SUFFIX) for name in names}
    # A leading dot leaves out the ._NAME that macOS puts beside each file on a memory stick.
    return {name for name in original_names if name.endswith(".json") and not name.startswith(".")}


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other processes from writing the file. The system frees the lock if its holder dies.

    Raises TimeoutError if the lock isn't free within LOCK_SECONDS.
    """
    from filelock import FileLock, Timeout  # imported here to keep start-up quick

    file_names.check(path)
    try:
        with FileLock(_hidden_sibling(path, "lock"), timeout=LOCK_SECONDS, blocking=True):
            yield
    except Timeout:
        raise TimeoutError("another program has it locked") from None


def write(path: Path, data: bytes) -> None:
    """Replaces a file in one step, and keeps what it held as its backup.

    Call it with the file `locked`, unless no other process can know its name.
    Raises OSError if it can't, and leaves the file as it was.
    """
    if is_read_only(path):
        raise PermissionError("it is marked read-only")
    new_file = _hidden_sibling(path, "new")
    new_backup = _hidden_sibling(path, "old")
    try:
        _write_and_sync(new_file, data)
        if path.exists() and path.stat().st_size > 0:
            shutil.copymode(path, new_file)
            _link_or_copy(path, new_backup)
            if backup_of(path).is_dir():  # no file can replace it
                set_aside(backup_of(path))
            busy_file.replace(new_backup, backup_of(path))
        busy_file.replace(new_file, path)
    finally:
        for temporary in (new_file, new_backup):
            with suppress(OSError):
                temporary.unlink()
    sync_folder(path.parent)


def restore(path: Path) -> Path | None:
    """Puts a copy of the backup in a file's place, and returns what `set_aside` did with the file.

    Call it with the file `locked`. Raises OSError if it can't, and loses neither.
    """
    new_file = _hidden_sibling(path, "new")
    try:
        with busy_file.open_to_read(backup_of(path)) as backup:
            _write_and_sync(new_file, backup.read())
        shutil.copymode(backup_of(path), new_file)
        set_aside_path = set_aside(path)
        busy_file.replace(new_file, path)
    finally:
        with suppress(OSError):
            new_file.unlink()
    sync_folder(path.parent)
    return set_aside_path


def set_aside(path: Path) -> Path | None:
    """Renames a file to NAME.set-aside-1, or the next free number, and returns that. None if there is no file."""
    if not os.path.lexists(path):
        return None
    candidates = (path.with_name(f"{path.name}.set-aside-{number}") for number in count(1))
    free_path = next(candidate for candidate in candidates if not os.path.lexists(candidate))
    busy_file.replace(path, free_path)
    return free_path


def is_read_only(path: Path) -> bool:
    """Whether a file has Windows' read-only mark, which forbids replacing it. Elsewhere only its folder can."""
    return sys.platform == "win32" and path.exists() and not os.access(path, os.W_OK)


def remove(path: Path) -> None:
    """Deletes a file, its backup and its lock, or whichever of them exist."""
    busy_file.delete(backup_of(path))  # first, as a backup that is left alone is offered for restoring
    busy_file.delete(path)
    busy_file.delete(_hidden_sibling(path, "lock"))


def _hidden_sibling(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}.{suffix}")


def _write_and_sync(path: Path, data: bytes) -> None:
    busy_file.delete(path)  # a killed writer may have left one
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _link_or_copy(source: Path, target: Path) -> None:
    busy_file.delete(target)
    try:
        target.hardlink_to(source)
    except OSError:  # memory sticks have no links
        shutil.copyfile(source, target)


def sync_folder(folder: Path) -> None:
    """Makes a rename in the folder survive a power cut."""
    with suppress(OSError):  # not every system can, and the rename has happened by now
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

"""Writes a file so that a kill or a full disk leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LOCK_SECONDS = 5


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other processes from writing the file. The system frees the lock if its holder dies."""
    from filelock import FileLock, Timeout  # slow to import, and not needed for the first frame

    try:
        with FileLock(_beside(path, "lock"), timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise TimeoutError("another program has it locked") from None


def write(path: Path, data: bytes) -> None:
    """Call with the lock held. What the file held before becomes its backup."""
    fresh, previous = _beside(path, "new"), _beside(path, "old")
    try:
        fresh.unlink(missing_ok=True)
        with fresh.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists() and path.stat().st_size:
            shutil.copymode(path, fresh)
            _link_or_copy(path, previous)
            previous.replace(backup_of(path))
        fresh.replace(path)
    finally:
        for scrap in (fresh, previous):
            with suppress(OSError):
                scrap.unlink()
    _sync_folder(path.parent)


def remove(path: Path) -> None:
    for each in (path, backup_of(path), _beside(path, "lock")):
        each.unlink(missing_ok=True)


def _beside(path: Path, kind: str) -> Path:
    return path.with_name(f".{path.name}.{kind}")


def _link_or_copy(source: Path, target: Path) -> None:
    target.unlink(missing_ok=True)
    try:
        target.hardlink_to(source)
    except OSError:  # memory sticks have no links
        shutil.copyfile(source, target)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # not every system can, and the rename has happened by now
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

"""Who is online: each connection keeps a file locked, and the system frees it however the connection ends.

This uses flock itself because filelock's file locks are all exclusive. Every lobby tests these files at once, and with
exclusive locks one would take another's test of a dead connection's file for a live connection.
"""

import fcntl
import os
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self, TextIO

from maproom.saves.storage.errors import SaveError
from maproom.scenarios.textfile import error_clause


class Presence:
    """Counts this process as a connection of the member's, for the length of a `with` block."""

    def __init__(self, folder: Path, member: str) -> None:
        self._path = folder / f"{member}@{os.getpid()}"
        self._open_files = ExitStack()

    def __enter__(self) -> Self:
        self._lock_new_file()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):  # once it is unlocked, it counts for nothing
            self._path.unlink()
        self._open_files.close()

    def renew(self) -> None:
        """Makes the file again if it has been deleted. Raises SaveError if it can't."""
        if not os.path.lexists(self._path):
            self._lock_new_file()

    def _lock_new_file(self) -> None:
        self._open_files.close()
        hidden_path = self._path.with_name(f".{self._path.name}")
        try:
            file = self._open_files.enter_context(hidden_path.open("w"))
            fcntl.flock(file, fcntl.LOCK_EX)
            hidden_path.replace(self._path)  # only now, so that it is never seen unlocked
        except OSError as error:
            raise SaveError("write", self._path, error_clause(error)) from None


def who_is_on(folder: Path) -> list[str]:
    """Returns the member's name for each connection, sorted. Deletes the files of connections that have dropped."""
    names = []
    for path in folder.glob("[!.]*@*"):
        with suppress(OSError), path.open() as file:
            if _is_held(file):
                name, _, _ = path.name.rpartition("@")
                names.append(name)
            else:
                path.unlink()
    return sorted(names)


def is_on(folder: Path, member: str) -> bool:
    """Opens only this member's files, so it is quick enough for the way of a move."""
    for path in folder.glob(f"{member}@*"):
        with suppress(OSError), path.open() as file:
            if _is_held(file):
                return True
    return False


def _is_held(file: TextIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    return False

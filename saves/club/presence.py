"""Who is online: each connection keeps a file locked, and the system frees it however the connection ends.

This uses flock itself because filelock's file locks are all exclusive. Every lobby tests these files at once, and with
exclusive locks one would take another's test of a dead connection's file for a live connection.
"""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO


@contextmanager
def present(folder: Path, member: str) -> Iterator[None]:
    """Counts this process as a connection of the member's until the block ends."""
    path = folder / f"{member}@{os.getpid()}"
    hidden_path = folder / f".{path.name}"
    with hidden_path.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        hidden_path.replace(path)  # only now, so that it is never seen unlocked
        try:
            yield
        finally:
            path.unlink(missing_ok=True)


def who_is_on(folder: Path) -> list[str]:
    """Returns the member's name for each connection, sorted. Deletes the files of connections that have dropped."""
    names = []
    for path in folder.glob("[!.]*@*"):
        with suppress(FileNotFoundError), path.open() as file:
            if _is_held(file):
                name, _, _ = path.name.rpartition("@")
                names.append(name)
            else:
                path.unlink()
    return sorted(names)


def _is_held(file: TextIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    return False

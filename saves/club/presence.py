"""Who is on: each connection keeps a file locked, which the system frees however the connection ends."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def present(folder: Path, member: str) -> Iterator[None]:
    path = folder / f"{member}@{os.getpid()}"
    fresh = folder / f".{path.name}"
    with fresh.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        fresh.replace(path)  # so that it is never seen unlocked
        try:
            yield
        finally:
            path.unlink(missing_ok=True)


def who_is_on(folder: Path) -> list[str]:
    """A name for each connection. It clears away the files of those that have dropped."""
    names = []
    for path in folder.glob("[!.]*@*"):
        with suppress(FileNotFoundError), path.open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                path.unlink()
            except BlockingIOError:
                names.append(path.name.rpartition("@")[0])
    return sorted(names)

"""Keeps a restore from falling between the reading of a game and its writing, which would carry the old game over.

Writers share a lock on the games' folder, and a restore takes it alone. filelock's file locks are all exclusive.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from maproom.saves.storage.disk import LOCK_SECONDS

_RETRY_SECONDS = 0.002


@contextmanager
def holding(folder: Path, *, alone: bool) -> Iterator[None]:
    """Raises TimeoutError if the lock isn't free within LOCK_SECONDS. A missing folder has nothing to guard."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError:
        descriptor = None
    if descriptor is None:
        yield
        return
    try:
        _lock(descriptor, alone=alone)
        yield
    finally:
        os.close(descriptor)


def _lock(descriptor: int, *, alone: bool) -> None:
    import fcntl  # imported here, as Windows lacks it and imports this module for `maproom restore`

    kind = fcntl.LOCK_EX if alone else fcntl.LOCK_SH
    deadline = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        try:
            fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(_RETRY_SECONDS)
        else:
            return
    raise TimeoutError("another program has the club's games locked")

"""Waits for a file that another program has open.

Windows won't replace or delete such a file, nor open one that is being replaced. The wall, a virus scanner or a
syncing folder holds a file only for a moment, so the remedy is to try again.
"""

import errno
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

T = TypeVar("T")

WAIT_SECONDS = 2.0
_PAUSE_SECONDS = 0.01


def open_to_read(path: Path) -> BinaryIO:
    """Opens a file as bytes. Raises OSError."""
    return _when_free(lambda: path.open("rb"), path, os.R_OK)


def replace(source: Path, target: Path) -> None:
    """Moves a file over another, in one step. Raises OSError."""
    _when_free(lambda: source.replace(target), target.parent, os.W_OK)


def delete(path: Path) -> None:
    """Deletes a file, if there is one. Raises OSError."""
    _when_free(lambda: path.unlink(missing_ok=True), path.parent, os.W_OK)


def _when_free(attempt: Callable[[], T], path: Path, permission: int) -> T:
    """Returns what `attempt` does, trying for WAIT_SECONDS while it is refused in spite of `permission` on `path`."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            return attempt()
        except PermissionError:
            if not os.access(path, permission):
                raise
            # Windows gives the same error for both causes.
            if time.monotonic() >= deadline:
                raise PermissionError(errno.EACCES, "another program has it open, or it is protected") from None
        time.sleep(_PAUSE_SECONDS)

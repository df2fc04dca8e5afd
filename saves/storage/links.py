"""Lets a folder list files that are kept elsewhere.

A link is a `.link` file that holds a path, since Windows and memory sticks refuse symlinks. A symlink is listed like
any other file.
"""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from maproom.saves.storage import disk
from maproom.scenarios.textfile import MIB, UnreadableFile, read_bytes

_SUFFIX = ".link"
_FIRST_LINE = "maproom-link 1"  # the format and its version


class ListedFile(NamedTuple):
    """A file that a folder lists, and the `.link` file that leads to it, if one does."""

    path: Path
    link: Path | None = None


def files_in(folder: Path) -> Iterator[ListedFile]:
    """Yields a folder's JSON files, and the files that its links name. Any of them may have gone."""
    for path in disk.json_files_in(folder):
        yield ListedFile(path)
    for link in folder.glob(f"[!.]*{_SUFFIX}"):
        with suppress(UnreadableFile, UnicodeError):
            first_line, _, rest = os.fsdecode(read_bytes(link, MIB)).partition("\n")
            target = rest.rstrip("\r\n")
            if first_line.rstrip() == _FIRST_LINE and target:
                yield ListedFile(folder / target, link)


def add(name: Path, target: Path) -> None:
    """Makes a link at `name`, with its own suffix, unless that folder already lists the target. Raises OSError."""
    if not any(is_same_file(listed.path, target) for listed in files_in(name.parent)):
        name.with_suffix(_SUFFIX).write_bytes(os.fsencode(f"{_FIRST_LINE}\n{target.resolve()}\n"))


def is_same_file(first: Path, second: Path) -> bool:
    """Whether two paths lead to one file or folder, on a disk that may ignore case and how accents are composed."""
    try:
        # The names are compared too, since some network drives give every file the same number.
        return first.samefile(second) and _comparable(first) == _comparable(second)
    except (OSError, ValueError):
        return False


def _comparable(path: Path) -> str:
    return unicodedata.normalize("NFC", path.resolve().name).casefold()

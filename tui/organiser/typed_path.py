"""Reads the path of a file that was typed, or dropped onto the terminal."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

_POWERSHELL_PREFIX = "& '"
_DROPPED_LIMIT = 4096  # characters; a longer paste is not a path


def typed_path(text: str) -> Path:
    """Returns the first reading of the text that names a file or, if none does, the text without its quotes."""
    text = text.strip()
    for reading in _readings(text):
        path = _with_home_expanded(reading)
        if reading and os.path.lexists(path):
            return path
    return _with_home_expanded(_without_quotes(text))


def dropped_file(pasted: str) -> Path | None:
    """Returns the file, if all that was pasted is the full path of one."""
    if len(pasted) > _DROPPED_LIMIT:
        return None
    path = typed_path(pasted)
    if path.is_absolute() and os.path.lexists(path):
        return path
    return None


def _readings(text: str) -> list[str]:
    """Each terminal has its own way to write the path of a dropped file."""
    readings = [text, _without_quotes(text)]
    with suppress(ValueError):  # an unclosed quote
        readings.append(" ".join(shlex.split(text)))  # macOS and Linux escape it for a shell
    if text.startswith("file:"):
        from urllib.request import url2pathname  # imported here, as it is slow and seldom needed

        with suppress(ValueError, OSError):  # not a URL after all
            readings.append(url2pathname(urlsplit(text).path))
    return readings


def _without_quotes(text: str) -> str:
    if text.startswith(_POWERSHELL_PREFIX):
        return text.removeprefix(_POWERSHELL_PREFIX).removesuffix("'").replace("''", "'")
    return text.strip("'\"")


def _with_home_expanded(name: str) -> Path:
    with suppress(RuntimeError, ValueError):  # there is no such user
        return Path(name).expanduser()
    return Path(name)

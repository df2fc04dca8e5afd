"""The names that Windows won't give a file.

Its own errors for them are obscure, and some fail silently: `a:b` makes a hidden stream of `a`, and `NUL` a black hole.
"""

import sys
from pathlib import PurePath, PureWindowsPath

_FORBIDDEN_CHARACTERS = '<>:"|?*'
_PORTS = [f"{port}{number}" for port in ("COM", "LPT") for number in "123456789¹²³"]
_DEVICES = {"CON", "CONIN$", "CONOUT$", "PRN", "AUX", "NUL", *_PORTS}


def refusal(path: PurePath) -> str | None:
    """Why this system can't have a file or folder at that path, as a clause; None if it can."""
    if sys.platform != "win32":
        return None
    return windows_refusal(PureWindowsPath(path))


def check(path: PurePath) -> None:
    """Raises OSError if there is a `refusal`."""
    cause = refusal(path)
    if cause:
        raise OSError(cause)


def windows_refusal(path: PureWindowsPath) -> str | None:
    for name in path.relative_to(path.anchor).parts:
        for character in _FORBIDDEN_CHARACTERS:
            if character in name:
                return f"a name on Windows can't hold {character}"
        stem = name.partition(".")[0].rstrip().upper()
        if stem in _DEVICES:
            return f"the name {stem} is a device's on Windows"
    return None

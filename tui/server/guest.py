"""Who a connection's process is started for."""

from pathlib import Path
from typing import NamedTuple


class Guest(NamedTuple):
    """All that the process needs, in a form that can be sent to it."""

    name: str
    folder: Path
    """The club's folder."""
    idle_minutes: float
    key: str = ""
    """The public key that they logged in with. Under sshd it isn't known."""
    has_just_joined: bool = False
    """Whether that key has just been let in by a code."""

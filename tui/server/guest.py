"""Who a connection's process is started for."""

from pathlib import Path
from typing import NamedTuple


class Guest(NamedTuple):
    """All that the process needs, in a form that can be sent to it."""

    name: str
    folder: Path
    """The club's folder."""
    idle_minutes: float

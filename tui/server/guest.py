"""Who a connection's process is started for."""

from pathlib import Path
from typing import NamedTuple


class Guest(NamedTuple):
    name: str
    folder: Path
    idle_minutes: float

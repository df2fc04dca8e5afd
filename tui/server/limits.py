"""What a connection may use. docs/server.md states each limit."""

from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.engine.english import counted

WIDEST, TALLEST = 300, 100
EVENTS = 100
INPUT_RATE, INPUT_BURST = 200, 32 * 1024  # bytes a second; a pasted roster comes all at once
THINK_RATE, THINK_BURST = 0.5, 60  # seconds of thought a second


class Limits(NamedTuple):
    """Those that the owner can set."""

    connections: int = 64
    per_user: int = 4
    login_seconds: int = 20
    idle_minutes: float = 60
    stall_seconds: float = 60

    def refusal(self, name: str, connected: Sequence[str]) -> str | None:
        """Why a member can't have another screen."""
        if connected.count(name) >= self.per_user:
            return f"you have {counted(self.per_user, 'connection')} already, which is the limit"
        if len(connected) >= self.connections:
            return f"the server is full, with {counted(self.connections, 'connection')}: try again later"
        return None


def clamped(width: int, height: int) -> tuple[int, int]:
    """A client with no window of its own reports nothing."""
    return min(width or 80, WIDEST), min(height or 24, TALLEST)

"""What a connection may use. docs/server.md states each limit.

The command line imports this module as it starts, so it must import nothing that is slow to load.
"""

from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.engine.english import counted

TOURNAMENT_LIMIT = 100

LOGGING_IN_LIMIT = 128
"""How many connections may have no terminal yet."""
LOGIN_ATTEMPT_LIMIT = 50
"""How many keys one connection may try. An agent offers every key that it holds, for any server."""

INVITATION_SECONDS = 7 * 24 * 60 * 60
OWN_CODE_SECONDS = 60 * 60
"""For how long a code for one's own second computer works."""
JOINING_SECONDS = 300
JOINING_INPUT_BYTES = 4 * 1024
CODE_TRIES = 3
"""For one connection."""
WRONG_CODES_AT_ONCE = 10
"""For one source. After these, its codes are checked no faster than WRONG_CODES_A_SECOND."""
WRONG_CODES_A_SECOND = 1

INPUT_BYTES_A_SECOND = 200
INPUT_BURST_BYTES = 32 * 1024  # a pasted roster comes all at once

THINKING_SHARE = 0.5
"""The seconds for which the computer may think for one member, in each second."""
THINKING_BURST_SECONDS = 60


class WindowSize(NamedTuple):
    columns: int
    rows: int


LARGEST_WINDOW = WindowSize(300, 100)
_DEFAULT_WINDOW = WindowSize(80, 24)


class Limits(NamedTuple):
    """The limits that the server's owner can set."""

    connections: int = 128
    per_user: int = 4
    login_seconds: int = 120
    """As OpenSSH allows. It includes checking the fingerprint, and typing a passphrase."""
    idle_minutes: float = 60
    stall_seconds: float = 60
    """For how long a client may read nothing, or answer nothing."""

    def refusal(self, name: str, connected: Sequence[str]) -> str | None:
        """Returns why a member can't have another screen, or None. `connected` has a name for each that is open."""
        if connected.count(name) >= self.per_user:
            return f"you have {counted(self.per_user, 'connection')} already, which is the limit"
        if len(connected) >= self.connections:
            return f"the server is full, with {counted(self.connections, 'connection')}: try again later"
        return None


def clamp_window(columns: int, rows: int) -> WindowSize:
    """Returns the size to use for a client's window. A client with no window of its own reports 0 by 0."""
    return WindowSize(
        min(columns or _DEFAULT_WINDOW.columns, LARGEST_WINDOW.columns),
        min(rows or _DEFAULT_WINDOW.rows, LARGEST_WINDOW.rows),
    )

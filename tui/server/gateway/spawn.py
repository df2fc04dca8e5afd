"""Starts each member's process, as a fork of one that has Maproom loaded: they start sooner and share its memory."""

import fcntl
import os
import sys
import termios
from collections.abc import Mapping
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.library import default_home
from maproom.tui.server.gateway import fork_server
from maproom.tui.server.guest import Guest
from maproom.tui.server.visit import visit

# All that a client may set. TEXTUAL_* above all must not get through, as some of those import code.
CLIENT_VARIABLES = ("NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG", "TERM", "COLORTERM")
_LONGEST_CLIENT_VALUE = 98
_OWNER_VARIABLES = (
    "PATH",
    "HOME",
    "TZ",
    "TMPDIR",
    "PYTHONPATH",
    "PYTHONDONTWRITEBYTECODE",
    # These two find the owner's scenarios.
    "MAPROOM_HOME",
    "XDG_DATA_HOME",
)

_STDIN = 0
_STDOUT = 1


def restrict_environment(client_environment: Mapping[str, str]) -> None:
    """Strips this process's environment down to the variables that are safe and needed.

    Call it before Textual is imported, as that reads its settings then.
    """
    kept = {name: os.environ[name] for name in _OWNER_VARIABLES if name in os.environ}
    kept["TERM"] = "xterm-256color"
    kept.update(_allowed_variables(client_environment))
    os.environ.clear()
    os.environ.update(kept, TEXTUAL_COLOR_SYSTEM="256", TEXTUAL_DISABLE_KITTY_KEY="1")


def _allowed_variables(client_environment: Mapping[str, str]) -> dict[str, str]:
    allowed = {}
    for name in CLIENT_VARIABLES:
        value = client_environment.get(name, "")
        if value and value.isascii() and value.isprintable() and len(value) <= _LONGEST_CLIENT_VALUE:
            allowed[name] = value
    return allowed


def start_fork_server() -> None:
    """Starts the process that members' are forked from. Raises MaproomError if it can't."""
    restrict_environment({})
    _leave_working_folder()
    try:
        fork_server.start()
    except (OSError, EOFError) as error:
        raise MaproomError(f"can't start members' processes through a socket in $TMPDIR: {error}") from None


def _leave_working_folder() -> None:
    """No process could be started if it were deleted."""
    if os.environ.get("MAPROOM_HOME"):
        os.environ["MAPROOM_HOME"] = str(default_home().absolute())
    os.chdir("/")


def start_process(guest: Guest, terminal: int, client_environment: Mapping[str, str]) -> BaseProcess:
    """Starts a member's app, given the descriptor of a pseudo-terminal's slave end, or of a socket.

    Raises OSError or EOFError if there can be no new process.
    """
    environment = _allowed_variables(client_environment)
    with Connection(os.dup(terminal)) as handle:  # the way that multiprocessing has to pass a descriptor
        return fork_server.start_process(_run_on_terminal, guest, handle, environment)


def _run_on_terminal(guest: Guest, terminal: Connection, environment: dict[str, str]) -> None:
    """The main function of a member's process."""
    os.setsid()
    if os.isatty(terminal.fileno()):  # with no controlling terminal, it would miss resizes and hang-ups
        fcntl.ioctl(terminal.fileno(), termios.TIOCSCTTY, 0)
    os.dup2(terminal.fileno(), _STDIN)
    os.dup2(terminal.fileno(), _STDOUT)
    terminal.close()
    os.environ.pop("LC_CTYPE", None)  # Python sets it if it starts with no locale, and it would outrank a client's LANG
    os.environ.update(environment)
    sys.stdin = sys.__stdin__ = os.fdopen(_STDIN, encoding="utf-8", closefd=False)  # type: ignore[misc]
    sys.exit(visit(guest))

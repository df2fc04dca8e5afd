"""Starts each member's process, as a fork of one that has Maproom loaded: they start sooner and share its memory."""

import fcntl
import multiprocessing
import os
import sys
import termios
from collections.abc import Mapping
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from maproom.tui.server.guest import Guest

# All that a client may set. TEXTUAL_* above all must not get through, as some of those import code.
_FROM_THE_CLIENT = ("NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG")
_FROM_THE_OWNER = ("PATH", "HOME", "TZ", "TMPDIR", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
_DATA_FOLDER = ("MAPROOM_HOME", "XDG_DATA_HOME")  # which holds the owner's scenarios
_CONTEXT = multiprocessing.get_context("forkserver")


def settle_environment(also: Mapping[str, str]) -> None:
    """Before Textual is imported, as it reads its settings then."""
    kept = {name: os.environ[name] for name in (*_FROM_THE_OWNER, *_DATA_FOLDER) if name in os.environ} | chosen(also)
    os.environ.clear()
    os.environ.update(kept, TERM="xterm-256color", TEXTUAL_COLOR_SYSTEM="256", TEXTUAL_DISABLE_KITTY_KEY="1")


def chosen(environment: Mapping[str, str]) -> dict[str, str]:
    wanted = {name: environment.get(name, "") for name in _FROM_THE_CLIENT}
    return {
        name: value for name, value in wanted.items() if value.isascii() and value.isprintable() and 0 < len(value) < 99
    }


def warm_up() -> None:
    settle_environment({})
    _CONTEXT.set_forkserver_preload(["maproom.tui.server.preload"])
    forkserver.ensure_running()
    first = _CONTEXT.Process(target=int)
    first.start()
    first.join()


def start(guest: Guest, terminal: int, environment: Mapping[str, str]) -> BaseProcess:
    with Connection(os.dup(terminal)) as handle:  # the way that multiprocessing has to pass a descriptor
        process = _CONTEXT.Process(target=_live, args=(guest, handle, chosen(environment)), daemon=True)
        process.start()
    return process


def _live(guest: Guest, terminal: Connection, environment: dict[str, str]) -> None:
    from maproom.tui.server.visit import visit

    # With no controlling terminal, it would miss resizes and hang-ups.
    os.setsid()
    fcntl.ioctl(terminal.fileno(), termios.TIOCSCTTY, 0)
    for standard in (0, 1):
        os.dup2(terminal.fileno(), standard)
    terminal.close()
    os.environ.update(environment)
    sys.stdin = sys.__stdin__ = os.fdopen(0, encoding="utf-8", closefd=False)  # type: ignore[misc]
    sys.exit(visit(guest))

"""The process that members' are forked from: multiprocessing's fork server, kept within reach.

It is reached through a socket in a temporary folder, which a system may clear while the server runs. multiprocessing
has no public way to recover from that, so all use of its private parts is here.
"""

import atexit
import logging
import multiprocessing
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable
from multiprocessing import forkserver
from multiprocessing.process import BaseProcess
from typing import Any

log = logging.getLogger(__name__)

LOST_EXIT_CODE = 255
"""What multiprocessing reports for a process whose fork server has died."""

_CONTEXT = multiprocessing.get_context("forkserver")
_fork_server: Any = forkserver._forkserver
_this_process: Any = multiprocessing.current_process()


def start() -> None:
    """Starts a fork server, and waits until it has loaded Maproom. Raises OSError or EOFError if it can't."""
    tempfile.tempdir = None  # so that it is chosen afresh, from those that still exist
    # multiprocessing would make a folder only once, and print a traceback at exit if that had gone.
    folder = tempfile.mkdtemp(prefix="maproom-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    _this_process._config["tempdir"] = folder

    _CONTEXT.set_forkserver_preload(["maproom.tui.server.gateway.preload"])
    trial = _CONTEXT.Process()  # it does nothing, but can't start until the loading is done
    trial.start()
    trial.join()


def start_process(target: Callable[..., None], *args: object) -> BaseProcess:
    """Runs `target` in a new process, which ends with this one. Raises OSError or EOFError if it can't."""
    _replace_if_out_of_reach()
    process = _CONTEXT.Process(target=target, args=args, daemon=True)
    process.start()
    # A fork server lives while this pipe is open anywhere. Even a retired one must live to report the exit code.
    weakref.finalize(process, os.close, os.dup(_fork_server._forkserver_alive_fd))
    return process


def present_socket() -> str | None:
    """Changes when one fork server takes over from another."""
    socket_path: str | None = _fork_server._forkserver_address
    return socket_path


def _replace_if_out_of_reach() -> None:
    """Starts another fork server if the socket of the last has gone."""
    socket_path = _fork_server._forkserver_address
    if socket_path is not None:
        if os.path.lexists(socket_path):
            return
        log.warning("%s had gone, so members' processes now start through a new socket", socket_path)
        _retire()
    start()


def _retire() -> None:
    """Leaves the fork server to end by itself, after the last of its processes. Killing it would put members out."""
    os.close(_fork_server._forkserver_alive_fd)
    _fork_server._forkserver_alive_fd = None
    _fork_server._forkserver_address = None
    _fork_server._forkserver_pid = None

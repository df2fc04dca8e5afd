"""The SSH server: it listens, watches the list of members, and closes down in good order."""

import asyncio
import logging
import resource
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable
from maproom.saves.club import outage
from maproom.saves.club.folder import ClubFolder
from maproom.scenarios.textfile import error_clause
from maproom.tui.server import keys
from maproom.tui.server.gateway import spawn
from maproom.tui.server.gateway.background_process import BackgroundProcess
from maproom.tui.server.gateway.connection import ClientConnection, ServerState
from maproom.tui.server.gateway.ssh_options import listener_options
from maproom.tui.server.gateway.upkeep import Upkeep
from maproom.tui.server.limits import LOGGING_IN_LIMIT, Limits

import asyncssh  # isort: skip  (after `keys`, which quiets its import)

log = logging.getLogger(__name__)

_CHECK_SECONDS = 1
_GOODBYE_SECONDS = 0.1  # for the last words to be sent
_FILES_A_TERMINAL = 5  # its socket, its pseudo-terminal, and three pipes for its process
_SPARE_FILES = 2 * LOGGING_IN_LIMIT + 64  # a whole backlog may be accepted at once


class Gateway:
    """Only checks keys and limits, and carries bytes. Each member's app runs in a process of its own."""

    def __init__(self, club_folder: ClubFolder, limits: Limits, *, open_to_all: bool) -> None:
        self._club_folder = club_folder
        self._state = ServerState(club_folder, limits, open_to_all)

    async def serve(self, host: str, port: int, listening: Callable[[int, str], None]) -> None:
        """Serves until SIGINT or SIGTERM. Raises MaproomError if it can't start.

        Once it has started, it calls `listening` with the port and the host key's fingerprint.
        """
        self._club_folder.prepare()
        outage.give_back_time(self._club_folder, int(time.time()))
        self._state.expects_members = bool(self._club_folder.members.current())  # raises if the file is damaged
        host_key = keys.host_key(self._club_folder.host_key)
        upkeep = Upkeep(self._club_folder, host_key)
        _allow_enough_open_files(self._state.limits)
        asyncio.get_running_loop().set_exception_handler(_log_loop_failure)
        stop = asyncio.Event()
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(signal_number, stop.set)
        background = BackgroundProcess(self._club_folder)
        spawn.start_fork_server()
        server = await self._listen(host, port, host_key, upkeep)
        background.keep_running()
        listening(server.get_port(), host_key.get_fingerprint())
        while not stop.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _CHECK_SECONDS)
            upkeep.run()
            self._follow_restore(server, upkeep)
            background.keep_running()
            self._check_keys()
        server.close()
        await self._close_down()
        upkeep.run()

    async def _listen(self, host: str, port: int, host_key: asyncssh.SSHKey, upkeep: Upkeep) -> asyncssh.SSHAcceptor:
        def new_connection() -> ClientConnection:
            upkeep.run()  # so that there is a log to write of it in
            return ClientConnection(self._state)

        try:
            return await asyncssh.listen(
                host,
                port,
                server_factory=new_connection,
                server_host_keys=[host_key],
                **listener_options(self._state.limits),
            )
        except (OSError, OverflowError, UnicodeError) as error:
            _address, _, cause = error_clause(error).rpartition(": ")
            raise MaproomError(f"can't listen on {printable(host)}, port {port}: {cause}") from None

    def _follow_restore(self, server: asyncssh.SSHAcceptor, upkeep: Upkeep) -> None:
        """Once a backup has been restored, its host key is used. Members' own processes tell them to connect again."""
        if not self._club_folder.has_been_restored():
            return
        log.info("the club has been restored from a backup")
        try:
            upkeep.host_key = keys.host_key(self._club_folder.host_key, if_missing=upkeep.host_key)
        except MaproomError as error:
            log.error("%s", error)
        server.update(server_host_keys=[upkeep.host_key])

    def _check_keys(self) -> None:
        """Puts out anyone whose key has been taken away since the last check."""
        if not self._club_folder.members.changed():
            return
        members = self._state.read_members()
        if members is not None:
            for connection in list(self._state.connections):
                connection.end_if_key_is_gone(members)

    async def _close_down(self) -> None:
        relays = list(self._state.relays)
        log.info("closing down, with %s", counted(len(relays), "connection"))
        for relay in relays:
            relay.end("the server is closing down. Your moves are saved")
        await asyncio.gather(*(relay.finished.wait() for relay in relays))
        await asyncio.sleep(_GOODBYE_SECONDS if relays else 0)
        for connection in list(self._state.connections):
            connection.disconnect("the server is closing down")


def _allow_enough_open_files(limits: Limits) -> None:
    """A system's usual limit, of 256 or 1,024, may be less than the server's own limits need."""
    needed = _SPARE_FILES + LOGGING_IN_LIMIT + _FILES_A_TERMINAL * limits.connections
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY or allowed >= needed:
        return
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (needed, most))
    except (ValueError, OSError):
        log.warning("a full server needs %d open files, and the system allows %d: see ulimit -n", needed, allowed)


def _log_loop_failure(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Such as a connection that can't be accepted. asyncio would leave it out of the server's log."""
    log.error("%s", context["message"], exc_info=context.get("exception"))

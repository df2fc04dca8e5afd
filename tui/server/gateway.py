"""The SSH server: it listens, watches the list of members, and closes down in good order."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import suppress

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.presence import who_is_on
from maproom.scenarios.textfile import error_clause
from maproom.tui.server import keys, spawn
from maproom.tui.server.connection import ClientConnection, ServerState
from maproom.tui.server.limits import Limits
from maproom.tui.server.ssh_options import listener_options

import asyncssh  # isort: skip  (after `keys`, which quiets its import)

log = logging.getLogger(__name__)

_CHECK_SECONDS = 1
_GOODBYE_SECONDS = 0.1  # for the last words to be sent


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
        self._club_folder.members.current()  # raises if the file is damaged
        host_key = keys.host_key(self._club_folder.host_key)
        stop = asyncio.Event()
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(signal_number, stop.set)
        spawn.start_fork_server()
        server = await self._listen(host, port, host_key)
        listening(server.get_port(), host_key.get_fingerprint())
        while not stop.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _CHECK_SECONDS)
            self._delete_stale_presence_files()
            self._check_keys()
        server.close()
        await self._close_down()

    async def _listen(self, host: str, port: int, host_key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                host,
                port,
                server_factory=lambda: ClientConnection(self._state),
                server_host_keys=[host_key],
                **listener_options(self._state.limits),
            )
        except (OSError, OverflowError, UnicodeError) as error:
            _address, _, cause = error_clause(error).rpartition(": ")
            raise MaproomError(f"can't listen on {printable(host)}, port {port}: {cause}") from None

    def _delete_stale_presence_files(self) -> None:
        who_is_on(self._club_folder.online)  # it deletes them as it looks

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
        self._delete_stale_presence_files()

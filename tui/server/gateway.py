"""The SSH server: who gets in, how many, and the end of the day."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import suppress

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member, Members, member_name
from maproom.saves.club.presence import who_is_on
from maproom.scenarios.textfile import reason
from maproom.tui.server import keys, spawn
from maproom.tui.server.limits import Limits
from maproom.tui.server.terminal_link import Link

import asyncssh  # isort: skip  (after `keys`, which quiets its import)

log = logging.getLogger("maproom.server")

_LOGGING_IN = 128  # connections that have no game screen yet
_ROUNDS_SECONDS = 1


class Gateway:
    def __init__(self, club_folder: ClubFolder, limits: Limits, *, open_to_all: bool) -> None:
        self.club_folder, self.limits, self.open_to_all = club_folder, limits, open_to_all
        self.doors: dict[Door, None] = {}  # the oldest first
        self.links: set[Link] = set()

    async def serve(self, host: str, port: int, listening: Callable[[int, str], None]) -> None:
        """Until SIGINT or SIGTERM. `listening` is given the port and the host key's fingerprint."""
        self.club_folder.prepare()
        self.club_folder.members.current()
        key, stop = keys.host_key(self.club_folder.host_key), asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        spawn.warm_up()
        try:
            server = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Door(self),
                server_host_keys=[key],
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                compression_algs=["none"],
                login_timeout=0,  # a Door keeps the time, and says why it closes
                keepalive_interval=self.limits.stall_seconds / 4,
                keepalive_count_max=3,
                reuse_address=True,
            )
        except (OSError, OverflowError, UnicodeError) as error:
            raise MaproomError(
                f"can't listen on {printable(host)}, port {port}: {reason(error).rpartition(': ')[2]}"
            ) from None
        listening(server.get_port(), key.get_fingerprint())
        while not stop.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _ROUNDS_SECONDS)
            self._do_the_rounds()
        server.close()
        await self._close_down()

    def members(self) -> Members | None:
        """None if their file is damaged. Then nobody gets in, and nobody is put out."""
        try:
            return self.club_folder.members.current()
        except MaproomError as error:
            log.error("%s", error)
            return None

    def _do_the_rounds(self) -> None:
        who_is_on(self.club_folder.online)
        if self.club_folder.members.changed() and (members := self.members()) is not None:
            for door in list(self.doors):
                door.check_standing(members)

    async def _close_down(self) -> None:
        log.info("closing down, with %s", counted(len(self.links), "connection"))
        links = list(self.links)
        for link in links:
            link.end("the server is closing down. Your moves are saved")
        await asyncio.gather(*(link.gone.wait() for link in links))
        await asyncio.sleep(0.1 * bool(links))  # for the goodbyes to be sent
        for door in list(self.doors):
            door.shut("the server is closing down")
        who_is_on(self.club_folder.online)


class Door(asyncssh.SSHServer):
    """One connection. Whatever is not allowed here, such as forwarding, asyncssh refuses."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._offered: dict[str, str] = {}
        self._links: list[Link] = []
        self._name, self._key, self._told = "", "", False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._conn, self._peer = conn, (conn.get_extra_info("peername") or ["?"])[0]
        gateway = self._gateway
        waiting = [door for door in gateway.doors if not door.in_use]
        if len(waiting) >= _LOGGING_IN:
            waiting[0].shut("too many are logging in at once")  # the oldest, so that a crowd can't bar the way
        gateway.doors[self] = None
        self._timer = asyncio.get_running_loop().call_later(gateway.limits.login_seconds, self._time_up)

    def connection_lost(self, exc: Exception | None) -> None:
        self._gateway.doors.pop(self, None)
        self._timer.cancel()
        if self._name and "keepalive" in str(exc):  # asyncssh has no class of its own for this
            log.info(
                "%s: dropped, having answered nothing for %g seconds", self._name, self._gateway.limits.stall_seconds
            )

    @property
    def in_use(self) -> bool:
        return any(link in self._gateway.links for link in self._links)

    def shut(self, why: str) -> None:
        log.info("%s from %s: %s", self._name or "someone", self._peer, why)
        self._gateway.doors.pop(self, None)
        self._conn.disconnect(asyncssh.DISC_BY_APPLICATION, f"Maproom: {why}")

    def _time_up(self) -> None:
        seconds = self._gateway.limits.login_seconds
        if self.in_use:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._time_up)
        else:
            self.shut(f"you have {counted(seconds, 'second')} to log in and open a terminal")

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """This is asked before the client has shown that it holds the key, so it binds no name."""
        try:
            name, text = member_name(username), keys.key_text(key)
        except MaproomError as error:
            return self._turn_away(str(error))
        if (members := self._gateway.members()) is None:
            return self._turn_away("the server can't read its list of members: tell its owner")
        member = members.get(name)
        if (text in member.keys) if member else self._gateway.open_to_all:
            self._offered = {name: text}
            return True
        if self._gateway.open_to_all:
            return self._turn_away(f"the name {name} belongs to another key")
        return self._turn_away(f"a key that you offered is not one of {name}'s. The server's owner adds them")

    def _turn_away(self, why: str) -> bool:
        if not self._told:
            self._told = True
            log.info("refused %s: %s", self._peer, why)
            self._conn.send_auth_banner(f"Maproom: {why}.\n")
        return False

    def auth_completed(self) -> None:
        name = self._conn.get_extra_info("username").lower()
        try:
            if name not in self._offered:
                raise MaproomError("the name was changed while logging in")
            if self._gateway.open_to_all:
                self._gateway.club_folder.members.add_key(name, self._offered[name], only_if_new=True)
        except MaproomError as error:
            self.shut(getattr(error, "cause", str(error)))
            return
        self._name, self._key = name, self._offered[name]
        log.info("%s is in, from %s with %s", name, self._peer, keys.fingerprint(self._key))

    def check_standing(self, members: Members) -> None:
        if self._name and self._key not in members.get(self._name, Member()).keys:
            self._key = ""
            for link in self._links:
                link.end("the server's owner has taken your key away")

    def session_requested(self) -> Link | bool:
        self._links = [link for link in self._links if not link.gone.is_set()]
        if not self._key or len(self._links) > self._gateway.limits.per_user:
            return False
        self._links.append(Link(self._gateway, self._name))
        return self._links[-1]

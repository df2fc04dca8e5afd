"""One client's SSH connection: who gets in, how long they may take, and how many terminals they may open."""

import asyncio
import logging
from dataclasses import dataclass, field

import asyncssh

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member, Members, member_name
from maproom.saves.storage.errors import SaveError
from maproom.tui.server import keys
from maproom.tui.server.limits import Limits
from maproom.tui.server.relay import TerminalRelay

log = logging.getLogger(__name__)

_MOST_LOGGING_IN = 128  # connections that have no terminal yet


@dataclass
class ServerState:
    """What all of a server's connections share."""

    club_folder: ClubFolder
    limits: Limits
    open_to_all: bool
    """Whether a new name is bound to the first key that uses it."""
    connections: list["ClientConnection"] = field(default_factory=list)
    """The oldest first."""
    relays: set[TerminalRelay] = field(default_factory=set)
    """Those whose processes are running."""

    def read_members(self) -> Members | None:
        """Returns None if their file is damaged. Then nobody gets in, and nobody is put out."""
        try:
            return self.club_folder.members.current()
        except MaproomError as error:
            log.error("%s", error)
            return None


class ClientConnection(asyncssh.SSHServer):
    """Whatever is not allowed here, such as passwords and forwarding, asyncssh refuses."""

    def __init__(self, server: ServerState) -> None:
        self._server = server
        self._relays: list[TerminalRelay] = []
        self._has_explained_refusal = False
        # The last name and key that were accepted. The client may have yet to show that it holds the key.
        self._offered_name: str | None = None
        self._offered_key = ""
        # Both are empty until the client has logged in.
        self._member = ""
        self._key = ""

    # Opening and closing

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        peer = conn.get_extra_info("peername")
        self._address = peer[0] if peer else "?"
        logging_in = [connection for connection in self._server.connections if not connection.has_terminal]
        if len(logging_in) >= _MOST_LOGGING_IN:
            # The oldest goes, so that a crowd can't bar the way.
            logging_in[0].disconnect("too many are logging in at once")
        self._server.connections.append(self)
        self._start_login_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._unregister()
        self._login_timer.cancel()
        if self._member and "keepalive" in str(exc):  # asyncssh has no class of its own for this
            seconds = self._server.limits.stall_seconds
            log.info("%s: dropped, having answered nothing for %g seconds", self._member, seconds)

    @property
    def has_terminal(self) -> bool:
        return any(relay in self._server.relays for relay in self._relays)

    def disconnect(self, why: str) -> None:
        log.info("%s from %s: %s", self._member or "someone", self._address, why)
        self._unregister()
        self._ssh.disconnect(asyncssh.DISC_BY_APPLICATION, f"Maproom: {why}")

    def _unregister(self) -> None:
        if self in self._server.connections:
            self._server.connections.remove(self)

    def _start_login_timer(self) -> None:
        seconds = self._server.limits.login_seconds
        self._login_timer = asyncio.get_running_loop().call_later(seconds, self._check_has_terminal)

    def _check_has_terminal(self) -> None:
        if self.has_terminal:
            self._start_login_timer()  # as it may close the terminal, and keep the connection
        else:
            time_allowed = counted(self._server.limits.login_seconds, "second")
            self.disconnect(f"you have {time_allowed} to log in and open a terminal")

    # Logging in

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """This is asked before the client has shown that it holds the key, so it binds no name."""
        try:
            name = member_name(username)
            key_text = keys.key_text(key)
            self._check_key(name, key_text)
        except MaproomError as error:
            self._explain_refusal(str(error))
            return False
        self._offered_name = name
        self._offered_key = key_text
        return True

    def _check_key(self, name: str, key_text: str) -> None:
        """Raises MaproomError unless the key may log in under that name."""
        members = self._server.read_members()
        if members is None:
            raise MaproomError("the server can't read its list of members: tell its owner")
        member = members.get(name)
        if member is not None and key_text in member.keys:
            return
        if not self._server.open_to_all:
            raise MaproomError(f"a key that you offered is not one of {name}'s. The server's owner adds them")
        if member is not None:
            raise MaproomError(f"the name {name} belongs to another key")

    def _explain_refusal(self, why: str) -> None:
        """Only once, as a client may try many keys."""
        if not self._has_explained_refusal:
            self._has_explained_refusal = True
            log.info("refused %s: %s", self._address, why)
            self._ssh.send_auth_banner(f"Maproom: {why}.\n")

    def auth_completed(self) -> None:
        name = self._ssh.get_extra_info("username").lower()
        if name != self._offered_name:
            self.disconnect("the name was changed while logging in")
            return
        if self._server.open_to_all:
            try:
                self._server.club_folder.members.add_key(name, self._offered_key, only_if_new=True)
            except SaveError as error:
                self.disconnect(error.cause)  # without the file's path
                return
            except MaproomError as error:
                self.disconnect(str(error))
                return
        self._member = name
        self._key = self._offered_key
        log.info("%s is in, from %s with %s", name, self._address, keys.fingerprint(self._key))

    # Once logged in

    def session_requested(self) -> TerminalRelay | bool:
        self._relays = [relay for relay in self._relays if not relay.finished.is_set()]
        # One more than the limit is let through, to be told why it is refused.
        if not self._key or len(self._relays) > self._server.limits.per_user:
            return False
        relay = TerminalRelay(self._member, self._server.club_folder, self._server.limits, self._server.relays)
        self._relays.append(relay)
        return relay

    def end_if_key_is_gone(self, members: Members) -> None:
        """Ends this connection's terminals, and allows it no more, if its key is no longer its member's."""
        if self._member and self._key not in members.get(self._member, Member()).keys:
            self._key = ""
            for relay in self._relays:
                relay.end("the server's owner has taken your key away")

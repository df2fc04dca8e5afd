"""One client's SSH connection: who gets in, how long they may take, and how many terminals they may open."""

import asyncio
import ipaddress
import logging
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

import asyncssh

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import SPARE_JOIN, Member, Members, fingerprint, joining_login, member_name
from maproom.saves.storage.errors import SaveError
from maproom.scenarios.textfile import error_clause
from maproom.tui.server import keys
from maproom.tui.server.gateway.guessing import GuessLimit
from maproom.tui.server.gateway.joining import JoiningRelay, Newcomer
from maproom.tui.server.gateway.relay import TerminalRelay
from maproom.tui.server.limits import JOINING_SECONDS, LOGGING_IN_LIMIT, Limits

log = logging.getLogger(__name__)

_IPV6_NETWORK_BITS = 64  # one machine can have every address of such a network
_NO_KEY = "no key was offered"
_HOW_TO_MAKE_A_KEY = """\
This club knows you by an SSH key.
To make one, run this on your computer,
and press Enter at each question:

  ssh-keygen -t ed25519

Then connect again, in the same way.
If you have a key, name it with ssh -i.
"""
_KEY_NOT_PROVED = "your key is right, but your client didn't sign with it. Check its passphrase"
_LONGEST_CAUSE = 200  # a client may choose the words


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
    expects_members: bool = False
    """Whether the list of members has had anyone in it since the server started."""
    guess_limit: GuessLimit = field(default_factory=GuessLimit)

    def read_members(self) -> Members | None:
        """Returns None if their file is damaged or has gone. Then nobody gets in, and nobody is put out."""
        file = self.club_folder.members
        try:
            # To take a missing list for an empty one would let anyone have any name on an open server.
            members = file.read() if self.expects_members else file.current()
        except MaproomError as error:
            log.error("%s", error)
            return None
        if members:
            self.expects_members = True
        return members

    def make_room_to_log_in(self) -> None:
        """At the limit, drops the oldest connection of the largest group that is logging in.

        So those who hold many connections open lose their own, and can neither bar the way nor hurry a slow member.
        """
        logging_in = [connection for connection in self.connections if not connection.has_terminal]
        if len(logging_in) < LOGGING_IN_LIMIT:
            return
        group_sizes = Counter(connection.group for connection in logging_in)
        oldest_of_largest = max(logging_in, key=lambda connection: group_sizes[connection.group])
        oldest_of_largest.disconnect("too many are logging in at once")


class ClientConnection(asyncssh.SSHServer):
    """Whatever is not allowed here, such as passwords and forwarding, asyncssh refuses."""

    def __init__(self, server: ServerState) -> None:
        self._server = server
        self._relays: list[TerminalRelay] = []
        self._refusal: str | None = None
        """Why the client has not got in with the keys that it has offered so far."""
        self._was_disconnected = False
        self._has_explained_refusal = False
        # The last name and key that were accepted. The client may have yet to show that it holds the key.
        self._offered_name: str | None = None
        self._offered_key = ""
        # Both are empty until the client has logged in.
        self._member = ""
        self._key = ""
        self._is_joining = False
        """Whether the last key was accepted only so that a code can be typed."""

    # Opening and closing

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        peer = conn.get_extra_info("peername")
        self._address = peer[0] if peer else "?"
        self._network = network_of(self._address) if peer else "?"
        self._server.make_room_to_log_in()
        self._server.connections.append(self)
        self._start_login_timer(self._server.limits.login_seconds)

    def connection_lost(self, exc: Exception | None) -> None:
        self._unregister()
        self._login_timer.cancel()
        if not self._was_disconnected:
            self._log_ending(exc)

    def _log_ending(self, error: Exception | None) -> None:
        """`error` is None if the client said goodbye."""
        cause = printable(error_clause(error)[:_LONGEST_CAUSE]) if error else "the client closed the connection"
        if error and not isinstance(error, asyncssh.Error | OSError):
            log.error("%s from %s: dropped by a fault", self._member or "someone", self._address, exc_info=error)
        elif not self._member and self._refusal:
            log.info("refused %s: %s (%s)", self._address, self._refusal, cause)
        elif not self._member:
            log.info("someone from %s: did not log in: %s", self._address, cause)
        elif "keepalive" in cause:  # asyncssh has no class of its own for this
            seconds = self._server.limits.stall_seconds
            log.info("%s: dropped, having answered nothing for %g seconds", self._member, seconds)
        elif error:
            log.info("%s from %s: %s", self._member, self._address, cause)

    @property
    def has_terminal(self) -> bool:
        return any(relay in self._server.relays for relay in self._relays)

    @property
    def group(self) -> tuple[str, str]:
        """What connections that are alike have in common: their member, or else their source and their progress."""
        if self._member:
            return (self._member, "logged in")
        if self._is_joining and self._relays:
            return (self._network, "joining")
        if self._ssh.get_extra_info("client_version"):
            return (self._network, "has spoken")
        return (self._network, "silent")

    def disconnect(self, why: str) -> None:
        log.info("%s from %s: %s", self._member or "someone", self._address, why)
        self._was_disconnected = True
        self._unregister()
        self._ssh.disconnect(asyncssh.DISC_BY_APPLICATION, f"Maproom: {why}")

    def _unregister(self) -> None:
        if self in self._server.connections:
            self._server.connections.remove(self)

    def _start_login_timer(self, seconds: int) -> None:
        self._login_timer = asyncio.get_running_loop().call_later(seconds, self._check_has_terminal)

    def _check_has_terminal(self) -> None:
        if self.has_terminal:
            # It may close the terminal, and keep the connection.
            self._start_login_timer(self._server.limits.login_seconds)
        elif self._is_joining and self._relays:
            self.disconnect(f"you have {counted(JOINING_SECONDS, 'second')} to join. No code has been used")
        else:
            time_allowed = counted(self._server.limits.login_seconds, "second")
            self.disconnect(f"you have {time_allowed} to log in and open a terminal")

    # Logging in

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """This is asked before the client has shown that it holds the key, so it binds no name."""
        try:
            key_text = keys.key_text(key)
            is_joining = self._check_key(username, key_text)
        except MaproomError as error:
            if username.lower() != self._offered_name:
                self._refusal = str(error)  # not said yet, as the client's next key may be the right one
            return False
        self._refusal = _KEY_NOT_PROVED
        self._is_joining = is_joining
        self._offered_name = username.lower()
        self._offered_key = key_text
        return True

    def _check_key(self, username: str, key_text: str) -> bool:
        """Raises MaproomError unless the key may log in under that name. Returns whether it may only join."""
        members = self._server.read_members()
        if members is None:
            raise MaproomError("the server can't read its list of members: tell its owner")
        if username.lower() in (joining_login(members), SPARE_JOIN):
            return True
        name = member_name(username)
        member = members.get(name)
        if member is not None and key_text in member.keys:
            return False
        advice = f"If you have a code, connect as {joining_login(members)}"
        if not self._server.open_to_all:
            raise MaproomError(f"no key that you offered is one of {name}'s. {advice}")
        if member is not None:
            raise MaproomError(f"the name {name} belongs to another key. {advice}")
        return False

    def kbdint_auth_supported(self) -> bool:
        return not self._has_explained_refusal

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Refuses, and says why. A client asks for this way of logging in once it has run out of keys."""
        self._has_explained_refusal = True
        self._refusal = self._refusal or _NO_KEY
        advice = _HOW_TO_MAKE_A_KEY if self._refusal == _NO_KEY else ""
        self._ssh.send_auth_banner(f"Maproom: {self._refusal}.\n{advice}")
        return False

    def auth_completed(self) -> None:
        name = self._ssh.get_extra_info("username").lower()
        if name != self._offered_name:
            self.disconnect("the name was changed while logging in")
            return
        if self._is_joining:
            self._refusal = "came to join, and did not"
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
        self._admit(name)

    def _admit(self, name: str) -> None:
        self._is_joining = False
        self._member = name
        self._key = self._offered_key
        log.info("%s is in, from %s with %s", name, self._address, fingerprint(self._key))

    # Once logged in

    def session_requested(self) -> TerminalRelay | bool:
        if self._is_joining:
            return self._start_joining()
        self._relays = [relay for relay in self._relays if not relay.finished.is_set()]
        if not self._key:
            log.info("%s: refused a terminal, as their key has been taken away", self._member)
            return False
        # One more than the limit is let through, to be told why it is refused.
        if len(self._relays) > self._server.limits.per_user:
            log.info("%s: refused a terminal, having too many on one connection", self._member)
            return False
        relay = TerminalRelay(
            self._member, self._key, self._server.club_folder, self._server.limits, self._server.relays
        )
        self._relays.append(relay)
        return relay

    def _start_joining(self) -> JoiningRelay | bool:
        """A connection has one go at it, or the limits on tries and time could be begun again."""
        if self._relays:
            return False
        server = self._server
        find_code = partial(server.guess_limit.find, server.club_folder.invitations, self._network)
        newcomer = Newcomer(f"a newcomer from {self._address}", self._offered_key, find_code, self._admit)
        relay = JoiningRelay(newcomer, server.club_folder, server.limits, server.relays)
        self._relays.append(relay)
        self._login_timer.cancel()
        self._start_login_timer(JOINING_SECONDS)
        return relay

    def end_if_key_is_gone(self, members: Members) -> None:
        """Ends this connection's terminals, and allows it no more, if its key is no longer its member's."""
        if self._member and self._key not in members.get(self._member, Member()).keys:
            self._key = ""
            for relay in self._relays:
                relay.end("your key has been taken away")


def network_of(address: str) -> str:
    """Returns what the addresses that one machine may have share: an IPv4 address, or an IPv6 network."""
    if ipaddress.ip_address(address).version == 4:
        return address
    return str(ipaddress.ip_network((address, _IPV6_NETWORK_BITS), strict=False).network_address)

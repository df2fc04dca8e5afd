"""Where members find the server, for the lines that invitations and notices give them."""

import re
from typing import Final, NamedTuple

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.saves.club.database import Database
from maproom.saves.club.members import Member, MembersFile

DEFAULT_PORT: Final = 2222

_SSH_PORT = 22
_HIGHEST_PORT = 65535
_ADDRESS = re.compile(
    r"(?:(?P<account>\w[\w.-]{0,31})@)?(?:(?P<host>\w[\w.-]{0,252})|\[(?P<ipv6>[\w:.%]{2,60})\])(?::(?P<port>\d{1,5}))?",
    re.ASCII,
)

# The names of facts in the database.
_LISTENING = "listening_address"
_PUBLIC = "public_address"
_SSHD = "sshd_address"


class Address(NamedTuple):
    host: str
    port: int | None = None
    account: str | None = None
    """Under sshd, the one account that every member logs in to."""

    def __str__(self) -> str:
        text = f"[{self.host}]" if ":" in self.host else self.host
        if self.account:
            text = f"{self.account}@{text}"
        return f"{text}:{self.port}" if self.port else text

    @property
    def is_loopback(self) -> bool:
        return self.host in ("localhost", "::1") or self.host.startswith("127.")

    def command(self, login: str) -> str:
        port_flag = "" if self.port in (None, _SSH_PORT) else f"-p {self.port} "
        return f"ssh {port_flag}{self.account or login}@{self.host}"


def parse_address(text: str) -> Address:
    """Raises MaproomError unless the text is an address, and so is safe in a line that someone will run."""
    parts = _ADDRESS.fullmatch(text)
    if parts is None or not 0 < int(parts["port"] or _SSH_PORT) <= _HIGHEST_PORT:
        raise MaproomError(f"{quoted(text)} is not an address: give HOST, HOST:PORT or, for sshd, ACCOUNT@HOST")
    port = int(parts["port"]) if parts["port"] else None
    return Address(parts["host"] or parts["ipv6"], port, parts["account"])


class ClubAddress:
    """What the owner has set comes before what `maproom serve` has recorded."""

    def __init__(self, database: Database, members: MembersFile) -> None:
        self._database = database
        self._members = members

    def record_listening(self, host: str, port: int) -> None:
        self._database.set_fact(_LISTENING, str(Address(host, port)))

    def set(self, address: Address) -> None:
        """An address with an account is sshd's. Any other is that of `maproom serve`, as seen from outside."""
        self._database.set_fact(_SSHD if address.account else _PUBLIC, str(address))

    def forget(self) -> None:
        """Undoes `set`."""
        self._database.run("DELETE FROM facts WHERE name IN (?, ?)", _PUBLIC, _SSHD)

    def of_server(self) -> Address | None:
        """Returns None if `maproom serve` has never run, and the owner has set nothing."""
        public = self._stored(_PUBLIC)
        listening = self._stored(_LISTENING)
        if public and public.port is None:
            return public._replace(port=listening.port if listening else DEFAULT_PORT)
        return public or listening

    def of_sshd(self) -> Address | None:
        return self._stored(_SSHD)

    def line_for(self, name: str) -> str | None:
        """Returns the command that a member connects with, such as `ssh -p 2222 ann@HOST`, if it is known."""
        member = self._members.current().get(name, Member())
        address = self.of_sshd() if member.through_sshd and not member.keys else self.of_server()
        return address.command(name) if address else None

    def _stored(self, fact: str) -> Address | None:
        text = self._database.fact(fact)
        try:
            return parse_address(text) if text else None
        except MaproomError:  # a machine may have a name that is no address
            return None

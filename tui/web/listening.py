"""Where a site listens, and the address by which it is found."""

import errno
import socket
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.saves.storage.site_address import is_address
from maproom.scenarios.textfile import error_clause

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
DEFAULT_PORT = 8080

_EVERY_ADDRESS_SPELLINGS = ("", EVERY_ADDRESS, "::")
_HIGHEST_PORT = 65535
_VIRTUAL_ADAPTERS = ("br", "docker", "lxc", "tailscale", "tap", "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg")
"""How the names of containers', virtual machines' and VPNs' adapters start. No phone in the room is on those."""
_HOME_NETWORKS = "192.168."


class Listening(NamedTuple):
    """What the organiser has asked for."""

    host: str = LOOPBACK
    port: int = DEFAULT_PORT
    """0 for any that is free."""
    address: str = ""
    """What phones are to open, if not the address that is worked out: a host, or the URL of a proxy."""

    def open_socket(self) -> socket.socket:
        """Raises MaproomError if it can't."""
        if not 0 <= self.port <= _HIGHEST_PORT:
            raise MaproomError(f"a port is a number from 0 to {_HIGHEST_PORT}")
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            return socket.create_server((self.host, self.port), family=family, dualstack_ipv6=self.host == "::")
        except (OSError, ValueError, TypeError) as error:  # the last two are a name that no host can have
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise MaproomError(f"port {self.port} is in use: stop what has it, or choose another") from None
            cause, _, _ = error_clause(error).partition(" (while")
            raise MaproomError(f"can't listen on {quoted(self.host)}, port {self.port}: {cause}") from None

    def url(self, port: int) -> str:
        """Returns the site's address, once it has a port. Raises MaproomError if the one that was given is none."""
        if not self.address:
            host = self._reachable_host()
            return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"

        is_whole = "://" in self.address
        url = f"{self.address.removesuffix('/')}/"
        if not is_whole:
            url = f"http://{url}"
        if not is_address(url):
            raise MaproomError(f"{quoted(self.address)} is not an address: give HOST, HOST:PORT or https://HOST")
        has_port = urlsplit(url).netloc.rpartition(":")[2].isdecimal()
        if is_whole or has_port:
            return url
        return f"{url.removesuffix('/')}:{port}/"

    def _reachable_host(self) -> str:
        if self.host not in _EVERY_ADDRESS_SPELLINGS:
            return self.host
        return next(iter(room_addresses()), LOOPBACK)


def room_addresses() -> list[str]:
    """Returns this computer's addresses, with the likeliest for a phone first. It only reads the list of adapters."""
    import psutil  # only here, as the console imports this module

    states = psutil.net_if_stats()
    ranked = []
    for adapter, addresses in psutil.net_if_addrs().items():
        if adapter in states and not states[adapter].isup:
            continue
        is_virtual = adapter.lower().startswith(_VIRTUAL_ADAPTERS)
        for address in addresses:
            if address.family != socket.AF_INET:
                continue
            number = IPv4Address(address.address)
            if not number.is_loopback:
                is_home_network = address.address.startswith(_HOME_NETWORKS)
                ranked.append((number.is_link_local, is_virtual, not is_home_network, str(number)))
    return [address for *_, address in sorted(ranked)]

"""Where an event's site is found. The site records it beside the event, for the wall and the printouts to read."""

import os
import re
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from maproom.core.engine.errors import MaproomError

RENEW_SECONDS = 3
"""How often a running site records its address again, so that one that was killed is soon known to have stopped."""

_STALE_SECONDS = 4 * RENEW_SECONDS
_LONG_AGO = (0, 0)
_LONGEST_RECORD = 400
_NAME_LENGTH = 8
_ADDRESS = re.compile(r"https?://(?:[\w.-]{1,253}|\[[0-9a-fA-F:.]{2,45}\])(?::\d{1,5})?/", re.ASCII)
_LOOPBACK = re.compile(r"https?://(?:localhost|127\.[\d.]+|\[::1\])[:/]")


class SiteAddress(NamedTuple):
    url: str
    """That of the event's front page. It ends with a slash."""
    is_running: bool

    @property
    def is_loopback(self) -> bool:
        """Whether only this computer can open it."""
        return _LOOPBACK.match(self.url) is not None


def is_address(url: str) -> bool:
    """Whether the text is a scheme, a host, perhaps a port, and a slash."""
    try:
        return _ADDRESS.fullmatch(url) is not None and urlsplit(url).port != 0
    except ValueError:  # a port that is too high, or brackets that hold no IPv6 address
        return False


def name_at_club(event_path: Path) -> str:
    """Returns an event's part of a club site's address. Its file's name would make too large a QR code for a wall."""
    return sha256(os.fsencode(event_path.name)).hexdigest()[:_NAME_LENGTH]


def site_address(event_path: Path) -> SiteAddress | None:
    """Returns where an event's site is or last was: its own, or its page of a club's. None if it has never had one."""
    addresses = []
    own = AddressRecord.of_event(event_path).read()
    if own:
        addresses.append(own)
    club = AddressRecord.of_folder(event_path.parent).read()
    if club:
        addresses.append(club._replace(url=f"{club.url}{name_at_club(event_path)}/"))
    return max(addresses, key=lambda address: address.is_running, default=None)


def site_for_links(event_path: Path) -> SiteAddress:
    """Like `site_address`, but raises MaproomError if the event has never had a site."""
    site = site_address(event_path)
    if site is None:
        raise MaproomError("a link needs the event's site, which has not been started yet")
    return site


class AddressRecord(NamedTuple):
    """A hidden file that holds a site's address. The time when it was written tells whether the site is running."""

    path: Path

    @classmethod
    def of_event(cls, event_path: Path) -> "AddressRecord":
        real_path = Path(os.path.realpath(event_path))
        return cls(real_path.with_name(f".{real_path.name}.site"))

    @classmethod
    def of_folder(cls, folder: Path) -> "AddressRecord":
        return cls(folder / ".site")

    def read(self) -> SiteAddress | None:
        try:
            age = time.time() - self.path.stat().st_mtime
            with self.path.open(encoding="ascii") as file:
                url = file.read(_LONGEST_RECORD)
        except (OSError, ValueError):
            return None
        if not is_address(url):
            return None
        return SiteAddress(url, is_running=age < _STALE_SECONDS)

    def renew(self, url: str) -> None:
        """Records that the site is running. A folder that can't be written doesn't stop the site."""
        recorded = self.read()
        with suppress(OSError):
            if recorded and recorded.url == url:
                self.path.touch()
            else:
                self.path.write_text(url, encoding="ascii")

    def mark_stopped(self) -> None:
        """The address stays, since slips are often printed before the day."""
        with suppress(OSError):
            os.utime(self.path, _LONG_AGO)

"""The services that the server's owner has set up, each an Apprise URL. A URL may hold a password, so none is shown."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Final
from urllib.parse import quote

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import clean_line, quoted
from maproom.saves.club.notices.addresses import DISCORD_ID, EMAIL, HANDLE, NUMBER, TOPIC, AddressKind
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.scenarios.textfile import MIB, error_clause, parse_toml, read_stored_text

PLACES: Final = {"{email}": EMAIL, "{topic}": TOPIC, "{number}": NUMBER}
"""What a URL may hold in the place of a member's address."""

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,19}")
_URL = re.compile(r"[A-Za-z0-9]+://\S+")
_ANY_PLACE = re.compile(r"\{[^{}]*\}")
_PLACE_ENDING_PATH = re.compile(r"[^/]+//[^/?]+/([^?]*/)?[\w-]*\{\w+\}/?(\?.*)?")
_PLACE_AS_RECIPIENT = re.compile(r"[^?]+\?(.*&)?to=[\w-]*\{\w+\}(&.*)?")
_DISCORD = re.compile(r"discord://|https://discord(app)?\.com/", re.IGNORECASE)
_OWNER_ONLY = 0o600
_HOUR = 3600
_NOTE_LIMIT = 200


@dataclass(frozen=True)
class Service:
    """Raises MaproomError if the name or the URL can't be used."""

    name: str
    url: str = field(repr=False)
    note: str = ""
    """What the owner tells the members who choose it, such as which server to follow."""

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name):
            raise MaproomError("a service's name is up to 20 letters, digits, '-' and '_'")
        clean_line(self.note, "a service's note", _NOTE_LIMIT)
        if not _URL.fullmatch(self.url):
            raise MaproomError(f"{self.name} needs an Apprise URL, such as ntfys://ntfy.sh/{{topic}}")
        places = _ANY_PLACE.findall(self.url)
        if not places:
            return
        if len(places) > 1 or places[0] not in PLACES:
            raise MaproomError(f"the URL of {self.name} may hold just one of {', '.join(PLACES)}")
        if not (_PLACE_ENDING_PATH.fullmatch(self.url) or _PLACE_AS_RECIPIENT.fullmatch(self.url)):
            raise MaproomError(f"in the URL of {self.name}, {places[0]} must end the path or follow to=")

    @property
    def address_kind(self) -> AddressKind:
        """A URL with no place for an address is a channel's, in which a member is mentioned."""
        for place, kind in PLACES.items():
            if place in self.url:
                return kind
        return DISCORD_ID if _DISCORD.match(self.url) else HANDLE

    def url_for(self, address: str) -> str:
        """Raises MaproomError if the address is not of this service's kind."""
        encoded = quote(self.address_kind.checked(address), safe="")
        return _ANY_PLACE.sub(encoded, self.url)


class StoredService(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    url: str
    note: str = ""


StoredServices = dict[str, StoredService]
"""By name."""


class NoticeSetup(Struct, frozen=True, forbid_unknown_fields=True):
    """The fields of the file."""

    wait_seconds: Annotated[int, Meta(ge=0, le=_HOUR)] = 60
    """For how long a notice waits, for others to go with it or for the member to come back."""
    stored: StoredServices = msgspec.field(default={}, name="services")

    def services(self) -> dict[str, Service]:
        return {name: Service(name, stored.url, stored.note) for name, stored in self.stored.items()}


class ServicesFile:
    """A TOML file, which the owner may edit. Any failure of it raises SaveError."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> NoticeSetup:
        if not self.path.exists():
            return NoticeSetup()
        try:
            setup = msgspec.convert(parse_toml(read_stored_text(self.path, MIB)), NoticeSetup)
            setup.services()
        except (MaproomError, msgspec.ValidationError) as error:
            raise SaveError("read", self.path, str(error)) from None
        return setup

    def add(self, service: Service) -> None:
        """Replaces any service of the same name."""
        self._update(lambda stored: stored | {service.name: StoredService(service.url, service.note)})

    def remove(self, name: str) -> None:
        self.service(name)
        self._update(lambda stored: {other: stored[other] for other in stored if other != name})

    def service(self, name: str) -> Service:
        """Raises MaproomError if there is none of that name."""
        services = self.read().services()
        if name not in services:
            raise MaproomError(f"there is no service {quoted(name)}")
        return services[name]

    def _update(self, change: Callable[[StoredServices], StoredServices]) -> None:
        import tomli_w  # imported here to keep a member's login quick

        try:
            with disk.locked(self.path):
                setup = self.read()
                text = tomli_w.dumps(msgspec.to_builtins(replace(setup, stored=change(setup.stored))))
                disk.write(self.path, text.encode())
                self.path.chmod(_OWNER_ONLY)
                disk.backup_of(self.path).unlink(missing_ok=True)  # a password that was removed must not linger
        except OSError as error:
            raise SaveError("write", self.path, error_clause(error)) from None

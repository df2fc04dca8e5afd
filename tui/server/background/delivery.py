"""Hands a message to Apprise. Only the functions import that, so that no member's process ever loads it."""

import logging
import re
from typing import TYPE_CHECKING, NamedTuple

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.notices.services import Service

if TYPE_CHECKING:
    from apprise import Apprise

_TIMEOUT_SECONDS = 30
_HTTP_STATUS = re.compile(r"error=(\d{3})\b")


class Message(NamedTuple):
    title: str
    body: str


class DeliveryFailed(MaproomError):
    """Its text is fit for the log."""

    def __init__(self, cause: str, details: tuple[str, ...] = ()) -> None:
        super().__init__(cause)
        self.details = details
        """Apprise's own words. They may quote the URL, so they are for the owner's terminal only."""


def check(service: Service) -> None:
    """Raises DeliveryFailed if Apprise can't use the service's URL. It sends nothing."""
    _client_for(service.url_for(service.address_kind.example))


def deliver(service: Service, address: str, message: Message) -> None:
    """Waits until the service has taken the message. Raises MaproomError if it doesn't."""
    client = _client_for(service.url_for(address))
    mention = service.address_kind.mention.format(address)
    body = f"{mention} {message.body}" if mention else message.body
    with client.notify(body, message.title, body_format="text", timeout=_TIMEOUT_SECONDS) as result:
        if result:
            return
        details = tuple(entry.message for entry in result.logs())
    status = _HTTP_STATUS.search(" ".join(details))
    cause = f"it answered with error {status[1]}" if status else "it didn't answer, or refused"
    raise DeliveryFailed(cause, details)


def _client_for(url: str) -> "Apprise":
    from apprise import Apprise, AppriseAsset

    logging.getLogger("apprise").propagate = False  # its lines may quote the URL
    # With no image, a reader's app fetches nothing from a third party.
    asset = AppriseAsset(app_id="Maproom", app_desc="Maproom", app_url="", image_url_mask="", image_url_logo="")
    client = Apprise(asset=asset)
    if not client.add(url) or len(client) != 1:
        raise DeliveryFailed("Apprise can't use its URL")
    return client

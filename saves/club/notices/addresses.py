"""The kinds of address that a member may give. None has a character that could add a recipient, or alter a URL."""

import re
from typing import Final, NamedTuple

from maproom.core.engine.errors import MaproomError

ADDRESS_LIMIT: Final = 100
"""The most characters in an address."""


class AddressKind(NamedTuple):
    noun: str
    pattern: str
    example: str
    advice: str
    """Where a member gets one, or what they should know before they give it."""
    mention: str = ""
    """For a service that posts to one channel: the format of the words that call a member's attention."""

    def accepts(self, address: str) -> bool:
        return len(address) <= ADDRESS_LIMIT and bool(re.fullmatch(self.pattern, address, re.ASCII))

    def checked(self, text: str) -> str:
        """Returns the address as it is stored. Raises MaproomError if the text isn't one of this kind."""
        address = text.strip()
        if self.mention:
            address = address.removeprefix("@")
        if not self.accepts(address):
            raise MaproomError(f"give one {self.noun} and nothing else, such as {self.example}")
        return address


EMAIL: Final = AddressKind(
    "mail address",
    r"[A-Za-z0-9][\w-]*([.+][\w-]+)*@([A-Za-z0-9][A-Za-z0-9-]*\.)+[A-Za-z]{2,}",
    "ann@example.org",
    "Only you and the server's owner can see it.",
)
TOPIC: Final = AddressKind(
    "topic",
    r"[A-Za-z0-9][\w-]{0,47}",
    "ann-k7x2q9",
    "Make one up, of letters, digits, - and _, and follow it in the service's app. Whoever guesses it can read along.",
)
NUMBER: Final = AddressKind(
    "number", r"\+?\d{5,20}", "+447700900123", "A phone's, with its country, or a chat's. Leave out spaces."
)
DISCORD_ID: Final = AddressKind(
    "user ID",
    r"\d{15,20}",
    "123456789012345678",
    "In Discord, turn on Developer Mode and choose Copy User ID on your profile. The whole channel sees your notices.",
    mention="<@{}>",
)
HANDLE: Final = AddressKind(
    "handle",
    # The words that are ruled out would call everyone in the channel.
    r"(?!(?i:all|channel|everyone|here|room)\b)[A-Za-z0-9][\w.-]{0,39}",
    "ann",
    "Your name in the club's channel. The whole channel sees your notices.",
    mention="@{}",
)

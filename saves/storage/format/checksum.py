"""Tells, without replaying a save, whether its moves or its position have been altered since it was written."""

import zlib
from typing import Any

import msgspec
from msgspec import Raw, Struct


class _CheckedFields(Struct):
    checksum: int | None = None
    moves: Raw = Raw(b"null")
    state: Raw = Raw(b"null")


def checksum_of(moves: Any, state: Any) -> int:
    """Returns the CRC-32 of `[moves,state]`, as JSON with no spaces."""
    return zlib.crc32(msgspec.json.encode([moves, state], order="deterministic"))


def is_altered(text: str) -> bool:
    """Whether a save's text fails its checksum, and so needs replaying before it is called good.

    A save need not have one. Raises msgspec.DecodeError unless `parse` has accepted the text.
    """
    fields = msgspec.json.decode(text, type=_CheckedFields)
    if fields.checksum is None:
        return False
    return fields.checksum != checksum_of(_without_spaces(fields.moves), _without_spaces(fields.state))


def _without_spaces(json: Raw) -> Raw:
    return Raw(msgspec.json.format(json, indent=-1))

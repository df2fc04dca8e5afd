"""Reads one of Maproom's JSON files, and says in plain words what is wrong with one that won't parse."""

import re
from pathlib import Path
from typing import TypeVar

import msgspec

from maproom.saves.storage.format.schema import (
    FORMAT,
    MEMBERS_FORMAT,
    PUZZLES_FORMAT,
    RECORD_FORMAT,
    SHARED_FORMAT,
    SIZE_LIMIT,
    TOURNAMENT_FORMAT,
    VERSION,
    Header,
)
from maproom.scenarios.textfile import NESTING_LIMIT, UnreadableFile, check_version, is_too_deep, read_stored_text

T = TypeVar("T")

_FORMAT_FIELD = re.compile(r'"format"\s*:\s*"(maproom-\w{1,20})"')
_UNFINISHED_NUMBER = re.compile(r"(-|\d[.e]|e\+)\Z")
"""msgspec calls a text that ends within a number malformed, and not truncated."""
_UNFINISHED_LENGTH = 2  # the most characters that the pattern matches
_OPENING_LENGTH = 99
"""Enough of a file's start to hold its format field, however that is spaced."""

_HOW_TO_OPEN = {
    FORMAT: "a saved game: open it with maproom play",
    TOURNAMENT_FORMAT: "an event: open it with maproom organise",
    SHARED_FORMAT: "a club server's game: open it from the lobby",
    RECORD_FORMAT: "a player's record: read it with maproom record",
    PUZZLES_FORMAT: "a player's progress with puzzles: read it with maproom puzzle --list",
}
_LONGER_NOUNS = {MEMBERS_FORMAT: "list of members", PUZZLES_FORMAT: "file of puzzles"}


def read_json_text(path: Path) -> str:
    """Returns the text of one of Maproom's JSON files. Raises UnreadableFile."""
    return read_stored_text(path, SIZE_LIMIT)


def parse(text: str, struct_type: type[T], expected_format: str = FORMAT) -> T:
    """Returns as many of a file's fields as `struct_type` has.

    Raises UnreadableFile if the text is of another format or a newer version, or is cut short or damaged.
    """
    _check_format_field(text, expected_format)
    if is_too_deep(text):
        raise UnreadableFile(f"it is nested more than {NESTING_LIMIT} deep")
    try:
        header = msgspec.json.decode(text, type=Header)
        if header.format != expected_format or header.version < 1:
            raise _wrong_format_error(expected_format)
        check_version(f"{_short_name(expected_format)} format", header.version, VERSION)
        return msgspec.json.decode(text, type=struct_type)
    except msgspec.DecodeError as error:
        if "truncated" in str(error) or _UNFINISHED_NUMBER.search(text[-_UNFINISHED_LENGTH:]):
            raise UnreadableFile("it is cut short") from None
        raise UnreadableFile(f"it is damaged ({error})") from None


def _check_format_field(text: str, expected_format: str) -> None:
    """Searches the raw text, so that a damaged file of ours is told apart from someone else's file."""
    if not text.strip():
        raise UnreadableFile("it is empty")
    field = _FORMAT_FIELD.search(text)
    if field is None:
        if _ends_within_format_field(text, expected_format):
            raise UnreadableFile("it is cut short")
        raise _wrong_format_error(expected_format)
    found_format = field[1]
    if found_format == expected_format:
        return
    if found_format in _HOW_TO_OPEN:
        raise UnreadableFile(f"it is {_HOW_TO_OPEN[found_format]}")
    raise _wrong_format_error(expected_format)


def _ends_within_format_field(text: str, expected_format: str) -> bool:
    expected_opening = f'{{"format":"{expected_format}"'
    opening_without_spaces = "".join(text[:_OPENING_LENGTH].split())
    return expected_opening.startswith(opening_without_spaces)


def _wrong_format_error(expected_format: str) -> UnreadableFile:
    noun = _LONGER_NOUNS.get(expected_format, _short_name(expected_format))
    return UnreadableFile(f"it is not a Maproom {noun}")


def _short_name(format_name: str) -> str:
    return format_name.removeprefix("maproom-")

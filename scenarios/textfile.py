"""Reads a user's text file, however their editor saved it, within stated limits."""

import re
import stat
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

from maproom.core.engine.errors import MaproomError
from maproom.scenarios import busy_file

MIB: Final = 2**20
NESTING_LIMIT: Final = 32
"""How deep the tables and lists of a TOML or JSON file may lie inside one another."""

_UNICODE_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# Windows' Central European, Cyrillic, Western, Greek, Turkish and Japanese. With the old Mac's and DOS's among them,
# a Western sheet that has only one accent is often taken for those.
_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932")
# Maproom writes UTF-8, and Notepad may save it again in the others.
_STORED_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_STORED_SAMPLE_BYTES = 16
_TRUNCATION_REASONS = ("unexpected end of data", "truncated data")
_BYTE_ORDER_MARK = "\ufeff"
_END_OF_FILE_MARK = "\x1a"  # Ctrl+Z, which some Windows tools append

_VERSION_LIMIT = 2**31

_LONG_DOTTED_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{NESTING_LIMIT}}}")
_TOML_STRING_OR_COMMENT = re.compile(
    "|".join(
        (
            r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}',  # a multi-line string
            r'"(?:[^"\\\n]++|\\.)*+"?',  # a string
            r"'''(?:[^']++|'(?!''))*+'{0,5}",  # a multi-line literal string
            r"'[^'\n]*+'?",  # a literal string
            r"#[^\n]*+",  # a comment
        )
    ),
    re.DOTALL,
)
# Strings, whatever they hold, and everything else that is not a bracket.
_JSON_NON_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)


class UnreadableFile(MaproomError):
    """A file that can't be used. The message is a clause about it: "it is a folder"."""


class DecodedText(NamedTuple):
    """A file's text, and the name of the Python codec that it was read with."""

    text: str
    encoding: str


def read_text(path: Path, limit: int) -> str:
    """Returns the text of a user's file of at most `limit` bytes. Raises UnreadableFile."""
    return decode_text(read_bytes(path, limit)).text


def read_stored_text(path: Path, limit: int) -> str:
    """As `read_text`, for a file that Maproom wrote. These are read at start-up, where chardet would cost 0.1 s."""
    data = read_bytes(path, limit)
    with suppress(UnreadableFile):
        return decode_text(data, "utf_8").text
    from charset_normalizer import from_bytes  # imported here, as only a file that was saved by an editor needs it

    # Judged by how its ASCII opening reads, the first encoding that fits the whole file wins.
    guess = from_bytes(
        data, steps=1, chunk_size=_STORED_SAMPLE_BYTES, threshold=1, cp_isolation=_STORED_ENCODINGS
    ).best()
    if guess is None:
        raise UnreadableFile("it is not a text file")
    return decode_text(data, guess.encoding).text


def read_bytes(path: Path, limit: int) -> bytes:
    """Returns a file's contents. Raises UnreadableFile unless it is an ordinary file of at most `limit` bytes."""
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise UnreadableFile("it is a folder")
        if not stat.S_ISREG(mode):  # reading a pipe or a device might never end
            raise UnreadableFile("it is not an ordinary file")
        with busy_file.open_to_read(path) as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise UnreadableFile("there is no such file") from None
    except (OSError, ValueError) as error:
        raise UnreadableFile(error_clause(error)) from None
    if len(data) > limit:
        raise UnreadableFile(f"it is larger than the limit of {limit // MIB} MiB")
    return data


def decode_text(data: bytes, encoding: str | None = None) -> DecodedText:
    """Turns a file's bytes into text with Unix line ends. The encoding is guessed unless it is given.

    Raises UnreadableFile if the bytes are not text in that encoding, and LookupError if Python has no such codec.
    """
    if encoding is None:
        import chardet  # imported here to keep start-up quick

        candidates = (*_UNICODE_ENCODINGS, *_CODE_PAGES)
        guess = chardet.detect(data, include_encodings=candidates, max_bytes=len(data) + 1, compat_names=False)
        encoding = guess["encoding"]
    if encoding is None:
        raise UnreadableFile("it is not a text file")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if error.reason in _TRUNCATION_REASONS:
            raise UnreadableFile("it is cut short") from None
        raise UnreadableFile(f"it is not a text file in {encoding}") from None
    if "\0" in text:
        raise UnreadableFile("it is not a text file")
    text = text.removeprefix(_BYTE_ORDER_MARK).removesuffix(_END_OF_FILE_MARK)
    return DecodedText(text.replace("\r\n", "\n").replace("\r", "\n"), encoding)


def is_too_deep(json: str) -> bool:
    """Whether JSON text is nested past NESTING_LIMIT. Ask before parsing it, since parsers recurse."""
    depth = 0
    for bracket in _JSON_NON_BRACKETS.sub("", json):
        depth += 1 if bracket in "[{" else -1
        if depth > NESTING_LIMIT:
            return True
    return False


def parse_toml(text: str) -> dict[str, Any]:
    """Returns the tables of TOML text. Raises UnreadableFile if it is not valid, or is nested past NESTING_LIMIT."""
    nested_too_deep = UnreadableFile(f"it is nested more than {NESTING_LIMIT} deep")
    # Checked first, as the parser's time grows with the square of a key's length.
    if _LONG_DOTTED_KEY.search(_TOML_STRING_OR_COMMENT.sub("x", text)):
        raise nested_too_deep
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise nested_too_deep from None
    except ValueError as error:
        raise UnreadableFile(
            f"it is not valid TOML: {error}; look there and just before for a missing quote, comma or bracket, "
            "or a key given twice"
        ) from None
    if _values_at_depth(data, NESTING_LIMIT + 1):
        raise nested_too_deep
    return data


def _values_at_depth(data: dict[str, Any], depth: int) -> list[Any]:
    """Returns the values that lie inside exactly `depth` tables and lists, of which `data` is the first."""
    values: list[Any] = [data]
    for _ in range(depth):
        children: list[Any] = []
        for value in values:
            if isinstance(value, dict):
                children.extend(value.values())
            elif isinstance(value, list):
                children.extend(value)
        values = children
    return values


def check_version(what: str, found: object, supported: int) -> None:
    """Raises UnreadableFile unless a file's version is a whole number from 1 to `supported`.

    `what` names the version in the message: "save format".
    """
    if type(found) is not int or not 0 < found < _VERSION_LIMIT:
        raise UnreadableFile(f"its version must be a whole number, such as {supported}")
    if found > supported:
        raise UnreadableFile(f"it has {what} {found}, and this Maproom reads up to {supported}; upgrade Maproom")


def error_clause(error: Exception) -> str:
    """Returns the system's words for a failure, as a clause: "permission denied"."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]

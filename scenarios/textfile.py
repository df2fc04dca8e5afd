"""Reads a user's text file, however their editor saved it, within stated limits."""

import codecs
import re
import stat
import tomllib
from itertools import accumulate
from pathlib import Path
from typing import Any

from maproom.core.engine.errors import MaproomError

NESTING_LIMIT = 32

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# The TOML parser's time grows with the square of a key's length.
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{NESTING_LIMIT}}}")
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'
    r"'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_NOT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)


class UnreadableFile(MaproomError):
    """The message is a clause about the file: "it is a folder"."""


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            raise UnreadableFile("it is a folder" if stat.S_ISDIR(mode) else "it is not an ordinary file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise UnreadableFile("there is no such file") from None
    except (OSError, ValueError) as error:
        raise UnreadableFile(reason(error)) from None
    if len(data) > limit:
        raise UnreadableFile(f"it is larger than the limit of {limit // 2**20} MiB")
    return data


def marked_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark names."""
    return next((name for bom, name in _BOMS if data.startswith(bom)), None)


def decode(data: bytes, encoding: str | None = None) -> str:
    encoding = encoding or marked_encoding(data)
    if encoding is None and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        try:
            text = data.decode(encoding or "utf-8")
        except UnicodeDecodeError as error:
            known = encoding or not data[: error.start].isascii()  # else the last byte may be Windows-1252's
            if known and error.reason in ("unexpected end of data", "truncated data"):
                raise UnreadableFile("it is cut short") from None
            text = data.decode(encoding or "cp1252")
    except UnicodeDecodeError:
        raise UnreadableFile("it is not a text file") from None
    if "\0" in text:
        raise UnreadableFile("it is not a text file")
    # Ctrl+Z marks the end of a file that has been through some Windows tools.
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def too_deep(json: str) -> bool:
    """Checked before parsing, since parsers recurse."""
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", json))
    return any(depth > NESTING_LIMIT for depth in depths)


def parse_toml(text: str) -> dict[str, Any]:
    nested = UnreadableFile(f"it is nested more than {NESTING_LIMIT} deep")
    if _LONG_KEY.search(_STRING_OR_COMMENT.sub("x", text)):
        raise nested
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise nested from None
    except ValueError as error:
        raise UnreadableFile(
            f"it is not valid TOML: {error}; look there and just before for a missing quote, comma or bracket, "
            "or a key given twice"
        ) from None
    level: list[Any] = [data]
    for _ in range(NESTING_LIMIT + 1):
        tables = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [value for table in tables for value in table]
    if level:
        raise nested
    return data


def check_version(what: str, theirs: object, ours: int) -> None:
    if type(theirs) is not int or not 0 < theirs < 2**31:
        raise UnreadableFile(f"its version must be a whole number, such as {ours}")
    if theirs > ours:
        raise UnreadableFile(f"it has {what} {theirs}, and this Maproom reads up to {ours}; upgrade Maproom")


def reason(error: Exception) -> str:
    """The system's words for a failure, as a clause."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]

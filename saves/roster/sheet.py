"""Opens a sign-up sheet. A file is known by its content, and not by its suffix."""

import re
import subprocess
import sys
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable, quoted
from maproom.saves.roster.rows import CELL_LIMIT, COLUMN_LIMIT, INVISIBLE, ROW_LIMIT, Row, SheetError, clean_cell
from maproom.scenarios.textfile import MIB, decode_text, read_bytes

SIZE_LIMIT: Final = 2 * MIB

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WORKBOOK_PROGRAM = Path(__file__).with_name("workbook.py")
# On Windows this is the only limit, and it must allow for a slow start under a virus scanner.
# Elsewhere the program limits its own CPU time, which a busy machine doesn't use up.
_WORKBOOK_SECONDS = 10 if sys.platform == "win32" else 30
_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MARKUP = re.compile(r'\s*(<\?xml|<!doctype|<html|<table|\{\\rtf|(\[\s*)?\{\s*")', re.IGNORECASE)


class Sheet(NamedTuple):
    """Either text or worksheets."""

    text: str = ""
    worksheets: dict[str, list[Row]] | None = None
    guessed_encoding: str = ""
    """The code page that the text was taken to be in, if the file didn't say and nor did the organiser."""


def pasted_sheet(text: str) -> Sheet:
    if len(text) > SIZE_LIMIT:
        raise SheetError(f"the text is larger than the limit of {SIZE_LIMIT // MIB} MiB")
    return Sheet(_LINE_END.sub("\n", INVISIBLE.sub("", text)))


def open_sheet(path: Path, encoding: str | None = None) -> Sheet:
    """Reads a workbook or a text file, whose encoding is guessed unless it is given. Raises SheetError."""
    try:
        data = read_bytes(path, SIZE_LIMIT)
        if data.startswith(_WORKBOOK_SIGNATURES):
            return Sheet(worksheets=_worksheets(data))
        return _text_sheet(data, encoding)
    except MaproomError as error:
        raise SheetError(f"can't read {printable(str(path))}: {printable(str(error))}") from None


def _text_sheet(data: bytes, encoding: str | None) -> Sheet:
    if data.startswith(b"%PDF-"):
        raise SheetError("it is a PDF: save it as xlsx, ODS or CSV")
    try:
        decoded = decode_text(data, encoding)
    except (LookupError, ValueError):
        raise SheetError(f"{quoted(str(encoding))} is not an encoding, as utf-8 and cp1252 are") from None
    if _CONTROL_CHARACTER.search(decoded.text):
        raise SheetError("it is not a text file")
    if _MARKUP.match(decoded.text):
        raise SheetError("it is HTML, XML, JSON or rich text: save it as xlsx, ODS or CSV, or paste its cells")
    is_certain = encoding or data.isascii() or decoded.encoding.startswith("utf")
    return pasted_sheet(decoded.text)._replace(guessed_encoding="" if is_certain else decoded.encoding)


def _worksheets(data: bytes) -> dict[str, list[Row]]:
    command = [sys.executable, "-P", str(_WORKBOOK_PROGRAM), str(ROW_LIMIT), str(COLUMN_LIMIT), str(CELL_LIMIT)]
    try:
        output = subprocess.run(command, input=data, capture_output=True, timeout=_WORKBOOK_SECONDS, check=True).stdout
    except subprocess.SubprocessError:
        raise SheetError("it is damaged, or has too many cells or far-off ones: copy the players elsewhere") from None
    reply = msgspec.json.decode(output)
    if isinstance(reply, str):
        raise SheetError(reply)
    worksheets = {}
    for title, lines in reply.items():
        rows = [Row(number, [clean_cell(cell) for cell in cells], *merges) for number, cells, *merges in lines]
        if any(row.filled for row in rows):
            worksheets[title] = [row for row in rows if row.filled]
    return worksheets

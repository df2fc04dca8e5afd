"""Reads sign-up sheets as people really save them.

Bytes become rows of cells (`delimited`, `separators`, `workbook`), the columns get their meaning
(`headings`, `columns`, `layout`), and each row becomes a player (`sides`, `entrants`).
"""

import re
from collections.abc import Sequence
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import SideInfo
from maproom.core.engine.user_text import printable
from maproom.core.tournament.entrant import Entrant
from maproom.saves.roster.entrants import entrants_in, entrants_in_workbook
from maproom.saves.roster.separators import sheet_from, unfolded
from maproom.saves.roster.sheet import SIZE_LIMIT, SheetError, wrong_format
from maproom.saves.roster.sides import Sides
from maproom.saves.roster.workbook import worksheets
from maproom.scenarios.textfile import decode_text, read_bytes

__all__ = ["read_file", "read_pasted"]

_ZIP = b"PK\x03\x04"
_BINARY_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls file, or one with a password",
    b"%PDF-": "a PDF",
}
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MARKUP = re.compile(r'\s*(<\?xml|<!doctype|<html|<table|\{\\rtf|(\[\s*)?\{\s*")', re.IGNORECASE)


def read_file(path: Path, sides: Sequence[SideInfo]) -> list[Entrant]:
    """The players in a CSV, TSV, xlsx or plain text file, which is known by its content and not its suffix."""
    try:
        return _read(read_bytes(path, SIZE_LIMIT), Sides(sides))
    except MaproomError as error:
        raise SheetError(f"can't read {printable(str(path))}: {error}") from None


def read_pasted(text: str, sides: Sequence[SideInfo]) -> list[Entrant]:
    """The players in a list of names, in cells copied from a spreadsheet, or in lines of name, side and club."""
    if len(text) > SIZE_LIMIT:
        raise SheetError(f"the text is larger than the limit of {SIZE_LIMIT // 2**20} MiB")
    known = Sides(sides)
    return entrants_in(sheet_from(text, known), known)


def _read(data: bytes, sides: Sides) -> list[Entrant]:
    if data.startswith(_ZIP):
        return entrants_in_workbook({title: unfolded(sheet, sides) for title, sheet in worksheets(data).items()}, sides)
    for signature, kind in _BINARY_FORMATS.items():
        if data.startswith(signature):
            raise wrong_format(kind)
    text = decode_text(data).text
    if _CONTROL_CHARACTER.search(text):
        raise SheetError("it is not a text file")
    if _MARKUP.match(text):
        raise wrong_format("HTML, XML, JSON or rich text")
    return entrants_in(unfolded(sheet_from(text, sides), sides), sides)

"""Rows of cells, whatever they were read from, and the limits on them."""

import re
import unicodedata
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Final, NamedTuple

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import folded

SIZE_LIMIT: Final = 2 * 2**20
ROW_LIMIT: Final = 5000
COLUMN_LIMIT: Final = 256

_PHRASE_LIMIT = 200  # a heading or a side is known by how it starts
_INVISIBLE = re.compile("[\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_JOINERS = "\u200c\u200d\u00ad"  # part of the spelling inside a word, and litter at its ends


class SheetError(MaproomError):
    """The message is a clause about the sheet: "row 7 has a side but no name"."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    rows: list[Row]
    """Only those with something in them."""
    separator: str = ""


def row_of(number: int, cells: Sequence[str]) -> Row:
    if number > ROW_LIMIT and any(cell.strip() for cell in cells):
        raise SheetError(f"row {number} is past the limit of {ROW_LIMIT} rows")
    if "".join(cells[COLUMN_LIMIT:]).strip():
        raise SheetError(f"row {number} goes past the limit of {COLUMN_LIMIT} columns")
    return Row(number, tuple(_cleaned(cell) for cell in cells[:COLUMN_LIMIT]))


def _cleaned(cell: str) -> str:
    if cell.isascii():
        return cell.strip()
    return unicodedata.normalize("NFC", visible(cell)).strip().strip(_JOINERS).strip()


def visible(text: str) -> str:
    """Without the zero-width spaces, byte-order marks and direction marks that copying leaves behind."""
    return _INVISIBLE.sub("", text)


def words(cell: str) -> tuple[str, ...]:
    """For comparing: no case, accents or punctuation, and "U.S." or "don't" as one word."""
    return tuple(re.findall(r"[^\W_]+", re.sub(r"['’]|(?<=\b\w)\.", "", folded(cell[:_PHRASE_LIMIT]))))


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


def letter(column: int) -> str:
    rest, last = divmod(column, len(ascii_uppercase))
    return (letter(rest - 1) if rest else "") + ascii_uppercase[last]


def wrong_format(kind: str) -> SheetError:
    return SheetError(f"it is {kind}: save it as xlsx or CSV")

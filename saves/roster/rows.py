"""Rows of cells, whatever they were read from, and the limits on them."""

import re
import unicodedata
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Final, NamedTuple

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import unguard_formulas

ROW_LIMIT: Final = 5000
COLUMN_LIMIT: Final = 256
CELL_LIMIT: Final = 250_000

# Copying leaves these behind: zero-width spaces, direction marks and byte-order marks.
INVISIBLE: Final = re.compile("[\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_JOINERS = "\u200c\u200d\u00ad"  # part of the spelling inside a word, but not at its ends


class SheetError(MaproomError):
    """The message is a clause about the sheet: "it is a PDF"."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: Sequence[str]
    merged: Sequence[int] = ()
    """The columns whose cells are merged with those above."""
    reach: int = 0
    """The last column of a cell that is merged across the row."""
    problem: str = ""
    """Why the cells may not be the ones that were meant."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def clean_cell(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", INVISIBLE.sub("", cell)).strip().strip(_JOINERS)
    return unguard_formulas(cell.strip())


def filled_columns(rows: Sequence[Row]) -> list[int]:
    return sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})


def letter(column: int) -> str:
    """Returns a spreadsheet's name for a column: "A" for 0, and "AA" for 26."""
    rest, last = divmod(column, len(ascii_uppercase))
    return (letter(rest - 1) if rest else "") + ascii_uppercase[last]

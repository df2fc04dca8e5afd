"""Finds what separates the cells of a text, if anything does: the comma in "Dupont, Marc" doesn't."""

import re
from contextlib import suppress
from itertools import islice

from maproom.saves.roster.columns import is_address, is_text, side_columns
from maproom.saves.roster.delimited import SEPARATORS, split
from maproom.saves.roster.headings import HEADER_ROWS, Role, find_header, heading
from maproom.saves.roster.sheet import Row, Sheet, SheetError, visible
from maproom.saves.roster.sides import Sides

_DECLARATION = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")


def sheet_from(text: str, sides: Sides) -> Sheet:
    text = _LINE_END.sub("\n", visible(text))
    if declared := _DECLARATION.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator(text, sides)
    return Sheet(list(split(text, separator)), separator)


def unfolded(sheet: Sheet, sides: Sides) -> Sheet:
    """A CSV file that was opened with the wrong separator, and saved, has each whole line in column A."""
    if any(any(row.cells[1:]) or "\n" in row.cell(0) for row in sheet.rows) or not sheet.rows:
        return sheet
    lines = {row.number: row.cell(0) for row in sheet.rows}
    text = "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
    separator = _header_separator(_samples(text), sides)
    return Sheet(list(split(text, separator)), separator) if separator else sheet


def _separator(text: str, sides: Sides) -> str:
    samples = _samples(text)
    with_sides = (separator for separator, rows in samples.items() if side_columns(rows, sides))
    in_columns = (separator for separator, rows in samples.items() if _in_columns(rows, separator, text))
    return _header_separator(samples, sides) or next(with_sides, "") or next(in_columns, "")


def _samples(text: str) -> dict[str, list[Row]]:
    """The first rows, as each separator would split them."""
    samples: dict[str, list[Row]] = {separator: [] for separator in SEPARATORS if separator in text}
    for separator, rows in samples.items():
        with suppress(SheetError):  # raised again if this separator is chosen
            rows.extend(islice(split(text, separator, strict=False), 4 * HEADER_ROWS))
    return samples


def _header_separator(samples: dict[str, list[Row]], sides: Sides) -> str:
    headers = {separator: find_header(rows, sides) for separator, rows in samples.items()}
    known = {
        separator: sum(heading(cell).role is not Role.UNKNOWN for cell in header.filled)
        for separator, header in headers.items()
        if header and header.cells[1:]
    }
    return max(known, key=lambda separator: known[separator], default="")


def _in_columns(rows: list[Row], separator: str, text: str) -> bool:
    divided = [row for row in rows if row.cells[1:]]
    if separator == "\t" or any(is_address(cell) for row in divided for cell in row.cells):
        return True
    if separator == "," and '","' not in text:
        divided = [row for row in divided if row.cells[2:] or not all(map(is_text, row.cells))]
    return 2 * len(divided) >= len(rows)

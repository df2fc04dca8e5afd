"""Splits text into cells.

No setting of the csv module reads sheets as people type them. By default it drops the quotes from `"Ace" McCoy`, and
lets an unclosed quote swallow the rows below unannounced. With `strict` it refuses that name, and the space after the
quote in `"Ann" , german`. With QUOTE_NONE it splits `"Dupont, Marc"`.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from maproom.saves.roster.columns import SAMPLE_ROWS, side_columns
from maproom.saves.roster.headings import find_header, heading
from maproom.saves.roster.rows import CELL_LIMIT, COLUMN_LIMIT, ROW_LIMIT, Row, SheetError, clean_cell
from maproom.saves.roster.sides import Sides
from maproom.saves.roster.vocabulary import is_address, is_text

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "none": ""}

_DECLARATION = re.compile(r'\A"?sep=([^\w\n"])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)  # Excel's
_RULE = re.compile(r"[-=_:+| ]*|```\w*")  # a line drawn across, or the fence round a table in a chat message


def split(text: str, separator: str) -> Iterator[Row]:
    """Yields the rows with something in them. Without a separator, each line is one cell."""
    text = _DECLARATION.sub("", text, count=1).rstrip(f" \n{separator}")
    end = re.escape(separator) + r"\n"
    padding = rf"[ {re.escape(separator)}]*+(?:\n|\Z)"
    # A quoted or a bare cell, and then the rest of the row if it is empty, or else the separator.
    field = re.compile(rf'(?:[ \xa0]*+"((?:[^"]++|"")*+)"[ \xa0]*+(?![^{end}])|([^{end}]*+))(?:({padding})|.)')
    number = 1
    cells: list[str] = []
    problem = ""
    for count, match in enumerate(field.finditer(text)):
        inside_quotes, bare, row_end = match.groups()
        if number > ROW_LIMIT or count >= CELL_LIMIT:
            raise SheetError(f"it goes past the limit of {ROW_LIMIT} rows or {CELL_LIMIT:,} cells")
        if len(cells) == COLUMN_LIMIT:
            raise SheetError(f"row {number} goes past the limit of {COLUMN_LIMIT} columns")
        if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
            problem = "a quote is opened and never closed"
        cells.append(clean_cell(bare if inside_quotes is None else inside_quotes.replace('""', '"')))
        if row_end is not None:
            empty_cells = [""] * min(row_end.count(separator), COLUMN_LIMIT) if separator else []
            if not _RULE.fullmatch("".join(cells)):
                yield Row(number, cells + empty_cells, problem=problem)
            if not row_end:  # the end of the text
                return
            number, cells, problem = number + 1, [], ""


def guess_separator(text: str, sides: Sides, *, needs_headings: bool = False) -> str:
    """Returns what separates the cells, or "" if nothing does: the comma in "Dupont, Marc" doesn't."""
    declared = _DECLARATION.match(text)
    if declared:
        return declared[1]
    evidence = {"": (0, False, False)}
    for separator in SEPARATORS.values():
        if separator and separator in text:
            rows: list[Row] = []
            with suppress(SheetError):  # raised again if this separator is chosen
                rows.extend(islice(split(text, separator), SAMPLE_ROWS))
            header = find_header(rows, sides)
            headings = header.filled if header and len(header.cells) > 1 else []
            known_headings = sum(heading(cell).role != "unknown" for cell in headings)
            if known_headings or not needs_headings:
                has_sides = bool(side_columns(rows, sides))
                evidence[separator] = (known_headings, has_sides, _is_in_columns(rows, separator, text))
    return max(evidence, key=evidence.__getitem__)


def _is_in_columns(rows: list[Row], separator: str, text: str) -> bool:
    divided = [row for row in rows if len(row.cells) > 1]
    if separator == "\t" or any(is_address(cell) for row in divided for cell in row.cells):
        return True
    if separator == "," and '","' not in text:  # two words with a comma between them are taken for one name
        divided = [row for row in divided if len(row.cells) != 2 or not all(map(is_text, row.cells))]
    return 2 * len(divided) >= len(rows)

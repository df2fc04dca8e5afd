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
from maproom.saves.roster.headings import find_header
from maproom.saves.roster.rows import CELL_LIMIT, COLUMN_LIMIT, ROW_LIMIT, Row, SheetError, clean_cell
from maproom.saves.roster.sides import Sides
from maproom.saves.roster.vocabulary import is_text

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "none": ""}

# A line drawn across, the fence round a table in a chat message, or Excel's note of the separator.
_RULE = re.compile(r"[-=_:+| ]*|```\w*|sep=.?", re.IGNORECASE)


def split(text: str, separator: str) -> Iterator[Row]:
    """Yields the rows with something in them. Without a separator, each line is one cell."""
    text = text.rstrip(f" \n{separator}")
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


def guess_separator(text: str, sides: Sides) -> str:
    """Returns the separator that divides the most rows, or "" if none does: the comma in "Dupont, Marc" doesn't."""
    declared = re.match(r'"?sep=([^\w\n" ])', text, re.IGNORECASE)  # for Excel
    if declared:
        return declared[1]
    counts = {"": 0}
    for separator in filter(None, SEPARATORS.values()):
        rows: list[Row] = []
        with suppress(SheetError):  # raised again if this separator is chosen
            rows.extend(islice(split(text, separator), SAMPLE_ROWS))
        divided = [row for row in rows if len(row.cells) > 1]
        if not (separator == "," and ", " in text and _are_names(divided, sides)):
            counts[separator] = len(divided) if rows else int(separator in text)
    return max(counts, key=counts.__getitem__)


def _are_names(rows: list[Row], sides: Sides) -> bool:
    are_pairs = all(len(row.cells) == 2 and all(map(is_text, row.cells)) for row in rows)
    return are_pairs and not find_header(rows[:1], sides) and not side_columns(rows, sides)

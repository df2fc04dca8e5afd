"""Splits text into cells.

No setting of the csv module reads sheets as people type them. By default it drops the quotes from `"Ace" McCoy`, and
lets an unclosed quote swallow the rows below unannounced. With `strict` it refuses that name, and the space after the
quote in `"Ann" , german`. With QUOTE_NONE it splits `"Dupont, Marc"`.
"""

import re
from collections.abc import Iterator

from maproom.saves.roster.sheet import COLUMN_LIMIT, ROW_LIMIT, Row, SheetError, letter, row_of

SEPARATORS = "\t;|,"

_FORMULA_GUARD = re.compile(r"\A'(?=[=+\-@])")  # what an export adds so that a spreadsheet shows the cell as text
_RULE = re.compile(r"[-=_:+| ]*|```\w*")  # a line drawn across, or the fence round a table in a chat message


def split(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    """The rows with something in them. Without a separator, each line is one cell."""
    text = text.rstrip(f" \n{separator}")
    end = re.escape(separator) + r"\n"
    field = re.compile(rf'[ \xa0]*+"((?:[^"]++|"")*+)"[ \xa0]*+(?![^{end}])|([^{end}]*+)')
    padding = re.compile(rf"[ {re.escape(separator)}]*+(?![^\n])")
    position = number = 0
    while position < len(text):
        number += 1
        if number > ROW_LIMIT:
            raise SheetError(f"it goes past the limit of {ROW_LIMIT} rows")
        cells: list[str] = []
        while match := field.match(text, position):
            inside, bare = match.groups()
            if strict and bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
                raise SheetError(f"row {number}, column {letter(len(cells))}: a quote is opened and never closed")
            cells.append(_FORMULA_GUARD.sub("", bare if inside is None else inside.replace('""', '"')))
            position = match.end() + 1
            if text[match.end() : position] in ("\n", ""):
                break
            if len(cells) == COLUMN_LIMIT:
                if not (rest := padding.match(text, position)):
                    raise SheetError(f"row {number} goes past the limit of {COLUMN_LIMIT} columns")
                position = rest.end()
        row = row_of(number, cells)
        if not _RULE.fullmatch("".join(row.cells)):
            yield row

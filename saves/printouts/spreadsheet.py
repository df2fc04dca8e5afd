"""A grid as CSV, for Excel and its like."""

import csv
import re
from io import StringIO

from maproom.core.engine.user_text import printable
from maproom.core.tournament.listings import CellValue, TextTable

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel doesn't read UTF-8

# Where the comma is the decimal mark, Excel starts a new cell at each semicolon. Spreadsheets may skip spaces and
# quotes before a formula's sign, and some take the signs' full-width forms too.
_BEFORE_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def csv_file(grid: TextTable) -> str:
    """Returns the text of a CSV file that has the grid's headings and then its rows."""
    text = StringIO()
    writer = csv.writer(text)
    for row in [grid.headings, *grid.rows]:
        writer.writerow(_as_text(cell) for cell in row)
    return _BYTE_ORDER_MARK + text.getvalue()


def _as_text(cell: CellValue) -> CellValue:
    """Replaces control codes, and puts an apostrophe before anything that a spreadsheet would run as a formula."""
    if isinstance(cell, int):
        return cell
    return _BEFORE_FORMULA.sub("'", printable(cell))

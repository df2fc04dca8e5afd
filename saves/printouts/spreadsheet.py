"""A grid as CSV, for Excel and its like."""

import csv
from io import StringIO

from maproom.core.engine.user_text import guard_formulas, printable
from maproom.core.tournament.listings import CellValue, TextTable

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel doesn't read UTF-8


def csv_file(grid: TextTable) -> str:
    """Returns the text of a CSV file that has the grid's headings and then its rows."""
    text = StringIO()
    writer = csv.writer(text)
    for row in [grid.headings, *grid.rows]:
        writer.writerow(_as_text(cell) for cell in row)
    return _BYTE_ORDER_MARK + text.getvalue()


def _as_text(cell: CellValue) -> CellValue:
    """Replaces control codes, and keeps a spreadsheet from running the text as a formula."""
    if isinstance(cell, int):
        return cell
    return guard_formulas(printable(cell))

"""A grid as CSV, for Excel and its like."""

import csv
from io import StringIO

from maproom.core.tournament.listings import CellValue, TextTable

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel doesn't read UTF-8
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_file(grid: TextTable) -> str:
    """Returns the text of a CSV file that has the grid's headings and then its rows."""
    text = StringIO()
    writer = csv.writer(text)
    for row in [grid.headings, *grid.rows]:
        writer.writerow(_escape_formula(cell) for cell in row)
    return _BYTE_ORDER_MARK + text.getvalue()


def _escape_formula(cell: CellValue) -> CellValue:
    """Puts an apostrophe before any text that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell

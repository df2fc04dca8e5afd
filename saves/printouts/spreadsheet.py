"""A grid as CSV, for Excel and its like."""

import csv
from io import StringIO

from maproom.core.tournament.listings import Grid

_BOM = "\ufeff"  # without it, Excel doesn't read UTF-8
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_file(grid: Grid) -> str:
    text = StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in (grid.headings, *grid.rows))
    return _BOM + text.getvalue()


def _guarded(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell

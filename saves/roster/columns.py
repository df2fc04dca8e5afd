"""Tells what a column holds by looking at its cells."""

import re
from collections.abc import Callable, Iterable, Sequence

from maproom.saves.roster import lexicon
from maproom.saves.roster.sheet import Row
from maproom.saves.roster.sides import Sides, is_nothing

_ADDRESS = re.compile(r"[^\s@,;|]+@[\w-]+(\.[\w-]+)+")
_FIGURES = re.compile(r"[\W\d_]*+([TZ][\W\d]*+|[AP]M\b.*)*", re.IGNORECASE)  # numbers, dates, times and bullets


def is_address(cell: str) -> bool:
    return bool(_ADDRESS.fullmatch(cell))


def is_text(cell: str) -> bool:
    """Whether the cell could be the name of a player or a club."""
    figures = not cell[:1].isalpha() and _FIGURES.fullmatch(cell)
    return not (figures or is_address(cell) or cell.casefold() in lexicon.YES or cell.casefold() in lexicon.NO)


def is_tick(cell: str) -> bool:
    return not is_nothing(cell) and cell.casefold() not in lexicon.NO


def mostly(rows: Sequence[Row], column: int, test: Callable[[str], bool], share: float = 0.5) -> bool:
    """Whether at least this share of what is written in the column passes the test."""
    results = [test(cell) for row in rows if (cell := row.cell(column)) and not is_nothing(cell)]
    return any(results) and sum(results) >= share * len(results)


def filled_columns(rows: Iterable[Row]) -> list[int]:
    return sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})


def side_columns(rows: Sequence[Row], sides: Sides) -> list[int]:
    """The columns that are evidently sides. A word alone in its row is a name, even if it is "German"."""
    rows = [row for row in rows if len(row.filled) > 1]
    return [column for column in filled_columns(rows) if mostly(rows, column, sides.is_answer, share=0.3)]

"""Reads a player's nation and list from their row. Neither is needed, so neither can make the row a bad one."""

from maproom.core.engine.user_text import NAME_LIMIT, printable
from maproom.core.tournament.entrant import LIST_LIMIT
from maproom.saves.roster.columns import Columns
from maproom.saves.roster.rows import Row
from maproom.saves.roster.sides import Sides
from maproom.saves.roster.vocabulary import is_address, is_nothing

_CUT_SHORT = "…"


def nation_of(row: Row, columns: Columns, sides: Sides) -> str | None:
    """Returns what the nation's column says or, failing that, the nation in the side's cell or heading the list."""
    cell = row.cell(columns.nation)
    if columns.nation != columns.side and _says_something(cell):
        if sides.is_answer(cell):
            return sides.nation_in(cell)
        return sides.leading_nation(cell) or _fitted(cell, NAME_LIMIT)
    return sides.nation_in(row.cell(columns.side)) or sides.leading_nation(row.cell(columns.army_list))


def list_of(row: Row, columns: Columns, sides: Sides) -> str | None:
    """Returns the list on one line, cut short if it is long. A side or a nation alone is no list."""
    cell = row.cell(columns.army_list)
    if not _says_something(cell) or sides.is_answer(cell):
        return None
    return _fitted(cell, LIST_LIMIT)


def _says_something(cell: str) -> bool:
    return not is_nothing(cell) and not is_address(cell)


def _fitted(cell: str, limit: int) -> str:
    text = printable(" ".join(cell.split()))
    if len(text) <= limit:
        return text
    return text[: limit - len(_CUT_SHORT)] + _CUT_SHORT

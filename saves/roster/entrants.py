"""Turns the rows of a sheet into players, or says which cell is in the way."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.user_text import clean_line, quoted
from maproom.core.tournament.entrant import PLAYER_LIMIT, Entrant
from maproom.saves.roster.body import body_of
from maproom.saves.roster.columns import is_address, is_tick, side_columns
from maproom.saves.roster.delimited import SEPARATORS
from maproom.saves.roster.headings import HEADER_ROWS, NAME_ROLES, find_header, heading
from maproom.saves.roster.layout import Layout, label
from maproom.saves.roster.sheet import Row, Sheet, SheetError
from maproom.saves.roster.sides import Sides, is_nothing


def entrants_in_workbook(sheets: Mapping[str, Sheet], sides: Sides) -> list[Entrant]:
    """A worksheet of notes or an empty form beside the roster does no harm."""
    filled = [title for title, sheet in sheets.items() if sheet.rows]
    titles = [title for title in filled if _is_table(sheets[title].rows, sides)] or filled
    if len(titles) > 1:
        rivals = series(map(quoted, titles[:4]))
        raise SheetError(f"worksheets {rivals} could each be the roster: hide or remove all but one")
    try:
        return entrants_in(sheets[titles[0]] if titles else Sheet([]), sides)
    except SheetError as error:
        raise SheetError(f"worksheet {quoted(titles[0])}: {error}" if filled[1:] else str(error)) from None


def _is_table(rows: Sequence[Row], sides: Sides) -> bool:
    header = find_header(rows, sides)
    if header is None:
        return bool(side_columns(rows[:HEADER_ROWS], sides))
    return header != rows[-1] and any(heading(cell).role in NAME_ROLES for cell in header.cells)


def entrants_in(sheet: Sheet, sides: Sides) -> list[Entrant]:
    layout, rows = body_of(sheet.rows, sides)
    entrants = []
    for row in rows:
        if sheet.separator == ",":
            _check_commas(row, layout)
        if entrant := _entrant(row, layout, sides):
            entrants.append(entrant)
        if len(entrants) > PLAYER_LIMIT:
            raise SheetError(f"row {row.number} is past the limit of {PLAYER_LIMIT} players")
    if not entrants:
        raise SheetError("there are no players in it")
    return entrants


def _check_commas(row: Row, layout: Layout) -> None:
    """A bare comma in a name shifts the cells after it, which goes unseen unless one of them is the side."""
    checked = layout.side is not None and layout.side > max(layout.name) and row.cell(layout.side)
    if layout.header and any(row.cells[len(layout.header.cells) :]) and not checked:
        raise SheetError(f"row {row.number} has more cells than there are headings: put quotes round one with a comma")


def _entrant(row: Row, layout: Layout, sides: Sides) -> Entrant | None:
    for column in (*layout.name, layout.side, layout.club):
        if _holds_rows(row.cell(column), sides):
            with _at(row, column, layout):
                raise SheetError("a quote that isn't closed in this row has swallowed the next")
    with _at(row, layout.name[0], layout):
        name = clean_line(" ".join(row.cell(column) for column in layout.name), "a name")
        if not name:
            if any(is_tick(row.cell(column)) for column in (layout.side, *layout.ticks)):
                raise SheetError("there is a side but no name")
            if any(map(is_address, row.cells)):
                raise SheetError("there is an e-mail address but no name")
            return None
    with _at(row, layout.side, layout):
        side = _side(row, layout, sides)
    with _at(row, layout.club, layout):
        club = clean_line(row.cell(layout.club), "a club's name")
    return Entrant(name, side, None if is_nothing(club) else club)


def _side(row: Row, layout: Layout, sides: Sides) -> Side | None:
    if layout.header and layout.ticks:
        return sides.read(", ".join(layout.header.cell(column) for column in layout.ticks if is_tick(row.cell(column))))
    return sides.read(row.cell(layout.side))


def _holds_rows(cell: str, sides: Sides) -> bool:
    """Two stray quotes make one well-formed cell out of everything between them."""
    if "\n" not in cell:
        return False
    lines = [re.split(f"[{SEPARATORS}]", line) for line in cell.split("\n", 3)]
    return len(lines) > 2 or any(line[1:] and any(map(sides.is_answer, line[:8])) for line in lines)


@contextmanager
def _at(row: Row, column: int | None, layout: Layout) -> Iterator[None]:
    try:
        yield
    except MaproomError as error:
        place = "" if column is None else f", column {label(column, layout.header)}"
        raise SheetError(f"row {row.number}{place}: {error}") from None

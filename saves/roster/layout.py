"""Decides which columns hold the name, the side and the club, and refuses to guess between equals."""

from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.engine.english import series
from maproom.core.engine.user_text import quoted
from maproom.saves.roster import lexicon
from maproom.saves.roster.columns import filled_columns, is_address, is_text, mostly, side_columns
from maproom.saves.roster.headings import Fit, Role, heading
from maproom.saves.roster.sheet import Row, SheetError, letter, words
from maproom.saves.roster.sides import Sides

_ADD_HEADINGS = "add a row of headings, such as Name, Side, Club"


class Layout(NamedTuple):
    name: tuple[int, ...]
    """The parts of the name, in the order in which it is written."""
    side: int | None = None
    club: int | None = None
    ticks: tuple[int, ...] = ()
    """Columns that are headed by a side, to be ticked."""
    header: Row | None = None


def label(column: int, header: Row | None) -> str:
    text = " ".join(header.cell(column).split()) if header else ""
    return f"{letter(column)} ({quoted(text)})" if text else letter(column)


def from_headings(header: Row, rows: Sequence[Row], sides: Sides) -> Layout:
    name = _name_columns(header, rows)
    side = _headed(Role.SIDE, header, rows)
    club = _headed(Role.CLUB, header, rows)
    ticks = tuple(column for column, cell in enumerate(header.cells) if sides.is_answer(cell) and side is None)
    if side is None and not ticks:
        others = (column for column in filled_columns(rows) if column not in name)
        side = _only([column for column in others if _holds_sides(header, rows, column, sides)], "side", header)
    return Layout(name, side, None if club == side else club, ticks, header)


def from_cells(rows: Sequence[Row], sides: Sides) -> Layout:
    """Without headings, the name comes before the club, and only a column of sides tells them apart."""
    side = _only(side_columns(rows, sides), "side", None)
    others = [column for column in filled_columns(rows) if column != side and not mostly(rows, column, is_address)]
    texts = [column for column in others if mostly(rows, column, is_text)] or others
    if not texts:
        raise SheetError(f"no column holds names: {_ADD_HEADINGS}")
    if side is None and texts in ([0, 1, 2], [0, 2]):
        return Layout((0,), 1, 2)  # as it is typed, with the side blank or misspelt
    name, *rest = texts
    if rest and (side is None or rest[0] < side):
        raise SheetError(f"columns {letter(name)} and {letter(rest[0])} could each be the name: {_ADD_HEADINGS}")
    return Layout((name,), side, _only(rest, "club", None))


def _holds_sides(header: Row, rows: Sequence[Row], column: int, sides: Sides) -> bool:
    """A column headed "Army" or "Team" may. One headed "Country" doesn't, though it has the same words."""
    title = header.cell(column)
    if heading(title).fit is not Fit.FAINT:
        return False
    about_armies = lexicon.ARMY.intersection(words(title))
    return mostly(rows, column, sides.is_answer) or bool(about_armies and mostly(rows, column, sides.is_mentioned))


def _name_columns(header: Row, rows: Sequence[Row]) -> tuple[int, ...]:
    first, middle, last = (_headed(role, header, rows) for role in (Role.FIRST_NAME, Role.MIDDLE_NAME, Role.LAST_NAME))
    if first is None or last is None or not any(row.cell(first) or row.cell(last) for row in rows):
        whole = _headed(Role.NAME, header, rows)
        part = last if first is None else first
        if whole is not None and (part is None or _includes(rows, whole, part)):
            return (whole,)
        if whole is not None and heading(header.cell(whole)).fit is not Fit.FAINT:
            # Beside "Vorname", "Name" is the surname; beside "Apellidos", "Nombre" is the first name.
            first, last = (whole, last) if first is None else (first, whole)
    if first is None and last is None:
        raise SheetError(f"row {header.number} has no heading for the players' names: head their column Name")
    return tuple(column for column in (first, middle, last) if column is not None)


def _includes(rows: Sequence[Row], whole: int, part: int) -> bool:
    return all(set(words(row.cell(part))) <= set(words(row.cell(whole))) for row in rows)


def _headed(role: Role, header: Row, rows: Sequence[Row]) -> int | None:
    """A column with text in it beats one of numbers, or of yes and no; after that, the closer heading wins."""
    ranks = {
        column: (mostly(rows, column, is_text), heading(cell).fit)
        for column, cell in enumerate(header.cells)
        if heading(cell).role is role
    }
    top = max(ranks.values(), default=(False, Fit.FAINT))
    if top < (False, Fit.EXACT):
        return None
    best = [column for column, rank in ranks.items() if rank == top]
    if all(row.cell(column) == row.cell(best[0]) for column in best for row in rows):
        return best[0]
    return _only(best, role.name.lower().replace("_", " "), header)


def _only(columns: Sequence[int], what: str, header: Row | None) -> int | None:
    if len(columns) > 1:
        rivals = series(label(column, header) for column in columns[:2])
        advice = "rename or remove one" if header else _ADD_HEADINGS
        raise SheetError(f"columns {rivals} could each be the {what}: {advice}")
    return columns[0] if columns else None

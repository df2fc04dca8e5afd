"""Turns a sheet into players, by the organiser's answers and, where there are none, by guessing."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec import Struct

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import SideInfo
from maproom.core.engine.user_text import clean_line, quoted
from maproom.core.tournament.entrant import PLAYER_LIMIT, Entrant
from maproom.saves.roster import army, table
from maproom.saves.roster.columns import Columns, column_label, side_columns
from maproom.saves.roster.delimited import SEPARATORS, guess_separator, split
from maproom.saves.roster.headings import find_header
from maproom.saves.roster.rows import Row, SheetError, letter
from maproom.saves.roster.sheet import Sheet
from maproom.saves.roster.sides import Sides
from maproom.saves.roster.vocabulary import is_address, is_nothing

NO_COLUMN: Final = "none"
NO_HEADINGS: Final = 0
_MOST_WORKSHEETS_NAMED = 4
_MOST_TITLE_ROWS = 5


class Answers(Struct, frozen=True):
    """What the organiser has said about a sheet. None leaves a thing to be guessed."""

    worksheet: str | None = None
    separator: str | None = None
    """A key of SEPARATORS."""
    headings: int | None = None
    """The number of their row, or NO_HEADINGS."""
    name: Sequence[str] | None = None
    """The columns of its parts. A column is given by its letter or its heading, or as NO_COLUMN."""
    side: str | None = None
    club: str | None = None
    meanings: dict[str, Side | None] = {}
    """The side that a word stands for, or None for either."""
    corrections: dict[int, Entrant] = {}
    """By the number of the row."""
    left_out: frozenset[int] = frozenset()
    nation: str | None = None
    army_list: str | None = None


class Line(NamedTuple):
    """A row that seems to be a player."""

    number: int
    entrant: Entrant
    """As much as could be read."""
    side_cell: str = ""
    problem: str = ""
    is_left_out: bool = False


class Reading(NamedTuple):
    worksheet: str | None
    rows: list[Row]
    """All of them, with the titles and the headings."""
    columns: Columns
    lines: list[Line]
    doubts: dict[str, str]
    """The guesses that need confirming, by the field of Answers that would settle each."""

    @property
    def entrants(self) -> list[Entrant]:
        return [line.entrant for line in self.lines if not line.problem and not line.is_left_out]

    @property
    def problems(self) -> list[str]:
        return [line.problem for line in self.lines if line.problem and not line.is_left_out]

    def certain_entrants(self) -> list[Entrant]:
        """Returns the players. Raises SheetError for the first doubt or bad row."""
        objections = [*self.doubts.values(), *self.problems]
        if not self.lines:
            objections.append("there are no players in it")
        if objections:
            raise SheetError(objections[0])
        return self.entrants


def read(sheet: Sheet, scenario_sides: Sequence[SideInfo], answers: Answers | None = None) -> Reading:
    """Raises SheetError if the sheet is empty or past a limit, or if an answer names what isn't there."""
    answers = answers or Answers()
    sides = Sides(scenario_sides, answers.meanings)
    doubts: dict[str, str] = {}
    worksheet, separator = None, ""
    if sheet.worksheets:
        worksheet = _choose_worksheet(sheet.worksheets, sides, answers, doubts)
        rows = sheet.worksheets[worksheet]
    else:
        separator = SEPARATORS[answers.separator] if answers.separator else guess_separator(sheet.text, sides)
        rows = list(split(sheet.text, separator))
    if not rows:
        raise SheetError("there are no players in it")
    if not answers.separator:
        rows = table.split_again(rows, sides)
    rows = table.with_ticks_as_sides(table.as_roster(rows, sides), sides)

    header, body = _table_in(rows, sides, answers, doubts)
    columns = Columns(header, body, sides)
    _apply_answers(answers, columns, rows)
    if header and separator == ",":
        body = [_checked_for_commas(row, header) for row in body]
    lines = _lines(body, columns, sides, answers)
    return Reading(worksheet, rows, columns, lines, doubts | columns.doubts)


def _choose_worksheet(worksheets: dict[str, list[Row]], sides: Sides, answers: Answers, doubts: dict[str, str]) -> str:
    if answers.worksheet is None:
        titles = [title for title, rows in worksheets.items() if find_header(rows, sides) or side_columns(rows, sides)]
        titles = titles or list(worksheets)
        if len(titles) > 1:
            rivals = series(map(quoted, titles[:_MOST_WORKSHEETS_NAMED]))
            doubts["worksheet"] = f"worksheets {rivals} could each be the roster"
        return titles[0]
    if answers.worksheet not in worksheets:
        raise SheetError(f"it has no worksheet {quoted(answers.worksheet)}, only {series(map(quoted, worksheets))}")
    return answers.worksheet


def _table_in(rows: list[Row], sides: Sides, answers: Answers, doubts: dict[str, str]) -> tuple[Row | None, list[Row]]:
    if answers.headings == NO_HEADINGS:
        return None, table.plain_list(rows)
    if answers.headings is not None:
        for row in rows:
            if row.number == answers.headings:
                return row, table.rows_under(row, rows)
        raise SheetError(f"there are no headings in row {answers.headings}, which is empty")
    header = find_header(rows, sides)
    if header is None:
        body = table.plain_list(table.without_titles(rows))
        if not body or not table.starts_with_headings(body, sides):
            return None, body
        doubts["headings"] = f"row {body[0].number} could be the headings, or a player"
        return body[0], body[1:]
    above = rows[: rows.index(header)]
    is_under_full_row = any(len(row.filled) >= len(header.filled) > 1 for row in above)
    if len(above) > _MOST_TITLE_ROWS or is_under_full_row or side_columns(above, sides):  # as after sorting
        doubts["headings"] = f"row {header.number} could be the headings, but those above it could be players"
    body = table.rows_under(header, rows)
    if len(header.cells) == 1 or (len(header.filled) == 1 and side_columns(body, sides)):
        return None, table.without_titles(body)  # "Players" was only a title
    return header, body


def _apply_answers(answers: Answers, columns: Columns, rows: Sequence[Row]) -> None:
    width = max(len(row.cells) for row in rows)
    by_label: dict[str, int | None] = {NO_COLUMN: None}
    if columns.header:
        by_label |= {cell.casefold(): column for column, cell in enumerate(columns.header.cells)}
    by_label |= {letter(column).casefold(): column for column in range(width)}

    def find(label: str, role: str) -> int | None:
        if label.casefold() not in by_label:
            raise SheetError(f"it has no column {quoted(label)}: give a heading, or a letter up to {letter(width - 1)}")
        columns.doubts.pop(role, None)
        return by_label[label.casefold()]

    if answers.name:
        parts = [find(label, "name") for label in answers.name]
        columns.name = [column for column in parts if column is not None]
        columns.side = None if columns.side in columns.name else columns.side
        columns.club = None if columns.club in columns.name else columns.club
    if answers.side:
        columns.side = find(answers.side, "side")
        columns.club = None if columns.club == columns.side else columns.club
    if answers.club:
        columns.club = find(answers.club, "club")
        columns.side = None if columns.side == columns.club else columns.side
    if answers.nation:
        columns.nation = find(answers.nation, "nation")
    if answers.army_list:
        columns.army_list = find(answers.army_list, "list")
    name_and_club = (*columns.name, columns.club)
    columns.nation = None if columns.nation in name_and_club else columns.nation
    columns.army_list = None if columns.army_list in name_and_club else columns.army_list


def _checked_for_commas(row: Row, header: Row) -> Row:
    """A bare comma in a name shifts the cells after it."""
    if any(row.cells[len(header.cells) :]):
        return row._replace(problem="it has more cells than there are headings: put quotes round one with a comma")
    return row


def _lines(rows: Sequence[Row], columns: Columns, sides: Sides, answers: Answers) -> list[Line]:
    lines: list[Line] = []
    for row in rows:
        if row.number in answers.corrections:
            line = Line(row.number, answers.corrections[row.number])
        elif _is_player(row, columns):
            line = _line(row, columns, sides)
        else:
            continue
        if len(lines) == PLAYER_LIMIT:
            problem = f"row {row.number} is past the limit of {PLAYER_LIMIT} players, so it and the rest are not read"
            return [*lines, line._replace(problem=problem)]
        lines.append(line._replace(is_left_out=row.number in answers.left_out))
    return lines


def _is_player(row: Row, columns: Columns) -> bool:
    if set(columns.name) <= set(row.merged):  # the player above has two rows
        return False
    has_side = columns.side not in row.merged and not is_nothing(row.cell(columns.side))
    return has_side or any(map(row.cell, columns.name)) or any(map(is_address, row.cells))


def _line(row: Row, columns: Columns, sides: Sides) -> Line:
    name = " ".join(row.cell(column) for column in columns.name).strip()
    club = "" if is_nothing(row.cell(columns.club)) else row.cell(columns.club)
    side_cell = row.cell(columns.side)
    problems: list[tuple[int | None, str]] = [(None, row.problem)] if row.problem else []
    other_columns = filter(None, (*columns.name, columns.side, columns.club))
    if len(row.filled) == 1 and any(columns.name[0] < column <= row.reach for column in other_columns):
        problems.append((None, "it is merged across the table, so it seems to be a section's title"))
    side = None
    try:
        side = sides.read(side_cell)
    except SheetError as error:
        problems.append((columns.side, str(error)))
    for column, text, what in ((columns.name[0], name, "a name"), (columns.club, club, "a club's name")):
        try:
            _check_cell(text, what)
        except MaproomError as error:
            problems.append((column, str(error)))
    if not name:
        problems.append((columns.name[0], "there is no name"))
    entrant = Entrant(
        name=" ".join(name.split()),
        side=side,
        club=" ".join(club.split()) or None,
        nation=army.nation_of(row, columns, sides),
        army_list=army.list_of(row, columns, sides),
    )
    if not problems:
        return Line(row.number, entrant, side_cell)
    place, problem = problems[0]
    where = "" if place is None else f", column {column_label(place, columns.header)}"
    return Line(row.number, entrant, side_cell, f"row {row.number}{where}: {problem}")


def _check_cell(text: str, what: str) -> None:
    # Two stray quotes make one well-formed cell out of everything between them.
    line_ends = text.count("\n")
    if line_ends > 1 or (line_ends and any(separator in text for separator in SEPARATORS.values() if separator)):
        raise SheetError("a quote that isn't closed in this row has swallowed the next")
    clean_line(text, what)

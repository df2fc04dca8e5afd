"""Guesses which columns hold the name, the side and the club, and says where the guess is in doubt."""

from collections.abc import Callable, Sequence

from maproom.core.engine.user_text import quoted
from maproom.saves.roster.headings import EXACT, WEAK, Role, heading
from maproom.saves.roster.rows import Row, filled_columns, letter
from maproom.saves.roster.sides import Sides
from maproom.saves.roster.vocabulary import ARMY, is_address, is_nothing, is_text, words

SAMPLE_ROWS = 120
_LEAST_SHARE_OF_SIDES = 0.3  # the rest may be misspelt, or nations that the scenario doesn't have


def mostly(rows: Sequence[Row], column: int, test: Callable[[str], bool], share: float = 0.5) -> bool:
    """Whether at least this share of what is written in the column passes the test."""
    results = [test(row.cell(column)) for row in rows if not is_nothing(row.cell(column))]
    return any(results) and sum(results) >= share * len(results)


def side_columns(rows: Sequence[Row], sides: Sides) -> list[int]:
    """Returns the columns that are evidently sides. A word alone in its row is a name, even if it is "German"."""
    rows = [row for row in rows[:SAMPLE_ROWS] if len(row.filled) > 1]
    return [column for column in filled_columns(rows) if mostly(rows, column, sides.is_answer, _LEAST_SHARE_OF_SIDES)]


def column_label(column: int, header: Row | None) -> str:
    text = " ".join(header.cell(column).split()) if header else ""
    return f"{letter(column)} ({quoted(text)})" if text else letter(column)


class Columns:
    def __init__(self, header: Row | None, rows: Sequence[Row], sides: Sides) -> None:
        self.header = header
        self.name: list[int] = []
        """The parts of the name, in the order in which it is written."""
        self.side: int | None = None
        self.club: int | None = None
        self.ticks: dict[int, str] = {}
        """The columns that are headed by a side, to be ticked, and their headings."""
        self.doubts: dict[str, str] = {}
        """By the answer that would settle each: "name", "side" or "club"."""
        self._rows = rows[:SAMPLE_ROWS]
        self._sides = sides
        if header:
            self._guess_from_headings(header)
        else:
            self._guess_from_cells()
        if not self.name:
            self.doubts["name"] = "no column seems to hold the players' names"

    def _guess_from_cells(self) -> None:
        """The name is taken to come before the club, and only a column of sides tells them apart."""
        rows = self._rows
        self.side = self._first_of(side_columns(rows, self._sides), "side")
        others = [each for each in filled_columns(rows) if each != self.side and not mostly(rows, each, is_address)]
        texts = [column for column in others if mostly(rows, column, is_text)] or others
        if self.side is None and texts in ([0, 1, 2], [0, 2]):  # as it is typed, with the side blank or misspelt
            self.name, self.side, self.club = [0], 1, 2
        elif texts:
            next_column = max(texts[0], self.side or 0) + 1
            texts = [column for column in texts if column <= next_column or not self._holds_stray_notes(column)]
            names = [column for column in texts if self.side is None or column < self.side] or texts[:1]
            self._first_of(names, "name")
            self.name = names[:1]
            self.club = self._first_of([column for column in texts if column not in names], "club")

    def _guess_from_headings(self, header: Row) -> None:
        self.name = self._name_columns(header)
        self.side = self._headed("side", header)
        if self.side is None:
            self.ticks = {column: cell for column, cell in enumerate(header.cells) if self._sides.is_answer(cell)}
        others = [column for column in filled_columns(self._rows) if column not in self.name]
        if self.side is None and not self.ticks:
            self.side = self._first_of([each for each in others if self._holds_sides(each, header.cell(each))], "side")
        club = self._headed("club", header)
        self.club = None if club == self.side else club
        if not self.name:
            unknown = [each for each in others if each != self.side and heading(header.cell(each)).role == "unknown"]
            names = [column for column in unknown if mostly(self._rows, column, is_text)]
            self._first_of(names, "name")
            self.name = names[:1]

    def _holds_sides(self, column: int, title: str) -> bool:
        """A column headed "Army" or "Team" may. One headed "Country" doesn't, though it has the same words."""
        if heading(title).fit != WEAK:
            return False
        if ARMY.intersection(words(title)) and mostly(self._rows, column, self._sides.is_mentioned):
            return True
        return mostly(self._rows, column, self._sides.is_answer)

    def _name_columns(self, header: Row) -> list[int]:
        first = self._headed("first name", header)
        last = self._headed("last name", header)
        if first is None or last is None or not any(row.cell(first) or row.cell(last) for row in self._rows):
            whole = self._headed("name", header)
            part = last if first is None else first
            if whole is not None:
                if all(set(words(row.cell(part))) <= set(words(row.cell(whole))) for row in self._rows):
                    return [whole]
                if heading(header.cell(whole)).fit != WEAK:
                    # Beside "Vorname", "Name" is the surname; beside "Apellidos", "Nombre" is the first name.
                    first, last = (whole, last) if first is None else (first, whole)
        return [column for column in (first, self._headed("middle name", header), last) if column is not None]

    def _headed(self, role: Role, header: Row) -> int | None:
        """A column with text in it beats one of numbers, or of yes and no; after that, the closer heading wins."""
        ranks = {}
        for column, cell in enumerate(header.cells):
            if heading(cell).role == role:
                ranks[column] = (mostly(self._rows, column, is_text), heading(cell).fit)
        top_rank = max([*ranks.values(), (False, EXACT)])
        best = [column for column, rank in ranks.items() if rank == top_rank]
        if all(row.cell(column) == row.cell(best[0]) for column in best for row in self._rows):
            best = best[:1]
        return self._first_of(best, role)

    def _holds_stray_notes(self, column: int) -> bool:
        """Whether few rows have anything there, and it doesn't look like their clubs."""
        if 2 * sum(bool(row.cell(column)) for row in self._rows) >= len(self._rows):
            return False
        follows_gap = column - 1 not in filled_columns(self._rows)
        return self.side is None or follows_gap or not mostly(self._rows, column, str.istitle)

    def _first_of(self, columns: Sequence[int], role: Role) -> int | None:
        """Returns the first column, and notes a doubt if there is another."""
        if len(columns) > 1:
            rivals = " and ".join(column_label(column, self.header) for column in columns[:2])
            self.doubts[role.split()[-1]] = f"columns {rivals} could each be the {role}"
        return columns[0] if columns else None

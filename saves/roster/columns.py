"""Guesses which columns hold the name, the side, the club and the army, and says where the guess is in doubt."""

from collections.abc import Callable, Sequence

from maproom.core.engine.user_text import quoted
from maproom.saves.roster.headings import Role, heading, mentions
from maproom.saves.roster.rows import Row, filled_columns, letter
from maproom.saves.roster.sides import Sides
from maproom.saves.roster.vocabulary import LIST, NATION, YES_OR_NO, is_address, is_nothing, is_text, words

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
        self.nation: int | None = None
        self.army_list: int | None = None
        self.doubts: dict[str, str] = {}
        """By the answer that would settle each: "name", "side" or "club"."""
        self._rows = rows[:SAMPLE_ROWS]
        self._sides = sides
        self._roles = dict(enumerate(map(heading, header.cells))) if header else {}
        if header:
            self._guess_from_headings(header)
        else:
            self._guess_from_cells()
        if not self.name:
            self.doubts["name"] = "no column seems to hold the players' names"

    def _guess_from_cells(self) -> None:
        """Only the usual order is taken on trust: name, side, club."""
        self.side = self._first_of(side_columns(self._rows, self._sides), "side")
        others = [column for column in filled_columns(self._rows) if column != self.side and not self._is_aside(column)]
        texts = self._texts(others) or others
        if self.side is None and texts in ([0, 1, 2], [0, 2]):  # as it is typed, with the side blank or misspelt
            self.name, self.side, self.club = [0], 1, 2
            return
        names = [column for column in texts if self.side is None or column < self.side] or texts
        self._take_name(names)
        self.club = self._first_of([column for column in texts if column not in names], "club")
        if self.club is not None and self.club - 1 != self.side:
            self.doubts["club"] = f"column {letter(self.club)} could be the club, or notes"

    def _is_aside(self, column: int) -> bool:
        """Whether it holds addresses, or a few notes that stand apart from the table."""
        is_sparse = 2 * sum(bool(row.cell(column)) for row in self._rows) < len(self._rows)
        follows_gap = column > 0 and not any(row.cell(column - 1) for row in self._rows)
        return (is_sparse and follows_gap and column - 1 != self.side) or mostly(self._rows, column, is_address)

    def _guess_from_headings(self, header: Row) -> None:
        self.side = self._first_of(self._headed("side") or self._armies(), "side")
        if self.side is None and any(map(self._sides.is_answer, header.cells)):
            self.doubts["side"] = "a heading is itself a side, but each player's side must be in one column"
        self.club = self._first_of([column for column in self._headed("club") if column != self.side], "club")
        self._guess_name()
        self._guess_army(header)

    def _guess_army(self, header: Row) -> None:
        """A player can do without these, so a rival column raises no doubt: the first is taken."""
        columns = self._texts(self._headed("army"))
        of_nations = [each for each in columns if mostly(self._rows, each, self._sides.is_nation)]
        nations = [each for each in columns if mentions(header.cell(each), NATION)] or of_nations
        self.nation = next(iter(nations), None)
        lists = [each for each in columns if mentions(header.cell(each), LIST) and each not in of_nations]
        # The side's own column comes last: it holds lists only if it says more than the side.
        lists.sort(key=lambda column: column == self.side)
        self.army_list = next(iter(lists), None)

    def _armies(self) -> list[int]:
        """Returns the columns that may be sides under another heading. "Country" isn't, though it has their words."""
        evident = side_columns(self._rows, self._sides)
        columns = [column for column in evident if self._roles.get(column) in ("army", "club", "unknown")]
        return columns or [each for each in self._headed("army") if mostly(self._rows, each, self._sides.is_mentioned)]

    def _guess_name(self) -> None:
        whole, first, last = self._headed("name"), self._headed("first name"), self._headed("last name")
        if not (first or last):
            self._take_name(whole or self._texts([each for each in self._headed("unknown") if each != self.side]))
            return
        # Beside "Vorname", "Name" is the surname; beside "Apellidos", "Nombre" is the first name.
        parts = [self._first_of(part, "name") for part in (first or whole, self._headed("middle name"), last or whole)]
        self.name = [column for column in parts if column is not None]
        start, end = self.name[0], self.name[-1]
        repeating = [row for row in self._rows if set(words(row.cell(start))) & set(words(row.cell(end)))]
        if 2 * len(repeating) > len(self._rows):  # a full name beside a first name, or one part alone
            self.doubts["name"] = f"column {column_label(start, self.header)} could be the whole name, or a part"

    def _headed(self, role: Role) -> list[int]:
        """Returns the columns that have such a heading. Text beats numbers, and yes or no doesn't count."""
        columns = [column for column, found in self._roles.items() if found == role]
        columns = [each for each in columns if not mostly(self._rows, each, lambda cell: cell.casefold() in YES_OR_NO)]
        return self._texts(columns) or columns

    def _texts(self, columns: Sequence[int]) -> list[int]:
        return [column for column in columns if mostly(self._rows, column, is_text)]

    def _take_name(self, columns: list[int]) -> None:
        self._first_of(columns, "name")
        self.name = columns[:1]

    def _first_of(self, columns: Sequence[int], role: Role) -> int | None:
        """Returns the first column, and notes a doubt if there is another."""
        if len(columns) > 1:
            rivals = " and ".join(column_label(column, self.header) for column in columns[:2])
            self.doubts[role] = f"columns {rivals} could each be the {role}"
        return columns[0] if columns else None

"""A sign-up sheet on its way in, and the forms in which the organiser says how to read it."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import clean_line, printable, quoted
from maproom.saves.roster.delimited import SEPARATORS
from maproom.saves.roster.headings import ROWS_SEARCHED
from maproom.saves.roster.reading import NO_COLUMN, NO_HEADINGS, Answers, Line, read
from maproom.saves.roster.rows import filled_columns, letter
from maproom.saves.roster.sheet import Sheet, open_sheet
from maproom.tui.organiser.entrant_form import entrant_from, entrant_rows, side_options, values_of
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.dialogs.form import Form, Row, Values

ENCODINGS = {
    "": "Guess",
    "utf-8": "Unicode (utf-8)",
    "utf-16": "Unicode (utf-16)",
    "cp1252": "Western European (cp1252)",
    "cp1250": "Central European (cp1250)",
    "cp1251": "Cyrillic (cp1251)",
    "cp1253": "Greek (cp1253)",
    "cp1254": "Turkish (cp1254)",
    "cp1257": "Baltic (cp1257)",
    "cp1255": "Hebrew (cp1255)",
    "cp1256": "Arabic (cp1256)",
    "cp932": "Japanese (cp932)",
    "gb18030": "Chinese, simplified (gb18030)",
    "cp950": "Chinese, traditional (cp950)",
    "cp949": "Korean (cp949)",
    "mac-roman": "Mac, Western (mac-roman)",
    "cp850": "DOS, Western (cp850)",
}
_EXAMPLES_SHOWN = 3


class SheetImport:
    """The sheet, the answers so far, and what they read as. An answer that is refused changes nothing."""

    def __init__(self, scenario: Scenario, sheet: Sheet, path: Path | None = None, encoding: str = "") -> None:
        """A pasted sheet has no path."""
        self._scenario = scenario
        self._path = path
        self._encoding = encoding
        self.sheet = sheet
        self.answers = Answers()
        self.reading = read(sheet, scenario.sides_with_nations())
        self.on_change: Callable[[], None] = lambda: None

    def _answer(self, answers: Answers, sheet: Sheet | None = None) -> None:
        self.reading = read(sheet or self.sheet, self._scenario.sides_with_nations(), answers)
        self.sheet = sheet or self.sheet
        self.answers = answers
        self.on_change()

    def leave_out_or_put_back(self, line: Line) -> None:
        self._answer(replace(self.answers, left_out=self.answers.left_out ^ {line.number}))

    def form_for_doubt(self) -> Form:
        return self.file_form() if "worksheet" in self.reading.doubts else self.columns_form()

    def file_form(self) -> Form:
        """Asks for the worksheet of a workbook, or the encoding and the separator of text."""

        def submit(values: Values) -> None:
            sheet = self.sheet
            encoding = values.get("encoding", "")
            if self._path and encoding != self._encoding:
                sheet = open_sheet(self._path, encoding or None)
            answers = self.answers
            worksheet, separator = values.get("worksheet"), values.get("separator") or None
            if (worksheet, separator) != (self.reading.worksheet, answers.separator):
                answers = Answers(meanings=answers.meanings)  # the rest were about other rows and columns
            self._answer(replace(answers, worksheet=worksheet, separator=separator), sheet)
            self._encoding = encoding

        if self.sheet.worksheets:
            rows = [Row("worksheet", "Worksheet", {title: printable(title) for title in self.sheet.worksheets})]
        else:
            rows = [Row("separator", "Between cells", {"": "Guess"} | {name: name.title() for name in SEPARATORS})]
            if self._path:
                rows.insert(0, Row("encoding", "Encoding", ENCODINGS))
        values = {
            "worksheet": self.reading.worksheet or "",
            "separator": self.answers.separator or "",
            "encoding": self._encoding,
        }
        doubt = self.reading.doubts.get("worksheet")
        note = sentence(doubt) if doubt else "The preview shows the result, and f comes back here."
        return Form("How is the file read?", rows, submit, values=values, note=note, verb="preview")

    def columns_form(self) -> Form:
        def submit(values: Values) -> None:
            name = [values["name"], *middle_names, values["surname"]]
            chosen = [column for column in (*name, values["side"], values["club"]) if column not in (NO_COLUMN, "")]
            if len(set(chosen)) < len(chosen):
                raise MaproomError("a column can hold only one of these")
            answers = replace(self.answers, headings=int(values["headings"]), name=name)
            answers = replace(answers, side=values["side"], club=values["club"])
            self._answer(replace(answers, nation=values["nation"], army_list=values["list"]))

        columns = self.reading.columns
        first_name, *other_names = [letter(column) for column in columns.name] or [""]
        middle_names = other_names[:-1]
        values = {
            "headings": str(columns.header.number if columns.header else NO_HEADINGS),
            "name": first_name,
            "surname": other_names[-1] if other_names else NO_COLUMN,
            "side": NO_COLUMN if columns.side is None else letter(columns.side),
            "club": NO_COLUMN if columns.club is None else letter(columns.club),
            "nation": NO_COLUMN if columns.nation is None else letter(columns.nation),
            "list": NO_COLUMN if columns.army_list is None else letter(columns.army_list),
        }
        note = " ".join(map(sentence, self.reading.doubts.values())) or "Each column is shown with its first cells."
        return Form("Which column is which?", self._column_rows, submit, values=values, note=note, verb="preview")

    def _column_rows(self, values: Values) -> list[Row]:
        rows = self.reading.rows
        headings = {str(NO_HEADINGS): "None: the first row is a player"}
        for row in rows[:ROWS_SEARCHED]:
            headings[str(row.number)] = _one_line(f"Row {row.number}: {', '.join(row.filled)}")
        from_headings = [row for row in rows if row.number >= int(values["headings"])]
        columns = {}
        for column in filled_columns(rows):
            examples = [row.cell(column) for row in from_headings[:ROWS_SEARCHED] if row.cell(column)]
            columns[letter(column)] = _one_line(f"{letter(column)}: {', '.join(examples[:_EXAMPLES_SHOWN])}")
        optional = {NO_COLUMN: "None"} | columns
        return [
            Row("headings", "Headings", headings),
            Row("name", "Name", columns),
            Row("surname", "Surname", optional | {NO_COLUMN: "None, or with the name"}),
            Row("side", "Side", optional),
            Row("club", "Club", optional),
            Row("nation", "Nation", optional | {NO_COLUMN: "None, or with the side"}),
            Row("list", "List", optional),
        ]

    def meaning_form(self, line: Line) -> Form:
        """Asks what the word in a row's side column means."""

        def submit(values: Values) -> None:
            meaning = {line.side_cell: values["side"] or None}
            self._answer(replace(self.answers, meanings=self.answers.meanings | meaning))

        title = f"What does {quoted(line.side_cell)} mean?"
        note = "The answer counts for every row that says so."
        side_row = Row("side", "Side", side_options(self._scenario, "Either"))
        return Form(title, [side_row], submit, values={"side": line.entrant.side or ""}, note=note)

    def row_form(self, line: Line) -> Form:
        def submit(values: Values) -> None:
            name = clean_line(values["name"], "a name")
            if not name:
                raise MaproomError("type a name, or go back and leave the row out with x")
            entrant = entrant_from(values | {"name": name, "club": clean_line(values["club"], "a club's name")})
            corrections = self.answers.corrections | {line.number: entrant}
            self._answer(replace(self.answers, corrections=corrections, left_out=self.answers.left_out - {line.number}))

        values = values_of(line.entrant)
        rows = entrant_rows(self._scenario, line.entrant.nation)
        note = sentence(line.problem) if line.problem else "The file itself is not changed."
        return Form(f"Put row {line.number} right", rows, submit, values=values, note=note)


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))

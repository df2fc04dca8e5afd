"""Shows how a sign-up sheet has been read, for the organiser to put right before the players are added."""

from collections import Counter
from textwrap import wrap
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.engine.english import counted
from maproom.core.engine.user_text import folded, printable
from maproom.core.tournament import players
from maproom.core.tournament.armies import describe_army
from maproom.core.tournament.entrant import Entrant
from maproom.saves.roster.columns import column_label
from maproom.saves.roster.reading import Line
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.sheet_import import ENCODINGS, SheetImport
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Span, clipped
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.base import LIST_KEYS, MaproomScreen, bind
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import key_line
from maproom.tui.widgets.listing import Item, Listing
from maproom.tui.widgets.tab_bar import tab_bar

_HEADINGS = ("Row", "Name", "Side", "Club", "Army", "")
_ADVICE_LINES = 2


class SheetPreview(MaproomScreen):
    """A sheet is often imported again as it grows, so those who are already in are left out unless asked for."""

    BINDINGS: ClassVar[list[BindingType]] = bind(
        [
            *LIST_KEYS,
            ("tab", "next_marked"),
            ("enter", "add(False)"),
            ("a", "add(True)"),
            ("e", "edit"),
            ("s", "side"),
            ("x", "leave_out"),
            ("c", "columns"),
            ("f", "file"),
            ("escape,backspace,q", "close"),
        ]
    )

    def __init__(self, opened: OpenTournament, sheet_import: SheetImport) -> None:
        super().__init__()
        self._opened = opened
        self._import = sheet_import
        self._listing = Listing()
        self._newcomers: list[Entrant] = []
        self._canvas = Canvas(self._paint)
        self._canvas.styles.height = "1fr"
        self._fill_listing()
        self._point_at_marked(0)
        sheet_import.on_change = self._refresh_rows

    def compose(self) -> ComposeResult:
        yield self._canvas

    @property
    def _line(self) -> Line | None:
        """The one under the cursor."""
        lines = self._import.reading.lines
        return lines[self._listing.at] if lines else None

    # Keys

    def action_step(self, by: int) -> None:
        self._listing.step(by)
        self._canvas.repaint()

    def action_next_marked(self) -> None:
        self._point_at_marked(self._listing.at + 1)
        self._canvas.repaint()

    async def action_add(self, with_namesakes: bool) -> None:
        reading = self._import.reading
        if reading.doubts:
            await self._opened.show(self._import.form_for_doubt())
            return
        chosen = reading.entrants if with_namesakes else self._newcomers
        if reading.problems and not chosen:
            return
        await self.action_close()
        await self._opened.action_for(lambda tournament: players.enrol(tournament, chosen))()

    async def action_edit(self) -> None:
        if self._line:
            await self._opened.show(self._import.row_form(self._line))

    async def action_side(self) -> None:
        if self._line and self._line.side_cell:
            await self._opened.show(self._import.meaning_form(self._line))
        else:
            await self.action_edit()

    def action_leave_out(self) -> None:
        if self._line:
            self._import.leave_out_or_put_back(self._line)

    async def action_columns(self) -> None:
        await self._opened.show(self._import.columns_form())

    async def action_file(self) -> None:
        await self._opened.show(self._import.file_form())

    # Rows

    def _refresh_rows(self) -> None:
        self._fill_listing()
        self._canvas.repaint()

    def _point_at_marked(self, start: int) -> None:
        """Moves the cursor to the first marked row from that place on, going round."""
        lines = self._import.reading.lines
        for line in lines[start:] + lines[:start]:
            if line.problem and not line.is_left_out:
                self._listing.point_at(line.number)
                return

    def _fill_listing(self) -> None:
        tournament = self._opened.tournament
        unmatched_names = Counter(folded(player.name) for player in tournament.book.players)
        self._newcomers = []
        items = []
        for line in self._import.reading.lines:
            entrant = line.entrant
            side = tournament.side_name(entrant.side)
            if line.is_left_out:
                status, style = "left out", palette.QUIET
            elif line.problem:
                status, style = "! check", palette.TONES["warning"]
            elif unmatched_names[folded(entrant.name)] > 0:
                unmatched_names[folded(entrant.name)] -= 1
                status, style = "already in", palette.QUIET
            else:
                self._newcomers.append(entrant)
                status, style = "", palette.TEXT
            if line.problem and not entrant.side:
                side = " ".join(line.side_cell.split()) or side
            cells = (
                printable(text) for text in (entrant.name, side, entrant.club or "", describe_army(entrant), status)
            )
            items.append(Item((line.number, *cells), line.number, style))
        self._listing.fill(_HEADINGS, items)

    # Drawing

    def _paint(self, width: int, height: int) -> CellGrid:
        reading = self._import.reading
        title = f"Preview: {counted(len(reading.entrants), 'player')}"
        if reading.problems:
            title += f", and {counted(len(reading.problems), 'row')} to check"
        summary = [[(clipped(f" {text}", width), style)] for text, style in self._summary()]
        advice, advice_style = self._advice()
        foot = [[(f" {text}", advice_style)] for text in wrap(advice, max(width - 2, 1))[:_ADVICE_LINES]]
        foot += [[]] * (_ADVICE_LINES - len(foot))
        foot.append(list(key_line(self._keys(), width)))
        room = max(height - len(summary) - len(foot) - 2, 1)  # less the title and a blank line
        rows = self._listing.lines(width, room)
        rows += [[]] * (room - len(rows))
        grid = CellGrid.of([[], *summary, [], *rows, *foot], width, height)
        grid.paste(0, 0, tab_bar(title, (), "", width))
        return grid

    def _summary(self) -> list[Span]:
        """Says what has been taken from where."""
        reading = self._import.reading
        columns = reading.columns
        name = " + ".join(column_label(column, None) for column in columns.name) or "none"
        parts = [f"Headings: row {columns.header.number}" if columns.header else "No headings", f"Name: {name}"]
        parts.append(f"Side: {'none' if columns.side is None else column_label(columns.side, None)}")
        parts.append(f"Club: {'none' if columns.club is None else column_label(columns.club, None)}")
        for label, column in (("Nation", columns.nation), ("List", columns.army_list)):
            if column is not None:
                parts.append(f"{label}: {column_label(column, None)}")
        if reading.worksheet:
            parts.append(f"Worksheet: {printable(reading.worksheet)}")
        lines: list[Span] = [("  ".join(parts), palette.QUIET)]
        guess = self._import.sheet.guessed_encoding
        if guess:
            encoding = ENCODINGS.get(guess, guess)
            lines.append((f"Encoding guessed: {encoding}. If names look wrong, press f.", palette.TONES["warning"]))
        return lines

    def _advice(self) -> Span:
        reading = self._import.reading
        line = self._line
        if reading.doubts:
            return f"{sentence(next(iter(reading.doubts.values())))} Press Enter to say.", palette.TONES["warning"]
        if line is None:
            return "No players were found. Press c to say which column has their names.", palette.TONES["warning"]
        if line.problem and not line.is_left_out:
            return sentence(line.problem), palette.TONES["warning"]
        if reading.problems:
            return "Rows marked ! are not added until they are put right. Tab goes to the next.", palette.TEXT
        if len(self._newcomers) < len(reading.entrants):
            return f"Press a to add all {len(reading.entrants)}, with those already in as namesakes.", palette.TEXT
        return "", palette.TEXT

    def _keys(self) -> list[tuple[str, str]]:
        enter = "answer" if self._import.reading.doubts else f"add {counted(len(self._newcomers), 'player')}"
        leave_out = "keep" if self._line and self._line.is_left_out else "omit"
        keys = [("enter", enter), ("e", "edit"), ("s", "side"), ("x", leave_out), ("c", "columns"), ("f", "file")]
        return [*keys, ("esc", "back")]

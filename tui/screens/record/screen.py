"""The player's record: for each game, their standing, the chart of their error, and the games that they finished."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.worker import get_current_worker

from maproom.core.analysis.record import Record, RecordRow, Standing
from maproom.core.analysis.recorded_game import RecordedGame
from maproom.core.analysis.review import Review
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable
from maproom.saves.storage.stored_file import UnopenableFile
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line
from maproom.tui.render.typeset import wrap
from maproom.tui.screens import navigation
from maproom.tui.screens.base import LIST_KEYS, MaproomScreen, bind
from maproom.tui.screens.dialogs.menus import error_dialog
from maproom.tui.screens.dialogs.recovery import record_dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.screens.record.error_chart import error_chart
from maproom.tui.session import record_text
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.listing import Item, Listing
from maproom.tui.widgets.tab_bar import tab_bar

_HEADINGS = ("Date", "Played", "Result", "Luck", "Error", "Rating")
_NARROW_HEADINGS = ("Date", "Result", "Rating")  # the text under the list has the rest
_NARROWEST_FOR_ALL_COLUMNS = 64
_HEADING_WIDTH = 10
_FACTS_WIDTH = 48
_NARROWEST_CHART = 30
_TOP_ROWS = range(6, 13)  # the fewest and most for the facts and the chart
_DETAIL_ROWS = 3
_NARROW_DETAIL_ROWS = 5
_HOW_TO_BE_RATED = (
    "For a rating, finish a new game against the computer with no hint, estimate or tutor's warning. "
    "The last column says why each game below is unrated."
)


def record_screen(navigator: Navigator) -> MaproomScreen:
    """The record or, if its file won't open, the ways to mend that."""
    try:
        return RecordScreen(navigator.user.library.record_keeper().file.current())
    except UnopenableFile as error:
        return record_dialog(navigator, error, partial(navigator.go, navigation.ShowRecord()))


class RecordScreen(MaproomScreen):
    """It opens on the stored games. Saves that have yet to be entered or judged join them from a thread."""

    BINDINGS: ClassVar[list[BindingType]] = bind(
        [
            *LIST_KEYS,
            ("enter,v", "review"),
            ("tab,right", "turn(1)"),
            ("shift+tab,left", "turn(-1)"),
            ("escape,backspace,q", "close"),
        ]
    )

    def __init__(self, games: Sequence[RecordedGame]) -> None:
        super().__init__()
        self._listing = Listing()
        self._game_id: str | None = None
        """The game whose tab the player has opened; until they do, the one that they finished last is open."""
        self._is_working = True
        self._is_narrow = False
        self._take(games)

    def compose(self) -> ComposeResult:
        yield Canvas(self._paint)
        yield KeyLine([("enter", "review"), ("↑↓", "pick"), ("←→", "other games"), ("esc", "back")])

    def on_mount(self) -> None:
        self.run_worker(self._bring_up_to_date, thread=True)

    def action_step(self, by: int) -> None:
        self._listing.step(by)
        self._repaint()

    def action_turn(self, by: int) -> None:
        game_ids = list(self._record.standings)
        if len(game_ids) > 1:
            self._game_id = game_ids[(game_ids.index(self._open_game) + by) % len(game_ids)]
            self._listing = Listing()
            self._fill_listing()
            self._repaint()

    async def action_review(self) -> None:
        row = self._picked
        if row is None:
            return
        match = self.user.library.record_keeper().match_of(row.game.id)
        if match is None:
            error = MaproomError("this game's save has been deleted or won't open, so it can't be reviewed")
            await self.navigator.show(error_dialog(error))
        else:
            await self.navigator.go(navigation.ReviewGame(Review.of_save(match)))

    def _bring_up_to_date(self) -> None:
        """Runs in a thread."""
        worker = get_current_worker()
        keeper = self.user.library.record_keeper()
        with suppress(MaproomError):  # what is shown stays true, and the next opening names the fault
            self.call_later(self._show, keeper.catch_up(lambda: worker.is_cancelled))
            for games in keeper.judge_saves(lambda: worker.is_cancelled):
                self.call_later(self._show, games)
        self.call_later(self._finish_work)

    def _show(self, games: Sequence[RecordedGame]) -> None:
        self._take(games)
        self._repaint()

    def _finish_work(self) -> None:
        self._is_working = False
        self._repaint()

    def _take(self, games: Sequence[RecordedGame]) -> None:
        self._record = Record(games)
        self._fill_listing()

    @property
    def _open_game(self) -> str:
        if self._game_id in self._record.standings:
            return self._game_id
        return self._record.rows[-1].game.game if self._record.rows else ""

    @property
    def _standing(self) -> Standing:
        return self._record.standing(self._open_game)

    @property
    def _picked(self) -> RecordRow | None:
        return self._standing.rows[-1 - self._listing.at] if self._listing.items else None

    def _fill_listing(self) -> None:
        """A cursor at the top stays there, as later games are found. Elsewhere it stays with its game."""
        was_at_top = self._listing.at == 0
        headings = _NARROW_HEADINGS if self._is_narrow else _HEADINGS
        self._listing.fill(headings, [_item(row, headings) for row in reversed(self._standing.rows)])
        if was_at_top:
            self._listing.at = 0

    def _repaint(self) -> None:
        for canvas in self.query(Canvas):
            canvas.repaint()

    def _paint(self, width: int, height: int) -> CellGrid:
        is_narrow = width < _NARROWEST_FOR_ALL_COLUMNS
        if is_narrow != self._is_narrow:
            self._is_narrow = is_narrow
            self._fill_listing()
        grid = CellGrid(width, height)
        names = [printable(standing.name) for standing in self._record.standings.values()]
        status = [("Reading saves… ", palette.QUIET.on(palette.BAR))] if self._is_working else []
        row = self._picked
        open_tab = printable(self._standing.name) if row else ""
        grid.paste(0, 0, tab_bar("Record", names, open_tab, width, status))
        if row is None:
            if not self._is_working:
                grid.paste(0, 2, CellGrid.of(_paragraph(record_text.NO_GAMES, width), width, _DETAIL_ROWS))
            return grid

        top_rows = min(max(height // 4 + 1, _TOP_ROWS[0]), _TOP_ROWS[-1])
        list_top = top_rows + 3
        detail_rows = _NARROW_DETAIL_ROWS if is_narrow else _DETAIL_ROWS
        list_rows = max(height - list_top - detail_rows, 1)
        grid.paste(0, 2, self._standing_grid(width, top_rows))
        grid.paste(0, list_top, CellGrid.of(self._listing.lines(width, list_rows), width, list_rows))
        detail = _paragraph(record_text.game_sentence(row), width)
        grid.paste(0, list_top + list_rows + 1, CellGrid.of(detail, width, detail_rows - 1))
        return grid

    def _standing_grid(self, width: int, height: int) -> CellGrid:
        standing = self._standing
        lines: list[Line] = []
        for heading, fact in record_text.standing_facts(standing).items():
            style = palette.TEXT if lines else palette.TONES["strong"]
            for number, text in enumerate(wrap(fact, max(width - _HEADING_WIDTH - 1, 1))):
                label = "" if number else heading
                lines.append([(f" {label:{_HEADING_WIDTH}}", palette.QUIET), (text, style)])
        if not standing.rated:
            lines += [[], *_paragraph(_HOW_TO_BE_RATED, width)]
        grid = CellGrid.of(lines, width, height)
        room = width - _FACTS_WIDTH
        if standing.errors and room >= _NARROWEST_CHART:
            chart = error_chart(standing.errors, room - 1, height, is_ascii=self.user.display_options.ascii)
            grid.paste(_FACTS_WIDTH, 0, CellGrid.of(chart, room, height))
        return grid


def _item(row: RecordRow, headings: Sequence[str]) -> Item:
    game = row.game
    skill = game.skill
    notes = [f"{row.rating.points:,.0f} ({row.change:+})"] if row.rating else []
    cells = (
        record_text.day_of(game.ended),
        record_text.pairing(game),
        record_text.outcome(game),
        f"{skill.luck:+4.0%}" if skill else "",
        f"{skill.error:5.0%}" if skill else "",
        ", ".join(notes + record_text.mark_words(row)),
    )
    shown = [cell for heading, cell in zip(_HEADINGS, cells, strict=True) if heading in headings]
    return Item(shown, key=hash(game.id), style=palette.TEXT if row.rating else palette.QUIET)


def _paragraph(text: str, width: int) -> list[Line]:
    return [[(f" {line}", palette.QUIET)] for line in wrap(text, max(width - 2, 1))]

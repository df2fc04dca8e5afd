"""The console: turns keys into things to do, and keeps up with the event's file."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.engine.user_text import printable
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser import controls, games, keys, roster, scoring, seating, status, tabs
from maproom.tui.organiser.layout import Layout
from maproom.tui.organiser.map import open_map
from maproom.tui.organiser.open_tournament import OpenTournament, now
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.base import MaproomScreen, bind_keys
from maproom.tui.screens.dialogs.reader import Reader
from maproom.tui.screens.game import help_pages
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.listing import Listing, has_words

_FIND_LIMIT = 40


class Console(MaproomScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind_keys(keys.CONSOLE_KEYS)

    def __init__(self, opened: OpenTournament) -> None:
        super().__init__()
        self.opened = opened
        self._layout = Layout(opened.tournament, opened.user.look)
        self._tabs = tabs.tabs_of(opened.tournament)
        self._listings = {tab: Listing(tabs.finds_table if tab == "Tables" else has_words) for tab in self._tabs}
        self._filled: dict[str, Tournament] = {}
        self._tab = "Tables" if opened.tournament.book.players else "Players"
        self._finding: str | None = None
        self._by_number = False
        self._drawn = self._moment()
        self._canvas = Canvas(self._paint)
        opened.redraw = self._canvas.repaint

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.follow(self._outdated, self._catch_up)

    def on_screen_resume(self) -> None:
        self._canvas.repaint()

    def _outdated(self) -> bool:
        return self.opened.file.may_have_changed() or self._drawn != self._moment()

    def _moment(self) -> tuple[int, str]:
        return len(self.opened.tournament.book.audit), status.clock(self.opened.tournament, now())

    async def _catch_up(self) -> None:
        self.opened.follow()
        self._drawn = self._moment()
        self._canvas.repaint()

    @property
    def listing(self) -> Listing:
        listing, tournament = self._listings[self._tab], self.opened.tournament
        if self._filled.get(self._tab) is not tournament:
            self._filled[self._tab] = tournament
            listing.fill(*self._tabs[self._tab](tournament))
        if self.opened.points_at is not None:
            listing.point_at(self.opened.points_at)
            self.opened.points_at = None
        return listing

    def _paint(self, width: int, height: int) -> CellGrid:
        opened, listing = self.opened, self.listing
        shown = keys.keys_for(
            opened.tournament, self._tab, picked=bool(listing.picked), finding=self._finding is not None
        )
        return self._layout.draw(
            opened.tournament, self._tab, listing, opened.notice, self._finding, shown, (width, height)
        )

    def _show(self, tab: str | None = None, finding: str | None = None) -> None:
        self.opened.notice = None
        if self._finding != finding or tab not in (None, self._tab):
            self.listing.find("")
            self._tab, self._finding = tab or self._tab, finding
            self.listing.find(finding or "")
        self._canvas.repaint()

    async def _run(self, action: Callable[[OpenTournament], Awaitable[None]], tab: str | None = None) -> None:
        self._show(tab)
        self.opened.follow()
        await self.opened.guarded(partial(action, self.opened))()
        self._canvas.repaint()

    async def _run_on_row(self, **deeds: Callable[[OpenTournament, int], Awaitable[None]]) -> None:
        """Each deed is named for its tab."""
        action, item = deeds.get(self._tab), self.listing.picked
        if action and item:
            await self._run(lambda opened: action(opened, item.key))
        elif item or self._finding is None:
            self._show()

    # Moving about

    @property
    def takes_text(self) -> bool:
        """After a number, a letter acts on its table."""
        return self._finding is not None and not self._by_number

    def take_text(self, text: str) -> None:
        self._show(finding=f"{self._finding}{printable(text)}"[:_FIND_LIMIT])

    async def take_paste(self, text: str) -> None:
        if self.takes_text:
            self.take_text(" ".join(text[:_FIND_LIMIT].split()))
        else:
            await self._run(partial(roster.preview_pasted, text=text), "Players")

    def action_find(self, text: str) -> None:
        so_far = self._finding if self._by_number and text else None
        self._by_number = bool(text)
        self._show("Tables" if text else None, f"{so_far or ''}{text}"[:_FIND_LIMIT])

    def action_rub_out(self) -> None:
        self._show(finding=self._finding[:-1] if self._finding else None)

    def action_stop_finding(self) -> None:
        self._show()

    def action_step(self, by: int) -> None:
        self.listing.step(by)
        self._show(finding=self._finding)

    def action_turn(self, by: int) -> None:
        names = list(self._tabs)
        self._show(names[(names.index(self._tab) + by) % len(names)])

    # Doing

    async def action_next(self) -> None:
        tournament = self.opened.tournament
        if tournament.stage == "over":
            self._show("Standings")
        else:
            playing = scoring.close_round if tournament.in_rounds else games.start_game
            await self._run(
                {"map": open_map, "pairing": seating.share_out, "playing": playing}[tournament.stage], "Tables"
            )

    async def action_open(self) -> None:
        await self._run_on_row(Tables=scoring.ask_result, Players=roster.edit)

    async def action_more(self) -> None:
        await self._run_on_row(Tables=seating.table_menu, Players=roster.player_menu)

    async def action_briefing(self) -> None:
        await self._run_on_row(Tables=games.show_briefing)

    async def action_drop(self) -> None:
        await self._run_on_row(Players=roster.drop)

    async def action_add(self) -> None:
        await self._run(roster.add, "Players")

    async def action_import(self) -> None:
        await self._run(roster.import_sheet, "Players")

    async def action_seating(self) -> None:
        await self._run(seating.seating_menu, "Tables")

    async def action_orders(self) -> None:
        await self._run(controls.orders_menu)

    async def action_map(self) -> None:
        await self._run(open_map)

    async def action_clock(self) -> None:
        await self._run(controls.clock_menu)

    async def action_print(self) -> None:
        await self._run(controls.print_sheets)

    async def action_menu(self) -> None:
        await self._run(controls.main_menu)

    async def action_help(self) -> None:
        tournament = self.opened.tournament
        guide = partial(Typesetter(tournament.scenario).blocks, keys.guide(tournament))
        await self.navigator.show(
            Reader("Help", {"Guide": guide, "Keys": partial(help_pages.key_list, keys.CONSOLE_KEYS)})
        )

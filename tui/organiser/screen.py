"""The organiser's console: turns keys into dialogs and changes, and keeps up with the tournament's file."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.engine.user_text import printable
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser import (
    briefing,
    clock,
    closing,
    keys,
    menu,
    open_play,
    orders,
    overrule,
    pasted_text,
    player_history,
    results,
    roster,
    seating,
    sign_up,
    tabs,
)
from maproom.tui.organiser.layout import ConsoleLayout, ConsoleState, draw_fault
from maproom.tui.organiser.map import open_map
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.site import SiteSwitch
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.base import MaproomScreen, bind_keys
from maproom.tui.screens.dialogs.reader import Reader
from maproom.tui.screens.game import help_pages
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.listing import Listing, has_words

Command = Callable[[OpenTournament], Awaitable[None]]
RowCommand = Callable[[OpenTournament, int], Awaitable[None]]
"""Is given the id of the table or player under the cursor."""

_SEARCH_LIMIT = 40


class Console(MaproomScreen):
    """A list on each tab, with a search that narrows it. `keys.CONSOLE_KEYS` says what each action is for."""

    BINDINGS: ClassVar[list[BindingType]] = bind_keys(keys.CONSOLE_KEYS)

    def __init__(self, opened: OpenTournament) -> None:
        super().__init__()
        self._opened = opened
        self._console_layout = ConsoleLayout(opened.tournament, opened.user.display_options)
        self._tab_names = tabs.names_for(opened.tournament)
        self._tab = tabs.TABLES if opened.tournament.book.players else tabs.PLAYERS
        self._listings = {
            tab: Listing(tabs.is_table_found if tab == tabs.TABLES else has_words) for tab in self._tab_names
        }
        self._listed_tournaments: dict[str, Tournament] = {}
        """The tournament that each tab's listing was last filled from."""
        self._search: str | None = None
        """What has been typed to find a row; None if nothing is being looked for."""
        self._is_search_by_number = False
        self._drawn_log_length = len(opened.tournament.book.audit)
        self._drawn_clock = clock.reading(opened.tournament)
        self._site = SiteSwitch(opened)
        self._canvas = Canvas(self._paint)
        opened.redraw = self._canvas.repaint

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.follow(self._is_outdated, self._catch_up)

    def on_unmount(self) -> None:
        self._site.stop()

    def on_screen_resume(self) -> None:
        self._canvas.repaint()

    # Drawing

    def _is_outdated(self) -> bool:
        tournament = self._opened.tournament
        return (
            self._opened.may_have_changed()
            or self._drawn_log_length != len(tournament.book.audit)
            or self._drawn_clock != clock.reading(tournament)
        )

    async def _catch_up(self) -> None:
        self._opened.reload()
        self._drawn_log_length = len(self._opened.tournament.book.audit)
        self._drawn_clock = clock.reading(self._opened.tournament)
        self._canvas.repaint()

    def _current_listing(self) -> Listing:
        """Returns the listing of the tab that is showing, once its rows and its cursor are up to date."""
        listing = self._listings[self._tab]
        tournament = self._opened.tournament
        if self._listed_tournaments.get(self._tab) is not tournament:
            self._listed_tournaments[self._tab] = tournament
            rows = tabs.rows_for_tab(tournament, self._tab)
            listing.fill(rows.headings, rows.items)
        if self._opened.cursor_target is not None:
            listing.point_at(self._opened.cursor_target)
            self._opened.cursor_target = None
        return listing

    def _paint(self, width: int, height: int) -> CellGrid:
        tournament = self._opened.tournament
        listing = self._current_listing()
        has_rows = listing.picked is not None
        if self._search is None:
            key_labels = keys.keys_for_tab(tournament, self._tab, has_rows=has_rows)
        else:
            key_labels = keys.keys_while_finding(self._tab, has_rows=has_rows)
        state = ConsoleState(tournament, self._tab, listing, self._opened.notice, self._search, key_labels)
        grid = self._console_layout.draw(state, width, height)
        draw_fault(grid, self._opened.fault)
        return grid

    def _show(self, tab: str | None = None, search: str | None = None) -> None:
        """Clears the notice and redraws. By default it stays on this tab, and ends any search."""
        self._opened.notice = None
        tab = tab or self._tab
        if search != self._search or tab != self._tab:
            self._current_listing().find("")
            self._tab = tab
            self._search = search
            self._current_listing().find(search or "")
        self._canvas.repaint()

    # Moving about

    @property
    def takes_text(self) -> bool:
        """A search by number takes no text, so that a letter after the number acts on its table."""
        return self._search is not None and not self._is_search_by_number

    def take_text(self, text: str) -> None:
        search = f"{self._search}{printable(text)}"
        self._show(search=search[:_SEARCH_LIMIT])

    async def take_paste(self, text: str) -> None:
        if self.takes_text:
            words = text[:_SEARCH_LIMIT].split()
            self.take_text(" ".join(words))
        else:
            await self._run_command(partial(sign_up.preview_pasted, text=text), tabs.PLAYERS)

    def is_paste(self, burst: str, top_screen: MaproomScreen) -> bool:
        return pasted_text.is_pasted(burst, in_field=top_screen.takes_text)

    def action_find_words(self) -> None:
        self._is_search_by_number = False
        self._show(search="")

    def action_find_number(self, digit: str) -> None:
        number = digit
        if self._is_search_by_number and self._search:
            number = self._search + digit
        self._is_search_by_number = True
        self._show(tabs.TABLES, number[:_SEARCH_LIMIT])

    def action_delete_character(self) -> None:
        self._show(search=self._search[:-1] if self._search else None)

    def action_stop_finding(self) -> None:
        self._show()

    def action_step(self, by: int) -> None:
        self._current_listing().step(by)
        self._show(search=self._search)

    def action_change_tab(self, by: int) -> None:
        place = self._tab_names.index(self._tab)
        self._show(self._tab_names[(place + by) % len(self._tab_names)])

    # Commands

    async def _run_command(self, command: Command, tab: str | None = None) -> None:
        """Goes to the tab, and runs the command on the latest tournament. A refusal becomes the notice."""
        self._show(tab)
        self._opened.reload()
        action = self._opened.showing_errors(partial(command, self._opened))
        await action()
        self._canvas.repaint()

    async def _run_on_row(self, *, on_table: RowCommand | None = None, on_player: RowCommand | None = None) -> None:
        """Runs the command that suits the row under the cursor. If neither does, it only ends the search."""
        item = self._current_listing().picked
        if item is None:
            if self._search is None:
                self._show()
        elif on_table and self._tab == tabs.TABLES:
            await self._run_command(lambda opened: on_table(opened, item.key))
        elif on_player and self._tab in (tabs.PLAYERS, tabs.STANDINGS):
            await self._run_command(lambda opened: on_player(opened, item.key))
        else:
            self._show()

    async def action_next(self) -> None:
        tournament = self._opened.tournament
        if tournament.stage == "over":
            self._show(tabs.STANDINGS)
        elif tournament.stage == "map":
            await self._run_command(open_map, tabs.TABLES)
        elif tournament.stage == "pairing":
            await self._run_command(seating.pair_round, tabs.TABLES)
        elif tournament.in_rounds:
            await self._run_command(closing.close_round, tabs.TABLES)
        else:
            await self._run_command(open_play.start_game, tabs.TABLES)

    async def action_open(self) -> None:
        await self._run_on_row(on_table=results.enter_result, on_player=player_history.show_history)

    async def action_more(self) -> None:
        await self._run_on_row(on_table=seating.show_table_menu, on_player=roster.show_player_menu)

    async def action_briefing(self) -> None:
        await self._run_on_row(on_table=briefing.show_briefing)

    async def action_drop(self) -> None:
        await self._run_on_row(on_player=roster.drop_or_bring_back)

    async def action_add(self) -> None:
        await self._run_command(roster.add_players, tabs.PLAYERS)

    async def action_import(self) -> None:
        await self._run_command(sign_up.import_sheet, tabs.PLAYERS)

    async def action_seating(self) -> None:
        await self._run_command(seating.show_seating_menu, tabs.TABLES)

    async def action_orders(self) -> None:
        await self._run_command(orders.show_orders_menu)

    async def action_map(self) -> None:
        await self._run_command(open_map)

    async def action_overrule(self) -> None:
        await self._run_command(overrule.show_overrule_menu)

    async def action_clock(self) -> None:
        await self._run_command(clock.show_clock_menu)

    async def action_print(self) -> None:
        await self._run_command(_write_sheets)

    async def action_site(self) -> None:
        await self._run_command(lambda _: self._site.show_menu())

    async def action_menu(self) -> None:
        await self._run_command(menu.show_main_menu)

    async def action_help(self) -> None:
        tournament = self._opened.tournament
        guide = partial(Typesetter(tournament.scenario).blocks, keys.guide(tournament))
        key_list = partial(help_pages.key_list, keys.CONSOLE_KEYS)
        await self.navigator.show(Reader("Help", {"Guide": guide, "Keys": key_list}))


async def _write_sheets(opened: OpenTournament) -> None:
    from maproom.saves import printouts  # only here, to keep start-up quick

    printed = printouts.print_event(opened.file)
    if opened.user.login:
        opened.show_notice("The sheets are beside the event on the server: its owner can print them.")
    else:
        # The path comes last, since it takes two of the notice's three lines.
        secrets = "Secret sheets are in a second folder, ending in -private."
        opened.show_notice(f"{secrets} To print, open {printed.public[0]} in a browser.")

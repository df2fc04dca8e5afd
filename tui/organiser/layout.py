"""Draws the console: a tab's rows, with the battles and, where there is room, the map beside them."""

from functools import cached_property
from typing import NamedTuple

from maproom.core.display.scene import Block, Heading, Note
from maproom.core.engine.english import counted
from maproom.core.tournament import listings
from maproom.core.tournament.book import Table
from maproom.core.tournament.tournament import Tournament
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.organiser import clock, status, tabs
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, Span, clipped, justified
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.typeset import Typesetter, wrap
from maproom.tui.screens.game.panels import bars
from maproom.tui.widgets.key_line import Keys, key_line
from maproom.tui.widgets.listing import Item, Listing
from maproom.tui.widgets.tab_bar import tab_bar

_BODY_TOP = 2  # below the header and the tabs
_ROWS_AROUND_BODY = 5  # those two, and a notice, the status line and the keys
_MOST_NOTICE_LINES = 3
_LOG_ENTRY_LINES = 4

_GAP = 2
_SIDEBAR_WIDTH = 23
_WIDEST_PANEL = 26

# The map is shown only where it can be read, with the list beside it and the battles below.
_LEAST_MAP_WIDTH = 55
_LEAST_MAP_HEIGHT = 21
_LEAST_LIST_WIDTH = 62
_LEAST_ROWS_BELOW_MAP = 6

_EMPTY_TAB_TEXT = {
    tabs.TABLES: "There are no games yet. The line below always says what comes next, and n does it.",
    tabs.PLAYERS: "There are no players yet. Press a to type one in, i to import a sign-up sheet, or paste a list.",
    tabs.STANDINGS: "There are no players yet.",
}


class ConsoleState(NamedTuple):
    """All that one frame of the console shows."""

    tournament: Tournament
    tab: str
    listing: Listing
    notice: Span | None
    search: str | None
    """What has been typed to find a row; None if nothing is being looked for."""
    keys: Keys

    @property
    def picked_table(self) -> Table | None:
        if self.tab == tabs.TABLES and self.listing.picked:
            return self.tournament.table(self.listing.picked.key)
        return None


class _Panels:
    """The panels that are slow to work out, kept from one key to the next while the tournament is unchanged."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def battles(self) -> list[Block]:
        return status.battles(self.tournament)

    @cached_property
    def honours(self) -> list[Block]:
        return listings.honours(self.tournament)


class ConsoleLayout:
    """Draws the frames of one tournament's console."""

    def __init__(self, tournament: Tournament, display_options: DisplayOptions) -> None:
        self._typesetter = Typesetter(tournament.scenario)
        self._viewport = viewport_for(tournament.presenter.map, tournament.scenario, display_options)
        self._panels = _Panels(tournament)

    def draw(self, state: ConsoleState, width: int, height: int) -> CellGrid:
        tournament = state.tournament
        if self._panels.tournament is not tournament:
            self._panels = _Panels(tournament)
        grid = CellGrid(width, height)
        grid.paste(0, 0, draw_header(tournament, width))
        grid.paste(0, 1, tab_bar("", tabs.names_for(tournament), state.tab, width, _summary(tournament)))

        body_height = max(height - _ROWS_AROUND_BODY, 1)
        list_width = self._draw_sidebar(grid, state, body_height)
        self._draw_list(grid, state, list_width, body_height)

        status_row = height - 2
        message = _message_lines(state, width)
        grid.paste(0, status_row - len(message), CellGrid.of(message, width, len(message)))
        grid.write(0, status_row, _status_line(tournament, width))
        grid.write(0, height - 1, key_line(state.keys, width))
        return grid

    # Beside the list

    def _draw_sidebar(self, grid: CellGrid, state: ConsoleState, height: int) -> int:
        """Draws whatever stands to the right of the list, and returns the width that is left for the list."""
        has_room_for_map = (
            grid.width > _LEAST_LIST_WIDTH + _LEAST_MAP_WIDTH and height >= _LEAST_MAP_HEIGHT + _LEAST_ROWS_BELOW_MAP
        )
        if has_room_for_map and state.tab != tabs.LOG:
            map_grid = self._draw_map(state, grid.width, height)
            left = grid.width - map_grid.width
            grid.paste(left, _BODY_TOP, map_grid)
            self._draw_panels(grid, state, left, _BODY_TOP + map_grid.height, height - map_grid.height)
        elif state.tab == tabs.TABLES:
            left = grid.width - _SIDEBAR_WIDTH
            self._draw_panels(grid, state, left, _BODY_TOP, height)
        else:
            return grid.width
        return left - _GAP

    def _draw_map(self, state: ConsoleState, screen_width: int, body_height: int) -> CellGrid:
        """It takes up to four fifths of the width that the list can spare, and two thirds of the height."""
        width = max(_LEAST_MAP_WIDTH, (screen_width - _LEAST_LIST_WIDTH) * 4 // 5)
        height = max(_LEAST_MAP_HEIGHT, body_height * 2 // 3)
        table = state.picked_table
        highlights = Highlights(cursor=table.fixture.area if table else None)
        return self._viewport.draw(state.tournament.scene, highlights, width, height)

    def _draw_panels(self, grid: CellGrid, state: ConsoleState, left: int, top: int, height: int) -> None:
        """Draws the battles, and the table under the cursor: side by side, if both fit."""
        room = grid.width - left
        panel_width = min(room - 1, _WIDEST_PANEL)
        lines = self._typesetter.blocks(self._panels.battles, panel_width)
        table = state.picked_table
        if table:
            table_lines = self._typesetter.blocks(_table_panel(state.tournament, table), panel_width)
            if room > 2 * panel_width:
                grid.paste(left + panel_width + _GAP, top, CellGrid.of(table_lines, panel_width, height))
            else:
                lines += [[], *table_lines]
        grid.paste(left, top, CellGrid.of(lines, panel_width, height))

    # The list

    def _draw_list(self, grid: CellGrid, state: ConsoleState, width: int, height: int) -> None:
        footer = self._footer_lines(state, width - 1)
        list_height = height - len(footer)
        lines = state.listing.lines(width, list_height)
        if not state.listing.items:
            lines = _empty_list_lines(state, width)
        grid.paste(0, _BODY_TOP, CellGrid.of(lines, width, height))
        grid.paste(1, _BODY_TOP + list_height, CellGrid.of(footer, width - 1, len(footer)))

    def _footer_lines(self, state: ConsoleState, width: int) -> list[Line]:
        tournament = state.tournament
        if state.tab == tabs.LOG and state.listing.picked:
            return self._log_entry_lines(state.listing.picked, width)
        blocks: list[Block] = []
        if state.tab == tabs.STANDINGS:
            blocks = self._panels.honours
        elif state.tab == tabs.PLAYERS and tournament.book.players:
            blocks = [Note(_players_on_each_side(tournament), "quiet")]
        elif state.tab == tabs.TABLES and tournament.open_round and tournament.open_round.byes:
            names = ", ".join(tournament.names[player] for player in tournament.open_round.byes)
            blocks = [Note(f"Bye: {names}", "quiet")]
        return self._typesetter.blocks(blocks, width)

    def _log_entry_lines(self, item: Item, width: int) -> list[Line]:
        """Always as many lines, so that the list doesn't change its height as the cursor moves."""
        _time, text = item.cells
        lines = self._typesetter.blocks([Heading(""), Note(str(text))], width)[:_LOG_ENTRY_LINES]
        while len(lines) < _LOG_ENTRY_LINES:
            lines.append([])
        return lines


def draw_fault(grid: CellGrid, fault: str | None) -> None:
    """If the event's file won't open, says so over the grid's first row."""
    if fault:
        warning = clipped(f" Out of date. The event's file won't open: {fault}", grid.width)
        grid.write(0, 0, justified([(warning, palette.ALARM)], [], grid.width, palette.ALARM))


def draw_header(tournament: Tournament, width: int) -> CellGrid:
    """Draws the top line of each of a tournament's screens."""
    return bars.header(tournament.scenario, tournament.scene, width, tournament.book.settings.name)


def _summary(tournament: Tournament) -> Line:
    """Returns the right end of the tab bar: the round, the number of players, and the clock."""
    text = counted(sum(not player.dropped for player in tournament.book.players), "player")
    if tournament.in_rounds:
        text = f"{listings.progress_heading(tournament)} · {text}"
    line: Line = [(f"{text} ", palette.TEXT.on(palette.BAR))]
    reading = clock.reading(tournament)
    if reading:
        style = palette.ALARM if clock.is_overtime(reading) else palette.TITLE.on(palette.BAR)
        paused = " paused" if clock.is_paused(tournament) else ""
        return [*line, (f" {reading}{paused} ", style)]
    return line


def _table_panel(tournament: Tournament, table: Table) -> list[Block]:
    return [Heading(tournament.table_name(table)), Note(table.fixture.title), Note(table.mission or "Mission not set")]


def _players_on_each_side(tournament: Tournament) -> str:
    chosen_sides = [player.side for player in tournament.book.players if not player.dropped]
    sides = (*tournament.match.game.sides, None)
    return ", ".join(f"{chosen_sides.count(side)} {tournament.side_name(side)}" for side in sides)


def _empty_list_lines(state: ConsoleState, width: int) -> list[Line]:
    text = "Nothing matches." if state.search else _EMPTY_TAB_TEXT.get(state.tab, "")
    lines: list[Line] = [[(f" {line}", palette.QUIET)] for line in wrap(text, width - 2)]
    return [[], *lines]


def _message_lines(state: ConsoleState, width: int) -> list[Line]:
    """Returns what stands above the status line: the search that is being typed, or else the notice."""
    if state.search is not None:
        return [[(" Find: ", palette.KEY), (state.search, palette.TONES["strong"]), (" ", palette.CURSOR)]]
    if state.notice is None:
        return []
    text, style = state.notice
    return [[(f" {line} ", style)] for line in wrap(text, width - 2)[:_MOST_NOTICE_LINES]]


def _status_line(tournament: Tournament, width: int) -> Line:
    style = palette.TONES["strong"].on(palette.BAR)
    text = clipped(f" {status.next_step(tournament).status}", width)
    return justified([(text, style)], [], width, style)

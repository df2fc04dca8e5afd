"""The wall display: the map, the pairings and the clock, for the whole room. It changes nothing."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.renderables.digits import Digits

from maproom.core.display.scene import Note
from maproom.core.tournament import listings
from maproom.core.tournament.tournament import Tournament
from maproom.saves.storage.site_address import SiteAddress, site_address
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.organiser import clock, site_poster, status, tabs
from maproom.tui.organiser.layout import draw_fault, draw_header
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import NARROW_WIDTH, CellGrid, Line, justified
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens import navigation
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import key_line
from maproom.tui.widgets.listing import tabulated

_TICK_SECONDS = 0.25
_PAGE_SECONDS = 12

_SIDEBAR_WIDTH = 24
_WIDE_WALL = 130  # from this width the map stays up, with the lists beside it
_WIDTH_BESIDE_MAP = 64
_POSTER_HEIGHT = 20  # beside the sidebar of a wide wall
_LEAST_HEIGHT_UNDER_POSTER = 16
_LIST_HEADER_ROWS = 2  # its title and its headings
_LEAST_PAGE_HEIGHT = _LIST_HEADER_ROWS + 1

# The least width in which a list keeps these columns.
_WIDTH_FOR_BATTLE_AND_CLUB = 62
_WIDTH_FOR_MISSION = 90


class _Frame(NamedTuple):
    """What decides whether the wall needs drawing again."""

    log_length: int
    page_number: int
    is_held: bool
    clock_reading: str
    fault: str | None
    site: SiteAddress | None


class Wall(MaproomScreen):
    """Turns its pages by itself, and follows the tournament's file."""

    BINDINGS: ClassVar[list[BindingType]] = bind(
        [("right,enter,tab", "turn_page(1)"), ("left", "turn_page(-1)"), ("space", "hold"), ("q,escape", "leave")]
    )

    def __init__(self, opened: OpenTournament, back_label: str | None = None) -> None:
        """With a `back_label` for the key line, q goes back to the screen below. Without one, it quits the app."""
        super().__init__()
        tournament = opened.tournament
        self._opened = opened
        self._back_label = back_label
        self._typesetter = Typesetter(tournament.scenario)
        self._viewport = viewport_for(tournament.presenter.map, tournament.scenario, opened.user.display_options)
        self._page_number = 0
        """It counts on past the last page, as the number of pages depends on the size of the screen."""
        self._turned_at = clock.now()
        self._is_held = False
        self._site = self._running_site()
        self._last_frame: _Frame | None = None
        self._canvas = Canvas(self._paint)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self._opened.reload()
        if not self._is_held and clock.now() - self._turned_at >= _PAGE_SECONDS:
            self._turn_page(1)
        tournament = self._opened.tournament
        log_length = len(tournament.book.audit)
        self._site = self._running_site()
        reading = clock.reading(tournament)
        frame = _Frame(log_length, self._page_number, self._is_held, reading, self._opened.fault, self._site)
        if frame != self._last_frame:
            self._last_frame = frame
            self._canvas.repaint()

    def _running_site(self) -> SiteAddress | None:
        address = site_address(self._opened.file.path)
        return address if address and address.is_running else None

    def _turn_page(self, by: int) -> None:
        self._page_number += by
        self._turned_at = clock.now()

    # Keys

    def action_turn_page(self, by: int) -> None:
        self._turn_page(by)
        self._tick()

    def action_hold(self) -> None:
        self._is_held = not self._is_held
        self._tick()

    async def action_leave(self) -> None:
        if self._back_label is None:
            await self.navigator.go(navigation.Quit())
        else:
            await self.action_close()

    # Drawing

    def _paint(self, width: int, height: int) -> CellGrid:
        grid = CellGrid(width, height)
        grid.paste(0, 0, draw_header(self._opened.tournament, width))
        draw_fault(grid, self._opened.fault)
        body_height = max(height - 2, _LEAST_PAGE_HEIGHT)
        if width >= _WIDE_WALL:
            page_count = self._draw_wide_body(grid, body_height)
        elif width >= NARROW_WIDTH:
            page_count = self._draw_narrow_body(grid, body_height)
        else:
            page_count = self._draw_phone_body(grid, body_height)
        keys = [("←→", "page"), ("space", "go on" if self._is_held else "hold"), ("q", self._back_label or "quit")]
        page_label = f"Page {self._page_number % page_count + 1} of {page_count} "
        grid.write(0, height - 1, justified(key_line(keys, width), [(page_label, palette.QUIET)], width))
        return grid

    def _draw_wide_body(self, grid: CellGrid, height: int) -> int:
        """Draws the map, and beside it the sidebar above a page of the lists. Returns the number of pages."""
        tournament = self._opened.tournament
        map_grid = self._draw_map(grid.width - _WIDTH_BESIDE_MAP - 1, height)
        grid.paste(0, 1, map_grid)
        left = map_grid.width + 1
        width = grid.width - left - 1
        sidebar = self._sidebar_lines()
        grid.paste(left, 1, CellGrid.of(sidebar, width, len(sidebar)))
        poster = self._standing_poster(width - _SIDEBAR_WIDTH, height)
        top_height = len(sidebar)
        if poster:
            grid.paste(left + _SIDEBAR_WIDTH, 1, poster)
            top_height = max(top_height, poster.height)
        page_height = max(height - top_height - 1, _LEAST_PAGE_HEIGHT)
        pages = _list_pages(tournament, width, page_height)
        if not poster:
            pages += self._poster_pages(width, page_height)
        grid.paste(left, top_height + 2, pages[self._page_number % len(pages)])
        return len(pages)

    def _draw_narrow_body(self, grid: CellGrid, height: int) -> int:
        """Draws the sidebar, and beside it the map or a page of the lists. Returns the number of pages."""
        width = max(grid.width - _SIDEBAR_WIDTH - 1, 1)
        grid.paste(width + 1, 1, CellGrid.of(self._sidebar_lines(), _SIDEBAR_WIDTH, height))
        pages = [self._draw_map(width, height), *_list_pages(self._opened.tournament, width, height)]
        pages += self._poster_pages(width, height)
        grid.paste(0, 1, pages[self._page_number % len(pages)])
        return len(pages)

    def _draw_phone_body(self, grid: CellGrid, height: int) -> int:
        """Draws a page of the lists, or the sidebar as a page of its own. Returns the number of pages."""
        sidebar = CellGrid(grid.width, height)
        sidebar.paste(1, 0, CellGrid.of(self._sidebar_lines(), _SIDEBAR_WIDTH, height))
        pages = [*_list_pages(self._opened.tournament, grid.width, height), sidebar]
        pages += self._poster_pages(grid.width, height)
        grid.paste(0, 1, pages[self._page_number % len(pages)])
        return len(pages)

    def _poster_pages(self, width: int, height: int) -> list[CellGrid]:
        if self._site is None:
            return []
        return site_poster.poster_pages(self._site, self.user.display_options, width, height)

    def _standing_poster(self, width: int, body_height: int) -> CellGrid | None:
        """Returns the site's QR code to stay up beside the sidebar, if the lists can spare the room."""
        is_tall = body_height >= _POSTER_HEIGHT + _LEAST_HEIGHT_UNDER_POSTER
        if self._site is None or not is_tall or not self.user.display_options.has_graphics:
            return None
        if not site_poster.has_room_for_code(self._site, width, _POSTER_HEIGHT):
            return None
        return self._poster_pages(width, _POSTER_HEIGHT)[0]

    def _draw_map(self, width: int, height: int) -> CellGrid:
        return self._viewport.draw(self._opened.tournament.scene, Highlights(), width, height)

    def _sidebar_lines(self) -> list[Line]:
        tournament = self._opened.tournament
        title = listings.progress_heading(tournament)
        if clock.is_paused(tournament):
            title += ": clock paused"
        honours = listings.honours(tournament) if tournament.stage == "over" else []
        return [
            *self._typesetter.blocks([Note(title, "strong")], _SIDEBAR_WIDTH),
            *self._clock_lines(),
            [],
            *self._typesetter.blocks([*honours, *status.battles(tournament)], _SIDEBAR_WIDTH),
        ]

    def _clock_lines(self) -> list[Line]:
        """Returns the clock in large digits, where the terminal has the characters for them."""
        reading = clock.reading(self._opened.tournament)
        if not reading:
            return []
        style = palette.TONES["warning"] if clock.is_overtime(reading) else palette.TITLE
        if self.user.display_options.ascii:
            return [[(reading, style)]]
        lines: list[Line] = []
        for segments in self.app.console.render_lines(Digits(reading, "bold"), pad=False):
            lines.append([("".join(segment.text for segment in segments), style)])
        return lines


def _list_pages(tournament: Tournament, width: int, height: int) -> list[CellGrid]:
    """Draws who plays where or, between rounds, the standings; and in open play, the pins too."""
    first = listings.pairings_by_name(tournament) if tournament.live_tables else listings.ranking(tournament)
    pages = _paginate(first, width, height)
    if not tournament.in_rounds:
        pages += _paginate(listings.pins(tournament), width, height)
    return pages


def _paginate(listing: listings.TextTable, width: int, height: int) -> list[CellGrid]:
    """An empty listing still gets a page."""
    rows = tabs.rows_for_grid(listing, without=_columns_left_out(width))
    headings, *lines = tabulated(rows.headings, rows.items, width - 1)
    lines_a_page = height - _LIST_HEADER_ROWS
    pages = []
    for start in range(0, max(len(lines), 1), lines_a_page):
        page_lines = [[(listing.title, palette.TITLE)], headings, *lines[start : start + lines_a_page]]
        page = CellGrid(width, height)
        page.paste(1, 0, CellGrid.of(page_lines, width - 1, height))
        pages.append(page)
    return pages


def _columns_left_out(width: int) -> tuple[str, ...]:
    if width < _WIDTH_FOR_BATTLE_AND_CLUB:
        return ("Mission", "Battle", "Club")
    if width < _WIDTH_FOR_MISSION:
        return ("Mission",)
    return ()

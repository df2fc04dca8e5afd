"""The wall display: the map, the pairings and the clock, for the whole room. It changes nothing."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.renderables.digits import Digits

from maproom.core.display.scene import Note
from maproom.core.tournament import listings
from maproom.core.tournament.tournament import Tournament
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.organiser import status, tabs
from maproom.tui.organiser.open_tournament import OpenTournament, now
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, spread
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.game.panels import bars
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import key_line
from maproom.tui.widgets.listing import tabulated

_TICK_SECONDS = 0.25
_PAGE_SECONDS = 12
_SIDEBAR = 24
_BESIDE_THE_MAP = 64  # columns for the lists, on a wall wide enough to keep the map up
_WIDE = 130


class Wall(MaproomScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [("right,enter,tab", "turn(1)"), ("left", "turn(-1)"), ("space", "hold"), ("q,escape", "leave")]
    )

    def __init__(self, opened: OpenTournament, way_out: str = "quit") -> None:
        super().__init__()
        self._opened, self._way_out = opened, way_out
        self._type = Typesetter(opened.tournament.scenario)
        self._viewport = viewport_for(opened.tournament.presenter.map, opened.tournament.scenario, opened.user.look)
        self._page, self._turned, self._held = 0, now(), False
        self._shown: tuple[object, ...] = ()
        self._canvas = Canvas(self._paint)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self._opened.follow()
        tournament = self._opened.tournament
        if not self._held and now() - self._turned >= _PAGE_SECONDS:
            self._page, self._turned = self._page + 1, now()
        if self._shown != (
            shown := (len(tournament.book.audit), self._page, self._held, status.clock(tournament, now()))
        ):
            self._shown = shown
            self._canvas.repaint()

    def action_turn(self, by: int) -> None:
        self._page, self._turned = self._page + by, now()
        self._tick()

    def action_hold(self) -> None:
        self._held = not self._held
        self._tick()

    async def action_leave(self) -> None:
        await (self.app.action_quit() if self._way_out == "quit" else self.action_close())

    def _paint(self, width: int, height: int) -> CellGrid:
        tournament, body = self._opened.tournament, max(height - 2, 3)
        sheet = CellGrid(width, height)
        sheet.paste(0, 0, bars.header(tournament.scenario, tournament.scene, width, tournament.book.settings.name))
        board = partial(self._viewport.draw, tournament.scene, Highlights())
        side = self._sidebar(tournament)
        if width >= _WIDE:
            left = board(width - _BESIDE_THE_MAP - 1, body)
            x, room = left.width + 1, width - left.width - 2
            sheet.paste(0, 1, left)
            sheet.paste(x, 1, CellGrid.of(side, room, len(side)))
            pages = self._lists(tournament, room, max(body - len(side) - 1, 3))
            place = x, len(side) + 2
        else:
            room = max(width - _SIDEBAR - 1, 1)
            sheet.paste(room + 1, 1, CellGrid.of(side, _SIDEBAR, body))
            pages, place = [board(room, body), *self._lists(tournament, room, body)], (0, 1)
        page = self._page % len(pages)
        sheet.paste(*place, pages[page])
        keys = key_line([("←→", "page"), ("space", "go on" if self._held else "hold"), ("q", self._way_out)], width)
        sheet.write(0, height - 1, spread(keys, [(f"Page {page + 1} of {len(pages)} ", palette.QUIET)], width))
        return sheet

    def _sidebar(self, tournament: Tournament) -> list[Line]:
        clock = status.clock(tournament, now())
        ink = palette.TONES["warning"] if clock.startswith("-") else palette.TITLE
        rows = [clock] * bool(clock)
        if clock and not self.user.look.ascii:
            rows = [
                "".join(s.text for s in line)
                for line in self.app.console.render_lines(Digits(clock, "bold"), pad=False)
            ]
        title = listings.heading(tournament) + ": clock paused" * status.is_paused(tournament)
        honours = listings.honours(tournament) if tournament.stage == "over" else []
        blocks = self._type.blocks([*honours, *status.battles(tournament)], _SIDEBAR)
        return [*self._type.blocks([Note(title, "strong")], _SIDEBAR), *([(row, ink)] for row in rows), [], *blocks]

    def _lists(self, tournament: Tournament, width: int, height: int) -> list[CellGrid]:
        """Who plays where or, between rounds, the standings."""
        grids = [listings.pairings_by_name(tournament) if tournament.live_tables else listings.ranking(tournament)]
        grids += [] if tournament.in_rounds else [listings.pins(tournament)]
        pages = []
        for grid in grids:
            narrow = ("Mission", "Battle", "Club") if width < _BESIDE_THE_MAP - 2 else ("Mission",) * (width < 90)
            headings, *rows = tabulated(*tabs.of_grid(grid, *narrow), width - 1)
            for start in range(0, len(rows) or 1, height - 2):
                page = CellGrid(width, height)
                lines = [[(grid.title, palette.TITLE)], headings, *rows[start : start + height - 2]]
                page.paste(1, 0, CellGrid.of(lines, width - 1, height))
                pages.append(page)
        return pages

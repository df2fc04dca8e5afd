"""Shares the screen out among the map and the panels, giving each more as the terminal grows."""

from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.maps.geometry import Rect
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, Span
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.game.panels import bars
from maproom.tui.screens.game.panels.panels import Panels
from maproom.tui.screens.game.panels.sidebar import TALL_HEIGHT, Sidebar
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.session import Session
from maproom.tui.widgets.key_line import Keys

MAP_TOP = bars.HEADER_ROWS

_SMALL_TERMINAL_WIDTH = 80
_NARROWEST_SIDEBAR = 24
_WIDEST_SIDEBAR = 50
_COLUMNS_PER_SIDEBAR_COLUMN = 4  # of those that a terminal has beyond a small one's
_ROWS_PER_LOG_ROW = 6  # for a log under the map
_NARROWEST_LOG = 34  # for a log beside the sidebar
_SHORTEST_LOG = 3
_LOG_GAP = 2  # columns between the sidebar and a log beside it


class _Placement(NamedTuple):
    sidebar: Rect
    log: Rect | None
    """None if the log has no room of its own, and so goes in the sidebar."""


class GameLayout:
    """Draws whole frames, and keeps what lasts from one position to the next: the viewport and the overlay."""

    def __init__(self, session: Session, display_options: DisplayOptions) -> None:
        self._scenario = session.match.game.scenario
        self.viewport = viewport_for(session.presenter.map, self._scenario, display_options)
        self.panels = Panels(self._scenario, display_options)
        self._sidebar = Sidebar(self.panels)
        self.report_lines_shown = 0
        """How many lines of a report were last drawn, if it has more to come; else 0."""
        self.overlay: int | None = None
        """Which of the presenter's overlays is shown."""
        self.numbered = False
        """Whether every hex shows its number."""

    def draw(self, selection: Selection, notice: Span | None, keys: Keys, width: int, height: int) -> CellGrid:
        body_height = max(height - bars.HEADER_ROWS - bars.FOOTER_ROWS, 1)
        highlights = self._highlights(selection)
        map_grid = self._draw_map(selection, highlights, width, body_height)
        placement = _place_panels(map_grid, width, body_height)

        grid = CellGrid(width, height)
        grid.paste(0, MAP_TOP, map_grid)
        if placement.log:
            log = placement.log
            _paste_lines(grid, log, self._sidebar.log(selection, log.width, log.height))
        _paste_lines(grid, placement.sidebar, self._sidebar_lines(selection, highlights, placement))
        grid.paste(0, 0, bars.header(self._scenario, selection.scene, width))
        grid.paste(0, height - bars.FOOTER_ROWS, bars.footer(selection, notice, keys, width))
        return grid

    def _highlights(self, selection: Selection) -> Highlights:
        highlights = replace(selection.highlights(), numbered=self.numbered)
        if self.overlay is not None and self.overlay < len(selection.overlays):
            return replace(highlights, overlay=selection.overlays[self.overlay])
        return highlights

    def _draw_map(self, selection: Selection, highlights: Highlights, width: int, height: int) -> CellGrid:
        """The map may not fill all the room that it is offered."""
        if height >= TALL_HEIGHT and not selection.scrolls:  # a map that scrolls can use every row
            height -= height // _ROWS_PER_LOG_ROW
        map_width = max(width - _least_sidebar_width(width) - 1, 1)
        map_grid = self.viewport.draw(selection.scene, highlights, map_width, height)
        if highlights.overlay:
            map_grid.write(0, 0, [(f" {highlights.overlay.name} ", palette.OVERLAY_NAME)])
        return map_grid

    def _sidebar_lines(self, selection: Selection, highlights: Highlights, placement: _Placement) -> list[Line]:
        room = placement.sidebar
        own_page = selection.page(self.panels.typesetter, room.width, room.height)
        if own_page is not None:
            self.report_lines_shown = 0
            return own_page
        if selection.mode in ("report", "hand-over", "over"):
            page = self._sidebar.for_reading(selection, highlights, room.width, room.height)
            self.report_lines_shown = page.report_lines_shown
            return page.lines
        return self._sidebar.for_playing(selection, highlights, room.width, room.height, with_log=placement.log is None)


def _least_sidebar_width(screen_width: int) -> int:
    growth = max(screen_width - _SMALL_TERMINAL_WIDTH, 0) // _COLUMNS_PER_SIDEBAR_COLUMN
    return min(_NARROWEST_SIDEBAR + growth, _WIDEST_SIDEBAR)


def _place_panels(map_grid: CellGrid, width: int, height: int) -> _Placement:
    """Puts the log beside the sidebar if there is room, or else under the map. Panels keep a column off the edges."""
    left = map_grid.width + 1
    spare_width = width - left
    spare_height = height - map_grid.height
    sidebar_width = _least_sidebar_width(width)
    log = None
    if spare_width >= sidebar_width + _LOG_GAP + _NARROWEST_LOG:
        log_left = left + sidebar_width + _LOG_GAP
        log = Rect(log_left, MAP_TOP, width - log_left - 1, height)
    elif spare_height >= _SHORTEST_LOG:
        log = Rect(1, MAP_TOP + map_grid.height, map_grid.width - 1, spare_height)
        sidebar_width = spare_width - 1
    elif spare_width > _NARROWEST_SIDEBAR:
        sidebar_width = spare_width - 1
    else:
        sidebar_width = spare_width
    return _Placement(Rect(left, MAP_TOP, sidebar_width, height), log)


def _paste_lines(grid: CellGrid, room: Rect, lines: list[Line]) -> None:
    grid.paste(room.x, room.y, CellGrid.of(lines, room.width, room.height))

"""Shares the screen out among the map and the panels, giving each more as the terminal grows."""

from dataclasses import replace

from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Span
from maproom.tui.render.look import Look
from maproom.tui.screens.game.panels import bars
from maproom.tui.screens.game.panels.panels import Panels
from maproom.tui.screens.game.panels.sidebar import TALL, Sidebar
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.session import Session
from maproom.tui.widgets.key_line import Keys

MAP_TOP = 1
_BARS = 3
_SIDEBAR = (24, 50)  # least and most columns
_LOG_COLUMN = 34  # the least worth a column of its own


class GameLayout:
    def __init__(self, session: Session, look: Look) -> None:
        self._scenario = session.match.game.scenario
        self.viewport = viewport_for(session.presenter.map, self._scenario, look)
        self.panels = Panels(self._scenario, look)
        self._sidebar = Sidebar(self.panels)
        self.lines_shown = 0
        """Of a report that has more to come; else 0."""
        self.overlay: int | None = None
        """Which of the presenter's overlays is shown."""

    def draw(self, selection: Selection, notice: Span | None, keys: Keys, width: int, height: int) -> CellGrid:
        grid = CellGrid(width, height)
        body = max(height - _BARS, 1)
        sidebar = min(max(_SIDEBAR[0], (width - 80) // 4 + _SIDEBAR[0]), _SIDEBAR[1])
        log_rows = body // 6 if body >= TALL and not selection.scrolls else 0  # a map that scrolls can use every row
        highlights = selection.highlights()
        if self.overlay is not None and self.overlay < len(selection.overlays):
            highlights = replace(highlights, overlay=selection.overlays[self.overlay])
        board = self.viewport.draw(selection.scene, highlights, max(width - sidebar - 1, 1), body - log_rows)
        if highlights.overlay:
            board.write(0, 0, [(f" {highlights.overlay.name} ", palette.OVERLAY_NAME)])
        grid.paste(0, MAP_TOP, board)

        x, spare = board.width + 1, width - board.width - 1
        under, log_placed = body - board.height, True
        if spare >= sidebar + _LOG_COLUMN + 2:
            self._log(grid, selection, x + sidebar + 2, MAP_TOP, spare - sidebar - 3, body)
        elif under >= 3:
            self._log(grid, selection, 1, MAP_TOP + board.height, board.width - 1, under)
            sidebar = spare - 1
        else:
            sidebar, log_placed = spare - (spare > _SIDEBAR[0]), False
        if selection.mode in ("report", "hand-over", "over"):
            lines, self.lines_shown = self._sidebar.reading(selection, highlights, sidebar, body)
        else:
            lines = self._sidebar.playing(selection, highlights, sidebar, body, with_log=not log_placed)
        grid.paste(x, MAP_TOP, CellGrid.of(lines, sidebar, body))
        grid.paste(0, 0, bars.header(self._scenario, selection.scene, width))
        grid.paste(0, height - 2, bars.footer(selection, notice, keys, width))
        return grid

    def _log(self, grid: CellGrid, selection: Selection, x: int, y: int, width: int, height: int) -> None:
        grid.paste(x, y, CellGrid.of(self._sidebar.log(selection, width, height), width, height))

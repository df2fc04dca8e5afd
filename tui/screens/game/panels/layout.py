"""Shares the screen out among the map and the panels, giving each more as the terminal grows."""

from dataclasses import replace

from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Sheet, Span
from maproom.tui.render.look import Look
from maproom.tui.screens.game.panels import bars
from maproom.tui.screens.game.panels.panels import Panels
from maproom.tui.screens.game.panels.sidebar import TALL, Sidebar
from maproom.tui.screens.game.selection import Focus
from maproom.tui.session.session import Sitting
from maproom.tui.widgets.key_line import Keys

MAP_TOP = 1
_BARS = 3
_SIDEBAR = (24, 50)  # least and most columns
_LOG_COLUMN = 34  # the least worth a column of its own


class Desk:
    def __init__(self, session: Sitting, look: Look) -> None:
        self._scenario = session.match.game.scenario
        self.viewport = viewport_for(session.presenter.map, self._scenario, look)
        self.panels = Panels(self._scenario, look)
        self._sidebar = Sidebar(self.panels)
        self.lines_shown = 0
        """Of a report that has more to come; else 0."""
        self.overlay: int | None = None
        """Which of the presenter's overlays is shown."""

    def draw(self, focus: Focus, notice: Span | None, keys: Keys, width: int, height: int) -> Sheet:
        sheet = Sheet(width, height)
        body = max(height - _BARS, 1)
        sidebar = min(max(_SIDEBAR[0], (width - 80) // 4 + _SIDEBAR[0]), _SIDEBAR[1])
        log_rows = body // 6 if body >= TALL and not focus.scrolls else 0  # a map that scrolls can use every row
        highlights = focus.highlights()
        if self.overlay is not None and self.overlay < len(focus.overlays):
            highlights = replace(highlights, overlay=focus.overlays[self.overlay])
        board = self.viewport.draw(focus.scene, highlights, max(width - sidebar - 1, 1), body - log_rows)
        if highlights.overlay:
            board.write(0, 0, [(f" {highlights.overlay.name} ", palette.OVERLAY_NAME)])
        sheet.paste(0, MAP_TOP, board)

        x, spare = board.width + 1, width - board.width - 1
        under, log_placed = body - board.height, True
        if spare >= sidebar + _LOG_COLUMN + 2:
            self._log(sheet, focus, x + sidebar + 2, MAP_TOP, spare - sidebar - 3, body)
        elif under >= 3:
            self._log(sheet, focus, 1, MAP_TOP + board.height, board.width - 1, under)
            sidebar = spare - 1
        else:
            sidebar, log_placed = spare - (spare > _SIDEBAR[0]), False
        if focus.mode in ("report", "hand-over", "over"):
            lines, self.lines_shown = self._sidebar.reading(focus, highlights, sidebar, body)
        else:
            lines = self._sidebar.playing(focus, highlights, sidebar, body, with_log=not log_placed)
        sheet.paste(x, MAP_TOP, Sheet.of(lines, sidebar, body))
        sheet.paste(0, 0, bars.header(self._scenario, focus.scene, width))
        sheet.paste(0, height - 2, bars.footer(focus, notice, keys, width))
        return sheet

    def _log(self, sheet: Sheet, focus: Focus, x: int, y: int, width: int, height: int) -> None:
        sheet.paste(x, y, Sheet.of(self._sidebar.log(focus, width, height), width, height))

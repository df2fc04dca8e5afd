"""Shares the screen out among the map and the panels, giving each more as the terminal grows."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from maproom.core.display.journal import JournalEntry
from maproom.core.display.scene import Scene
from maproom.core.maps.geometry import Rect
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, Size, Span
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.game.panels import bars
from maproom.tui.screens.game.panels.log import log_lines
from maproom.tui.screens.game.panels.panels import Panels
from maproom.tui.screens.game.panels.placement import Placement, place_panels, room_for_map
from maproom.tui.screens.game.panels.sidebar import Log, Sidebar, allowance
from maproom.tui.screens.game.panels.standing import (
    Panel,
    blank_lines,
    fitted,
    guide_panel,
    in_a_row,
    stacked,
    standing_panels,
)
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.session import Session
from maproom.tui.widgets.key_line import Keys

MAP_TOP = bars.HEADER_ROWS

_READING_MODES = ("report", "hand-over", "over")


class GameLayout:
    """Draws whole frames, and keeps what lasts from one position to the next: the viewport and the overlay."""

    def __init__(self, session: Session, display_options: DisplayOptions) -> None:
        self._scenario = session.match.game.scenario
        self.viewport = viewport_for(session.presenter.map, self._scenario, display_options)
        self.panels = Panels(self._scenario, display_options)
        self.sidebar = Sidebar(self.panels)
        self.report_lines_shown = 0
        """How many lines of a report were last drawn, if it has more to come; else 0."""
        self.overlay: int | None = None
        """Which of the presenter's overlays is shown."""
        self.numbered = False
        """Whether every hex shows its number."""
        self.headline: Span | None = None
        """News from outside the game, which stands above the prompt."""
        self._header_scene: Scene | None = None
        self._header_grid = CellGrid(0, 0)
        self._is_log_under_map: dict[tuple[Size, Size], bool] = {}
        """For each size of map and screen. It is decided once, so that the log stays put as the panels change."""

    def draw(self, selection: Selection, notice: Span | None, keys: Keys, width: int, height: int) -> CellGrid:
        body = Size(width, max(height - bars.HEADER_ROWS - bars.FOOTER_ROWS, 1))
        highlights = self._highlights(selection)
        map_grid = self._draw_map(selection, highlights, room_for_map(body))
        footer = bars.footer(selection, notice, keys, width, height - bars.HEADER_ROWS, self.headline)
        # A footer that has grown covers the foot of the map, which keeps its size. The panels make way for it.
        uncovered = Size(width, max(height - bars.HEADER_ROWS - footer.height, 1))
        map_size = Size(map_grid.width, map_grid.height)
        placement = place_panels(map_size, uncovered)
        standing = standing_panels(self.panels, selection, highlights)
        if (map_size, body) not in self._is_log_under_map:
            self._is_log_under_map[map_size, body] = _is_strip_best_for_log(placement, standing)
        log_room = placement.strip if self._is_log_under_map[map_size, body] else placement.second_column

        grid = CellGrid(width, height)
        grid.paste(0, MAP_TOP, map_grid)
        for room, lines in self._panel_lines(selection, highlights, placement, standing, log_room):
            for y, line in enumerate(lines, MAP_TOP + room.y):
                grid.write(room.x, y, line)
        grid.paste(0, 0, self._header(selection.scene, width))
        grid.paste(0, height - footer.height, footer)
        return grid

    def _header(self, scene: Scene, width: int) -> CellGrid:
        if scene is not self._header_scene or width != self._header_grid.width:
            self._header_scene = scene
            self._header_grid = bars.header(self._scenario, scene, width)
        return self._header_grid

    def _highlights(self, selection: Selection) -> Highlights:
        highlights = replace(selection.highlights(), numbered=self.numbered)
        if self.overlay is not None and self.overlay < len(selection.overlays):
            return replace(highlights, overlay=selection.overlays[self.overlay])
        return highlights

    def _draw_map(self, selection: Selection, highlights: Highlights, room: Size) -> CellGrid:
        """The map may not fill all the room that it is offered."""
        map_grid = self.viewport.draw(selection.scene, highlights, room.width, room.height)
        if highlights.overlay:
            map_grid.write(0, 0, [(f" {highlights.overlay.name} ", palette.OVERLAY_NAME)])
        return map_grid

    def _panel_lines(
        self,
        selection: Selection,
        highlights: Highlights,
        placement: Placement,
        standing: list[Panel],
        log_room: Rect | None,
    ) -> list[tuple[Rect, list[Line]]]:
        """Each room, with its lines. Without a room of its own, the log goes in the sidebar."""
        sidebar, second_column, strip = placement
        journal = _journal_before_report(selection)
        log: Log = partial(log_lines, self.panels.typesetter, journal, self.panels.shown_key("l"))
        filled = []
        if strip and strip != log_room:
            # The most useful panel keeps its corner of the sidebar at every size.
            lines, left_over, _ = in_a_row(standing[1:], strip)
            standing = standing[:1] + left_over
            filled.append((strip, lines))
        if log_room:
            foot: list[Line] = []
            if log_room == second_column:
                standing, foot = _overflow(standing, sidebar, log_room)
            entries = log(log_room.width, log_room.height - len(foot))
            filled.append((log_room, entries + blank_lines(log_room.height - len(entries) - len(foot)) + foot))
            if selection.picker:
                standing = [*standing, guide_panel(self.panels, selection)]

        room = Size(sidebar.width, sidebar.height)
        sidebar_log = log if journal and not log_room else None
        own_page = selection.page(self.panels.typesetter, room.width, room.height)
        if own_page is not None:
            lines = self.sidebar.for_page(own_page, room, standing, sidebar_log)
        elif selection.mode in _READING_MODES:
            lines = self.sidebar.for_reading(selection, room, standing, sidebar_log)
        else:
            lines = self.sidebar.for_playing(selection, highlights, room, standing, sidebar_log)
        self.report_lines_shown = self.sidebar.report_lines_shown
        return [*filled, (sidebar, lines)]


def _is_strip_best_for_log(placement: Placement, standing: Sequence[Panel]) -> bool:
    """Whether the log would have more rows under the map than beside it."""
    sidebar, second_column, strip = placement
    if second_column or strip is None:
        return False
    rows = allowance(sidebar.height)
    panel_rows = len(stacked(standing, sidebar.width, sidebar.height, rows.gap).lines)
    return strip.height >= max(sidebar.height - rows.card - panel_rows, rows.least_log)


def _overflow(standing: list[Panel], sidebar: Rect, column: Rect) -> tuple[list[Panel], list[Line]]:
    """The panels that the sidebar has room for, and the lines of those that go under the log in the second column."""
    rows = allowance(sidebar.height)
    left_over = fitted(standing, sidebar.width, sidebar.height - rows.card, rows.gap).left_over
    foot = fitted(left_over, column.width, column.height // 2, rows.gap).lines
    kept = [panel for panel in standing if panel not in left_over]
    return kept, blank_lines(rows.gap) + foot if foot else []


def _journal_before_report(selection: Selection) -> Sequence[JournalEntry]:
    """The log leaves its stories to the report beside it."""
    journal = selection.session.log()
    report = selection.report
    if report is None or not report.stories:
        return journal
    for place in reversed(range(len(journal))):
        if journal[place].story is report.stories[0]:
            return journal[:place]
    return journal

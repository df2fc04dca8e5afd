"""The half of the game screen that changes nothing: drawing the desk, and moving the cursor and the view."""

from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult

from maproom.core.maps.hex_map import HexMap
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Sheet, Span
from maproom.tui.render.look import Look
from maproom.tui.screens.base import MaproomScreen
from maproom.tui.screens.game.panels import bars
from maproom.tui.screens.game.panels.layout import MAP_TOP, Desk
from maproom.tui.screens.game.selection import Focus
from maproom.tui.session.session import Sitting
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import Keys

_NOTICE = palette.TONES["strong"].on(palette.BAR)
_OVERVIEW_STRIDE = 2


class MapScreen(MaproomScreen):
    LAST_KEYS: ClassVar[Keys] = (("?", "help"), ("q", "menu"))
    HAS_CHOSEN_KEYS: ClassVar[bool] = True

    def __init__(self, session: Sitting, look: Look) -> None:
        super().__init__()
        self.session, self._keymap = session, look.keys
        session.keep_pace(look.pace)
        self.desk = Desk(session, look)
        self.attention = Focus(session)
        self._canvas = Canvas(self._paint)
        self._notice: Span | None = None

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_screen_resume(self) -> None:
        self._canvas.repaint()

    def _paint(self, width: int, height: int) -> Sheet:
        keys = [(self._keymap.shown(key), does) for key, does in bars.keys_for(self.attention, self.LAST_KEYS)]
        return self.desk.draw(self.attention, self._notice, keys, width, height)

    def show(self, notice: Span | str | None = None) -> None:
        """Redraws. A notice stands in place of the prompt until the next key."""
        self._notice = (notice, _NOTICE) if isinstance(notice, str) else notice
        self._canvas.repaint()

    async def action_choose(self) -> None:
        raise NotImplementedError

    # The cursor

    def action_move(self, dx: int, dy: int) -> None:
        focus = self.attention
        toward = partial(self.desk.viewport.toward, focus.scene, way=(dx, dy))
        if focus.browsing:
            for _ in range(
                _OVERVIEW_STRIDE if focus.overview and isinstance(self.session.presenter.map, HexMap) else 1
            ):
                focus.browsing = toward(focus.browsing, focus.spaces) or focus.browsing
        elif picker := focus.picker:
            focus.proposed = None
            if picker.cursor not in picker.mapped:
                picker.step(dx + dy, picker.listed or picker.mapped)
            elif found := toward(picker.cursor, picker.mapped):
                picker.cursor = found
            else:
                picker.step(dx + dy, picker.mapped)
        self.show()

    def action_step(self, by: int) -> None:
        focus = self.attention
        if focus.browsing and not focus.overview:
            here = [counter for counter, space in focus.counters.items() if space == focus.browsing]
            things = [*focus.spaces, *focus.counters]
            if focus.scrolls and focus.counters:  # too many to step through
                things = list(focus.counters)
            if focus.browsing in things:
                focus.browsing = things[(things.index(focus.browsing) + by) % len(things)]
            else:
                focus.browsing = (here or things)[0]
        elif focus.picker and not focus.browsing:
            focus.proposed = None
            focus.picker.step(by)
        self.show()

    def action_switch(self) -> None:
        focus = self.attention
        if (picker := focus.picker) and (others := picker.mapped if picker.cursor in picker.listed else picker.listed):
            focus.point_at(others[0])
        self.show()

    async def action_jump(self) -> None:
        from maproom.tui.screens.dialogs.finder import Finder
        from maproom.tui.widgets.listing import Item

        focus, chart = self.attention, self.session.presenter.map
        side, offered = focus.match.game.scenario.side, focus.picker.options if focus.picker else ()
        troops = (counter for counter in focus.scene.counters if counter.space or counter.id in offered)
        rows = [(c.id, c.name, side(c.side).name, c.space or c.status) for c in troops]
        rows.sort(key=lambda row: row[0] not in offered)
        places = focus.spaces
        if isinstance(chart, HexMap):
            places = {city.hexes[0]: city.name for city in chart.cities if city.hexes[0] in places}
        rows += ((place, name, "", "") for place, name in places.items())

        async def go(index: int) -> None:
            self.attention.point_at(rows[index][0])
            self.show()

        items = [Item(row, index) for index, row in enumerate(rows)]
        await self.app.push_screen(Finder("Jump to", ("Id", "Name", "Side", "In"), items, go))

    async def on_click(self, event: events.Click) -> None:
        focus = self.attention
        names = self.desk.viewport.names_at(focus.scene, event.x, event.y - MAP_TOP)
        picked = [name for name in names if focus.picker and name in focus.picker.options]
        if picked and focus.picker and focus.picker.cursor == picked[0] and not (focus.browsing or focus.proposed):
            self.app.call_later(self.action_choose)
        elif names:
            focus.point_at((picked or names)[0])
        self.show()

    # The view

    def action_browse(self) -> None:
        focus = self.attention
        focus.browsing, focus.overview = None if focus.browsing else self._space_in_view(), False
        self.show()

    def action_overview(self) -> None:
        focus = self.attention
        if focus.scrolls:
            focus.browsing, focus.overview = None if focus.overview else self._space_in_view(), not focus.overview
        self.show()

    def action_zoom(self, by: int) -> None:
        self.show(None if self.desk.viewport.zoom(by) else f"The map goes no {'larger' if by > 0 else 'smaller'}.")

    def action_overlay(self) -> None:
        overlays, following = self.attention.overlays, 0 if self.desk.overlay is None else self.desk.overlay + 1
        self.desk.overlay = following if following < len(overlays) else None
        self.show(None if overlays else "This game has no zones to shade.")

    def _space_in_view(self) -> str:
        """The cursor's, or else one in the middle of the map as it is shown."""
        focus = self.attention
        middle = self.desk.viewport.names_at(focus.scene, self.size.width // 3, self.size.height // 2)
        names = (focus.highlights().cursor or "", *middle * focus.scrolls, *focus.spaces)
        return next(focus.space_of(name) for name in names if name in focus.spaces or name in focus.counters)

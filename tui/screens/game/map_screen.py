"""The half of the game screen that changes nothing: drawing the desk, and moving the cursor and the view."""

from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult

from maproom.core.engine.errors import MaproomError
from maproom.core.maps.hex_map import HexMap
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Span
from maproom.tui.render.look import Look
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.base import MaproomScreen
from maproom.tui.screens.game.panels import bars
from maproom.tui.screens.game.panels.layout import MAP_TOP, GameLayout
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.session import Session
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import Keys

_NOTICE = palette.TONES["strong"].on(palette.BAR)
_OVERVIEW_STRIDE = 2


class MapScreen(MaproomScreen):
    LAST_KEYS: ClassVar[Keys] = (("?", "help"), ("q", "menu"))

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self.session, self._keymap = session, look.keys
        session.set_pace(look.pace)
        self.game_layout = GameLayout(session, look)
        self.selection = Selection(session)
        self._canvas = Canvas(self._paint)
        self._notice: Span | None = None

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_screen_resume(self) -> None:
        self._canvas.repaint()

    def _paint(self, width: int, height: int) -> CellGrid:
        keys = [(self._keymap.shown(key), does) for key, does in bars.keys_for(self.selection, self.LAST_KEYS)]
        return self.game_layout.draw(self.selection, self._notice, keys, width, height)

    def bound_key(self, event: events.Key) -> str:
        """The player may have chosen other keys for this screen's jobs."""
        return self._keymap.meant(event.character) or event.key

    def alarm(self, error: MaproomError) -> Span:
        return sentence(str(error)), palette.ALARM

    def show(self, notice: Span | str | None = None) -> None:
        """Redraws. A notice stands in place of the prompt until the next key."""
        self._notice = (notice, _NOTICE) if isinstance(notice, str) else notice
        self._canvas.repaint()

    async def action_choose(self) -> None:
        raise NotImplementedError

    # The cursor

    def action_move(self, dx: int, dy: int) -> None:
        selection = self.selection
        toward = partial(self.game_layout.viewport.toward, selection.scene, way=(dx, dy))
        if selection.browsing:
            for _ in range(
                _OVERVIEW_STRIDE if selection.overview and isinstance(self.session.presenter.map, HexMap) else 1
            ):
                selection.browsing = toward(selection.browsing, selection.spaces) or selection.browsing
        elif picker := selection.picker:
            selection.proposed = None
            if picker.cursor not in picker.mapped:
                picker.step(dx + dy, picker.listed or picker.mapped)
            elif found := toward(picker.cursor, picker.mapped):
                picker.cursor = found
            else:
                picker.step(dx + dy, picker.mapped)
        self.show()

    def action_step(self, by: int) -> None:
        selection = self.selection
        if selection.browsing and not selection.overview:
            here = [counter for counter, space in selection.counters.items() if space == selection.browsing]
            things = [*selection.spaces, *selection.counters]
            if selection.scrolls and selection.counters:  # too many to step through
                things = list(selection.counters)
            if selection.browsing in things:
                selection.browsing = things[(things.index(selection.browsing) + by) % len(things)]
            else:
                selection.browsing = (here or things)[0]
        elif selection.picker and not selection.browsing:
            selection.proposed = None
            selection.picker.step(by)
        self.show()

    def action_switch(self) -> None:
        selection = self.selection
        if (picker := selection.picker) and (
            others := picker.mapped if picker.cursor in picker.listed else picker.listed
        ):
            selection.point_at(others[0])
        self.show()

    async def action_jump(self) -> None:
        from maproom.tui.screens.dialogs.finder import Finder
        from maproom.tui.widgets.listing import Item

        selection, chart = self.selection, self.session.presenter.map
        side, offered = selection.match.game.scenario.side, selection.picker.options if selection.picker else ()
        troops = (counter for counter in selection.scene.counters if counter.space or counter.id in offered)
        rows = [(c.id, c.name, side(c.side).name, c.space or c.status) for c in troops]
        rows.sort(key=lambda row: row[0] not in offered)
        places = chart.landmarks()
        rows += ((place, name, "", "") for place, name in places.items())

        async def go(index: int) -> None:
            self.selection.point_at(rows[index][0])
            self.show()

        items = [Item(row, index) for index, row in enumerate(rows)]
        await self.navigator.show(Finder("Jump to", ("Id", "Name", "Side", "In"), items, go))

    async def on_click(self, event: events.Click) -> None:
        selection = self.selection
        names = self.game_layout.viewport.names_at(selection.scene, event.x, event.y - MAP_TOP)
        picked = [name for name in names if selection.picker and name in selection.picker.options]
        if (
            picked
            and selection.picker
            and selection.picker.cursor == picked[0]
            and not (selection.browsing or selection.proposed)
        ):
            self.app.call_later(self.action_choose)
        elif names:
            selection.point_at((picked or names)[0])
        self.show()

    # The view

    def action_browse(self) -> None:
        selection = self.selection
        selection.browsing, selection.overview = None if selection.browsing else self._space_in_view(), False
        self.show()

    def action_overview(self) -> None:
        selection = self.selection
        if selection.scrolls:
            selection.browsing, selection.overview = (
                None if selection.overview else self._space_in_view(),
                not selection.overview,
            )
        self.show()

    def action_zoom(self, by: int) -> None:
        self.show(
            None if self.game_layout.viewport.zoom(by) else f"The map goes no {'larger' if by > 0 else 'smaller'}."
        )

    def action_overlay(self) -> None:
        overlays, following = (
            self.selection.overlays,
            0 if self.game_layout.overlay is None else self.game_layout.overlay + 1,
        )
        self.game_layout.overlay = following if following < len(overlays) else None
        self.show(None if overlays else "This game has no zones to shade.")

    def _space_in_view(self) -> str:
        """The cursor's, or else one in the middle of the map as it is shown."""
        selection = self.selection
        middle = self.game_layout.viewport.names_at(selection.scene, self.size.width // 3, self.size.height // 2)
        names = (selection.highlights().cursor or "", *middle * selection.scrolls, *selection.spaces)
        return next(
            selection.space_of(name) for name in names if name in selection.spaces or name in selection.counters
        )

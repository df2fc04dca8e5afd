"""The half of the game screen that leaves the match alone: it moves the cursor and the view."""

from typing import ClassVar, NamedTuple

from textual import events

from maproom.core.maps.geometry import Point
from maproom.core.maps.hex_map import HexMap
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.game.key_hints import key_hints_for
from maproom.tui.screens.game.panels.layout import MAP_TOP
from maproom.tui.screens.game.position_screen import PositionScreen
from maproom.tui.screens.game.selections import selection_for
from maproom.tui.session.picker import Picker
from maproom.tui.session.session import Session
from maproom.tui.widgets.key_line import Keys


class _JumpTarget(NamedTuple):
    """A row of the list of troops and places to jump to."""

    id: str
    name: str
    side: str = ""
    whereabouts: str = ""


class MapScreen(PositionScreen):
    LAST_KEYS: ClassVar[Keys] = (("?", "help"), ("q", "menu"))
    """The hints that are offered in every mode. They end with help and the way out."""

    def __init__(self, session: Session, display_options: DisplayOptions) -> None:
        session.set_pace(display_options.pace)
        session.pass_brief_report()
        super().__init__(selection_for(session), display_options)
        self.session = session
        self._keymap = display_options.keys

    def on_screen_resume(self) -> None:
        self._canvas.repaint()

    def key_hints(self) -> Keys:
        return [(self._keymap.shown(key), does) for key, does in key_hints_for(self.selection, self.LAST_KEYS)]

    def bound_key(self, event: events.Key) -> str:
        """The player may have chosen other keys for this screen's jobs."""
        return self._keymap.default_for(event.character) or event.key

    async def action_choose(self) -> None:
        """Acts on what is under the cursor, for Enter or a second click."""
        raise NotImplementedError

    # The cursor

    def action_move(self, dx: int, dy: int) -> None:
        selection = self.selection
        if selection.browsing:
            selection.browsing = self._space_toward(selection.browsing, (dx, dy))
        elif selection.picker:
            selection.proposed = None
            self._move_picker(selection.picker, dx, dy)
        self.show()

    def _space_toward(self, start: str, direction: Point) -> str:
        """Where an arrow key leads while browsing. At the edge of the map, that is `start`."""
        selection = self.selection
        viewport = self.game_layout.viewport
        stride = viewport.overview_stride if selection.overview else 1
        reached = start
        for _ in range(stride):
            reached = viewport.toward(selection.scene, reached, selection.spaces, direction) or reached
        return reached

    def _move_picker(self, picker: Picker, dx: int, dy: int) -> None:
        """On the map, goes to the nearest option that way. In the list, or with none that way, goes round in order."""
        step = dx + dy  # right and down are forwards
        mapped = picker.mapped
        if picker.cursor not in mapped:
            picker.step(step, picker.listed or mapped)
            return
        nearest = self.game_layout.viewport.toward(self.selection.scene, picker.cursor, mapped, (dx, dy))
        if nearest:
            picker.cursor = nearest
        else:
            picker.step(step, mapped)

    def action_step(self, by: int) -> None:
        selection = self.selection
        if selection.browsing and not selection.overview:
            selection.browsing = self._next_to_browse(selection.browsing, by)
        elif selection.picker and not selection.browsing:
            selection.proposed = None
            selection.picker.step(by)
        self.show()

    def _next_to_browse(self, current: str, by: int) -> str:
        selection = self.selection
        if selection.scrolls and selection.counters:
            names = list(selection.counters)  # there are too many spaces to step through
        else:
            names = [*selection.spaces, *selection.counters]
        if current in names:
            return names[(names.index(current) + by) % len(names)]
        counters_here = selection.counters_in(current)
        return counters_here[0] if counters_here else names[0]

    def action_switch(self) -> None:
        """Goes between the options on the map and those in the list."""
        picker = self.selection.picker
        if picker:
            others = picker.mapped if picker.cursor in picker.listed else picker.listed
            if others:
                self.selection.point_at(others[0])
        self.show()

    async def action_jump(self) -> None:
        # Imported here so that the game opens sooner.
        from maproom.tui.screens.dialogs.finder import Finder
        from maproom.tui.widgets.listing import Item

        targets = self._jump_targets()

        async def jump(number: int) -> None:
            self.selection.point_at(targets[number].id)
            self.show()

        items = [Item(target, number) for number, target in enumerate(targets)]
        await self.navigator.show(Finder("Jump to", ("Id", "Name", "Side", "In"), items, jump))

    def _jump_targets(self) -> list[_JumpTarget]:
        """The troops that can be picked, then the others on the map, then the places."""
        selection = self.selection
        scenario = selection.match.game.scenario
        options = selection.picker.options if selection.picker else []
        offered = []
        others = []
        for counter in selection.scene.counters:
            side_name = scenario.side(counter.side).name
            target = _JumpTarget(counter.id, counter.name, side_name, counter.space or counter.status)
            if counter.id in options:
                offered.append(target)
            elif counter.space:
                others.append(target)
        places = [_JumpTarget(space, name) for space, name in self.session.presenter.map.landmarks().items()]
        return offered + others + places

    async def on_click(self, event: events.Click) -> None:
        """A first click points, and a second chooses."""
        selection = self.selection
        names = self.game_layout.viewport.names_at(selection.scene, event.x, event.y - MAP_TOP)
        options = selection.picker.options if selection.picker else []
        offered = [name for name in names if name in options]
        if offered and self._is_picking(offered[0]):
            self.run_between_keys(self.action_choose)
        elif offered:
            selection.point_at(offered[0])
        elif names:
            selection.point_at(names[0])
        self.show()

    def _is_picking(self, option: str) -> bool:
        """Whether Enter would take this option."""
        selection = self.selection
        if selection.picker is None or selection.browsing or selection.proposed:
            return False
        return selection.picker.cursor == option

    # The view

    def action_browse(self) -> None:
        if self.selection.browsing:
            self.selection.stop_browsing()
        else:
            self.selection.browsing = self._space_in_view()
        self.show()

    def action_overview(self) -> None:
        selection = self.selection
        if selection.overview:
            selection.stop_browsing()
        elif selection.scrolls:
            selection.browsing = self._space_in_view()
            selection.overview = True
        self.show()

    def action_zoom(self, by: int) -> None:
        if self.game_layout.viewport.zoom(by):
            self.show()
        else:
            self.show(f"The map goes no {'larger' if by > 0 else 'smaller'}.")

    def action_overlay(self) -> None:
        """Shades each overlay in turn, and then none."""
        layout = self.game_layout
        overlays = self.selection.overlays
        following = 0 if layout.overlay is None else layout.overlay + 1
        layout.overlay = following if following < len(overlays) else None
        self.show(None if overlays else "This game has no zones to shade.")

    def action_numbers(self) -> None:
        if isinstance(self.session.presenter.map, HexMap):
            self.game_layout.numbered = not self.game_layout.numbered
            self.show()
        else:
            self.show("This map has no hexes to number.")

    def _space_in_view(self) -> str:
        """Where browsing starts: at the cursor, or else in the middle of a map that scrolls, or at the first space."""
        selection = self.selection
        candidates = [selection.highlights().cursor or ""]
        if selection.scrolls:
            middle_x = self.size.width // 3  # the panels take the right of the screen
            candidates += self.game_layout.viewport.names_at(selection.scene, middle_x, self.size.height // 2)
        candidates += selection.spaces
        return next(selection.space_of(name) for name in candidates if selection.is_on_map(name))

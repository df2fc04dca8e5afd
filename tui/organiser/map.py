"""The event's map, on the same screen as any game."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from textual.binding import BindingType

from maproom.core.analysis.review import Study
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, Move, Side
from maproom.core.tournament import controls
from maproom.core.tournament.tournament import Change, Event
from maproom.tui.organiser.open_tournament import Office
from maproom.tui.render.cell_grid import Span
from maproom.tui.screens.base import bind
from maproom.tui.screens.game.screen import GameScreen
from maproom.tui.session.session import Sitting

Commands = Callable[[], list[Side]]
"""The side that a member may move for just now, if any. The organiser needs none, and moves them all."""


class MapSitting(Sitting):
    def __init__(self, office: Office, commands: Commands | None, news: bool) -> None:
        """With `news`, it opens on the reports of the turn's battles."""
        self._office, self._commands = office, commands
        super().__init__(office.event.match)
        self._briefed = True
        if not news:
            self._read = (len(self.match.plies), 0)
        self._find_report()

    @property
    def humans(self) -> list[Side]:
        return self._commands() if self._commands else super().humans

    @property
    def waiting(self) -> str | None:
        event, mover = self._office.event, self.match.to_move
        if event.stage in ("pairing", "playing"):
            return "the map moves on when the tables have their results"
        if mover and self._commands and mover not in self._commands():
            return "the organiser has dice to enter" if mover == CHANCE else f"it is the {event.side_name(mover)} move"
        return None

    @property
    def can_undo(self) -> bool:
        return bool(self.humans) and controls.undo_to(self._office.event, self._side) is not None

    @property
    def _side(self) -> Side | None:
        if self._commands is None:
            return None
        if not self._commands():
            raise MaproomError("only a High Command moves on the map")
        return self._commands()[0]

    def follow(self) -> bool:
        self._office.follow()
        moved = self._office.event.match.record != self.match.record
        if moved:
            self._adopt(self._office.event.match)
        return moved

    def _make(self, move: Move) -> None:
        self._enter(lambda event: controls.play(event, move, self._side))

    def _take_back(self) -> None:
        self._enter(lambda event: controls.undo(event, self._side))

    def _enter(self, change: Change) -> None:
        def unless_stale(event: Event) -> Event:
            if event.match.record != self.match.record:
                raise MaproomError("the map has moved on elsewhere, so that was not done. This is the position now")
            return change(event)

        try:
            self._office.enter(unless_stale)
        finally:
            self.follow()


class EventMap(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind([("n", "skip")])  # it means "next" in the console
    LAST_KEYS = (("v", "review"), ("w", "what if"), ("?", "help"), ("q", "back"))

    def __init__(self, office: Office, commands: Commands | None = None, *, news: bool = False) -> None:
        super().__init__(MapSitting(office, commands, news), office.app.look)
        self._office, self._had_moves = office, office.event.stage == "map"

    def on_mount(self) -> None:
        office = self._office
        self.follow(
            lambda: office.file.may_have_changed() or office.event.match.record != self.session.match.record,
            self.catch_up,
        )

    def study(self) -> Study:
        return replace(super().study(), campaign=self._office.event.campaign)

    async def _moved_on(self, notice: Span | str | None = None, after: Move | None = None) -> None:
        """Goes back to the console once the map has no more to ask or to tell."""
        done = self._office.event.stage != "map"
        if self._had_moves and done and not self.session.report and not notice and self.is_active:
            self._office.points_at = self._office.event.book.serial  # a game that has just been given its table
            await self.action_close()
        else:
            self._had_moves |= not done
            await super()._moved_on(notice, after)

    async def action_choose(self) -> None:
        await (self.action_close() if self.attention.mode in ("wait", "over") else super().action_choose())

    async def action_back(self) -> None:
        focus = self.attention
        partway = focus.browsing or focus.proposed or (focus.picker and focus.picker.can_go_back)
        await (super().action_back() if partway else self.action_close())

    async def action_menu(self) -> None:
        await self.action_close()

    async def action_save_as(self) -> None:
        self.show("The event is saved after every entry.")


async def open_map(office: Office) -> None:
    await office.show(EventMap(office))


async def open_map_if_waiting(office: Office) -> None:
    if office.event.stage == "map":
        await office.show(EventMap(office, news=office.event.in_rounds))

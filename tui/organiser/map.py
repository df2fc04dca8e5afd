"""The event's map, on the same screen as any game."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from textual.binding import BindingType

from maproom.core.analysis.review import Review
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, Move, Side
from maproom.core.tournament import controls
from maproom.core.tournament.tournament import Change, Tournament
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.render.cell_grid import Span
from maproom.tui.screens.base import bind
from maproom.tui.screens.game.screen import GameScreen
from maproom.tui.session.session import Session

Commands = Callable[[], list[Side]]
"""The side that a member may move for just now, if any. The organiser needs none, and moves them all."""


class TournamentSession(Session):
    def __init__(self, opened: OpenTournament, commands: Commands | None, news: bool) -> None:
        """With `news`, it opens on the reports of the turn's battles."""
        self._opened, self._commands = opened, commands
        super().__init__(opened.tournament.match)
        self._reports.skip_briefing()
        if not news:
            self._reports.resume_at((len(self.match.plies), 0))
        self._find_report()

    @property
    def humans(self) -> list[Side]:
        return self._commands() if self._commands else super().humans

    @property
    def waiting(self) -> str | None:
        tournament, mover = self._opened.tournament, self.match.to_move
        if tournament.stage in ("pairing", "playing"):
            return "the map moves on when the tables have their results"
        if mover and self._commands and mover not in self._commands():
            return (
                "the organiser has dice to enter"
                if mover == CHANCE
                else f"it is the {tournament.side_name(mover)} move"
            )
        return None

    @property
    def can_undo(self) -> bool:
        return bool(self.humans) and controls.undo_to(self._opened.tournament, self._side) is not None

    @property
    def _side(self) -> Side | None:
        if self._commands is None:
            return None
        if not self._commands():
            raise MaproomError("only a High Command moves on the map")
        return self._commands()[0]

    def follow(self) -> bool:
        self._opened.follow()
        moved = self._opened.tournament.match.record != self.match.record
        if moved:
            self._adopt(self._opened.tournament.match)
        return moved

    def _store_move(self, move: Move) -> None:
        self._enter(lambda tournament: controls.play(tournament, move, self._side))

    def _store_undo(self) -> None:
        self._enter(lambda tournament: controls.undo(tournament, self._side))

    def _enter(self, change: Change) -> None:
        def unless_stale(tournament: Tournament) -> Tournament:
            if tournament.match.record != self.match.record:
                raise MaproomError("the map has moved on elsewhere, so that was not done. This is the position now")
            return change(tournament)

        try:
            self._opened.enter(unless_stale)
        finally:
            self.follow()


class TournamentMapScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind([("n", "skip")])  # it means "next" in the console
    LAST_KEYS = (("v", "review"), ("w", "what if"), ("?", "help"), ("q", "back"))

    def __init__(self, opened: OpenTournament, commands: Commands | None = None, *, news: bool = False) -> None:
        super().__init__(TournamentSession(opened, commands, news), opened.user.look)
        self._opened, self._had_moves = opened, opened.tournament.stage == "map"

    def on_mount(self) -> None:
        opened = self._opened
        self.follow(
            lambda: opened.file.may_have_changed() or opened.tournament.match.record != self.session.match.record,
            self.catch_up,
        )

    def review(self) -> Review:
        return replace(super().review(), campaign=self._opened.tournament.campaign)

    async def _moved_on(self, notice: Span | str | None = None, after: Move | None = None) -> None:
        """Goes back to the console once the map has no more to ask or to tell."""
        done = self._opened.tournament.stage != "map"
        if self._had_moves and done and not self.session.report and not notice and self.is_active:
            self._opened.points_at = self._opened.tournament.book.serial  # a game that has just been given its table
            await self.action_close()
        else:
            self._had_moves |= not done
            await super()._moved_on(notice, after)

    async def action_choose(self) -> None:
        await (self.action_close() if self.selection.mode in ("wait", "over") else super().action_choose())

    async def action_back(self) -> None:
        focus = self.selection
        partway = focus.browsing or focus.proposed or (focus.picker and focus.picker.can_go_back)
        await (super().action_back() if partway else self.action_close())

    async def action_menu(self) -> None:
        await self.action_close()

    async def action_save_as(self) -> None:
        self.show("The event is saved after every entry.")


async def open_map(opened: OpenTournament) -> None:
    await opened.show(TournamentMapScreen(opened))


async def open_map_if_waiting(opened: OpenTournament) -> None:
    if opened.tournament.stage == "map":
        await opened.show(TournamentMapScreen(opened, news=opened.tournament.in_rounds))

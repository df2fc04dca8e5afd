"""A tournament's map, on the same screen as any game."""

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
from maproom.tui.screens.base import Key, bind
from maproom.tui.screens.game.keys import GAME_KEYS, SHORTCUT_KEYS
from maproom.tui.screens.game.screen import GameScreen
from maproom.tui.session.session import Session

CommandedSide = Callable[[], Side | None]
"""Returns the side whose High Command a club member is in just now, if any."""

_UNUSED_KEYS = ("e", "p")  # an estimate is of the dice game, and p prints
_REWORDED_KEYS = {
    "u": "Undo the last move, as far back as a result",
    "0-9": "Enter a roll that the map asks for",
    "v": "Review the campaign so far",
}


class TournamentSession(Session):
    """The match that is a tournament's map. Its moves are saved in the tournament's file."""

    has_shortcuts = False

    def __init__(self, opened: OpenTournament, commanded_side: CommandedSide | None, *, show_reports: bool) -> None:
        """The organiser has no `commanded_side`, and moves for all.

        With `show_reports`, it opens on the reports of the turn's battles.
        """
        self._opened = opened
        self._commanded_side = commanded_side
        super().__init__(opened.tournament.match)
        self._reports.skip_briefing()
        if not show_reports:
            self._reports.resume_at((len(self.match.plies), 0))
        self._find_report()

    @property
    def humans(self) -> list[Side]:
        if self._commanded_side is None:
            return super().humans
        side = self._commanded_side()
        return [side] if side else []

    @property
    def wait_reason(self) -> str | None:
        tournament = self._opened.tournament
        mover = self.match.to_move
        if tournament.stage in ("pairing", "playing"):
            return "the map moves on when the tables have their results"
        if mover is None or self._commanded_side is None or mover == self._commanded_side():
            return None
        if mover == CHANCE:
            return "the organiser has dice to enter"
        return f"it is the {tournament.side_name(mover)} move"

    @property
    def can_undo(self) -> bool:
        return (
            bool(self.humans) and controls.length_after_undo(self._opened.tournament, self._acting_side()) is not None
        )

    @property
    def is_behind(self) -> bool:
        """Whether the open tournament has moves that this session has yet to follow."""
        return self._opened.tournament.match.record != self.match.record

    def would_be_final(self, move: Move) -> bool:
        """The organiser can rewind anything."""
        return self._commanded_side is not None and super().would_be_final(move)

    def finish_needless_steps(self) -> None:
        """Finishes none, so that an event doesn't end because somebody has looked at its map."""

    def follow(self) -> bool:
        self._opened.reload()
        if not self.is_behind:
            return False
        self._adopt(self._opened.tournament.match)
        return True

    def _acting_side(self) -> Side | None:
        """Returns the member's side, or None for the organiser. Raises MaproomError for a member with no command."""
        if self._commanded_side is None:
            return None
        side = self._commanded_side()
        if side is None:
            raise MaproomError("only a High Command moves on the map")
        return side

    def _store_move(self, move: Move) -> None:
        self._apply(lambda tournament: controls.play(tournament, move, self._acting_side()))

    def _store_undo(self) -> None:
        self._apply(lambda tournament: controls.undo(tournament, self._acting_side()))

    def _apply(self, change: Change) -> None:
        def change_unless_stale(tournament: Tournament) -> Tournament:
            if tournament.match.record != self.match.record:
                raise MaproomError("the map has moved on elsewhere, so that was not done. This is the position now")
            return change(tournament)

        try:
            self._opened.apply(change_unless_stale)
        finally:
            self.follow()


def _map_keys() -> tuple[Key, ...]:
    """Returns a game's keys, less those that an event has no use for."""
    keys = []
    for key in GAME_KEYS:
        if key not in SHORTCUT_KEYS and key.shown not in _UNUSED_KEYS:
            keys.append(key._replace(does=_REWORDED_KEYS.get(key.shown, key.does)))
    return tuple(keys)


class TournamentMapScreen(GameScreen):
    """Opens over the console or a member's page, and closes by itself once the map has no more moves to ask for."""

    BINDINGS: ClassVar[list[BindingType]] = bind([("n", "skip")])  # it means "next" in the console
    KEYS = _map_keys()
    LAST_KEYS = (("v", "review"), ("w", "what if"), ("?", "help"), ("q", "back"))

    def __init__(
        self, opened: OpenTournament, commanded_side: CommandedSide | None = None, *, show_reports: bool = False
    ) -> None:
        self._tournament_session = TournamentSession(opened, commanded_side, show_reports=show_reports)
        super().__init__(self._tournament_session, opened.user.display_options)
        self._opened = opened
        self._has_asked_for_moves = opened.tournament.stage == "map"

    def on_mount(self) -> None:
        self.follow(self._is_outdated, self.catch_up)

    def _is_outdated(self) -> bool:
        return self._opened.file.may_have_changed() or self._tournament_session.is_behind

    def review(self) -> Review:
        return replace(super().review(), campaign=self._opened.tournament.campaign)

    async def refresh_from_session(self, notice: Span | str | None = None) -> None:
        tournament = self._opened.tournament
        if tournament.stage == "map":
            self._has_asked_for_moves = True
        elif self._has_asked_for_moves and not self.session.report and not notice and self.is_active:
            self._opened.cursor_target = tournament.book.serial  # a game that has just been given its table
            await self.action_close()
            return
        await super().refresh_from_session(notice)

    async def action_choose(self) -> None:
        if self.selection.mode in ("wait", "over"):
            await self.action_close()
        else:
            await super().action_choose()

    async def action_back(self) -> None:
        selection = self.selection
        if selection.browsing or selection.proposed or (selection.picker and selection.picker.can_go_back):
            await super().action_back()
        else:
            await self.action_close()

    async def action_menu(self) -> None:
        await self.action_close()

    async def action_estimate(self) -> None:
        self.show("There is nothing to estimate: the battles are fought at the tables.")

    async def action_edit(self) -> None:
        self.show("The sheets are printed from the console.")

    async def action_save_as(self) -> None:
        self.show("The event is saved after every entry.")


async def open_map(opened: OpenTournament) -> None:
    await opened.show(TournamentMapScreen(opened))


async def open_map_if_waiting(opened: OpenTournament) -> None:
    """Opens the map if it has moves to be made."""
    if opened.tournament.stage == "map":
        await opened.show(TournamentMapScreen(opened, show_reports=opened.tournament.in_rounds))

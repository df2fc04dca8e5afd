"""An event as one keyboard has it, and the ways to change it."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual.screen import Screen

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.tournament.tournament import Change, Tournament
from maproom.saves.storage.save_file import SaveError
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Span
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.widgets.menu import Action, Choice

_LINES_TOLD = 4


def now() -> int:
    return int(time.time())


class OpenTournament:
    """`event` changes only once the change is on disk."""

    def __init__(self, navigator: Navigator, file: TournamentFile) -> None:
        self.navigator = navigator
        self.user = navigator.user
        self.file = file
        self.by = navigator.user.login
        self.tournament: Tournament = file.read()
        self.notice: Span | None = None
        """What came of the last thing that was done."""
        self.points_at: int | None = None
        """A table or a player for the cursor to go to."""
        self.redraw: Callable[[], None] = lambda: None

    def enter(self, change: Change) -> None:
        """Raises if the change is refused, or can't be saved."""
        logged = len(self.tournament.book.audit)
        try:
            self.tournament = self.file.enter(change, self.by)
        except SaveError as error:
            raise MaproomError(f"that was not done, as it can't be saved: {error.cause}") from None
        finally:
            self.follow()
        lines = [entry.text for entry in self.tournament.book.audit[logged:]]
        self.tell(" ".join(lines if len(lines) <= _LINES_TOLD else lines[-1:]))

    def check_command(self, tournament: Tournament, side: Side) -> Tournament:
        """Roles change while dialogs are open, so each step of giving orders asks again."""
        player = tournament.logged_in(self.by)
        if self.by and not self.user.is_organiser and not (player and player.commands == side):
            raise MaproomError(f"you are not in the {tournament.side_name(side)} High Command")
        return tournament

    def in_this_round(self) -> Callable[[Change], Change]:
        seen = self.tournament.round_number, self.tournament.open_round is None

        def checked(tournament: Tournament) -> Tournament:
            if (tournament.round_number, tournament.open_round is None) != seen:
                raise MaproomError("the round has just moved on elsewhere, so that was not done")
            return tournament

        return lambda change: lambda tournament: change(checked(tournament))

    def guarded(self, action: Action) -> Action:
        """The deed, with a refusal made into the notice."""

        async def do() -> None:
            try:
                await action()
            except MaproomError as error:
                self.refuse(error)

        return do

    def action(self, change: Change, then: Action | None = None) -> Action:
        """A dialog may stand open while another console moves the event on, so the deed is for this round only."""
        change = self.in_this_round()(change)

        async def do() -> None:
            self.enter(change)
            if then:
                await then()

        return self.guarded(do)

    def confirmed(self, question: str, cost: str, label: str, change: Change) -> Action:
        choices = [Choice("b", "Back"), Choice("y", label, self.action(change))]
        return lambda: self.show(Dialog(question, choices, cost))

    def tell(self, text: str) -> None:
        self.notice = (text, palette.TONES["strong"]) if text else None
        self.redraw()

    def refuse(self, error: MaproomError) -> None:
        self.notice = sentence(str(error)), palette.ALARM
        self.redraw()

    def follow(self) -> None:
        """Takes in what has been entered elsewhere."""
        with suppress(SaveError):  # the next change will say what is wrong
            if self.file.changed():
                self.tournament = self.file.read()

    def show(self, screen: Screen[None]) -> Awaitable[None]:
        return self.navigator.show(screen)

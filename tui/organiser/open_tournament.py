"""An event as one keyboard has it, and the ways to change it."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from textual.screen import Screen

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.tournament.tournament import Change, Event
from maproom.saves.storage.save_file import SaveError
from maproom.saves.storage.tournament_file import EventFile
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Span
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Choice, Deed

if TYPE_CHECKING:
    from maproom.tui.app import MaproomApp

_LINES_TOLD = 4


def now() -> int:
    return int(time.time())


class Office:
    """`event` changes only once the change is on disk."""

    def __init__(self, app: "MaproomApp", file: EventFile) -> None:
        self.app, self.file, self.by = app, file, app.member
        self.event: Event = file.read()
        self.notice: Span | None = None
        """What came of the last thing that was done."""
        self.points_at: int | None = None
        """A table or a player for the cursor to go to."""
        self.redraw: Callable[[], None] = lambda: None

    def enter(self, change: Change) -> None:
        """Raises if the change is refused, or can't be saved."""
        logged = len(self.event.book.audit)
        try:
            self.event = self.file.enter(change, self.by)
        except SaveError as error:
            raise MaproomError(f"that was not done, as it can't be saved: {error.cause}") from None
        finally:
            self.follow()
        lines = [entry.text for entry in self.event.book.audit[logged:]]
        self.tell(" ".join(lines if len(lines) <= _LINES_TOLD else lines[-1:]))

    def check_command(self, event: Event, side: Side) -> Event:
        """Roles change while dialogs are open, so each step of giving orders asks again."""
        player = event.logged_in(self.by)
        if self.by and not self.app.is_organiser and not (player and player.commands == side):
            raise MaproomError(f"you are not in the {event.side_name(side)} High Command")
        return event

    def in_this_round(self) -> Callable[[Change], Change]:
        seen = self.event.round_number, self.event.open_round is None

        def checked(event: Event) -> Event:
            if (event.round_number, event.open_round is None) != seen:
                raise MaproomError("the round has just moved on elsewhere, so that was not done")
            return event

        return lambda change: lambda event: change(checked(event))

    def guarded(self, deed: Deed) -> Deed:
        """The deed, with a refusal made into the notice."""

        async def do() -> None:
            try:
                await deed()
            except MaproomError as error:
                self.refuse(error)

        return do

    def deed(self, change: Change, then: Deed | None = None) -> Deed:
        """A dialog may stand open while another console moves the event on, so the deed is for this round only."""
        change = self.in_this_round()(change)

        async def do() -> None:
            self.enter(change)
            if then:
                await then()

        return self.guarded(do)

    def confirmed(self, question: str, cost: str, label: str, change: Change) -> Deed:
        choices = [Choice("b", "Back"), Choice("y", label, self.deed(change))]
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
                self.event = self.file.read()

    def show(self, screen: Screen[None]) -> Awaitable[None]:
        return self.app.push_screen(screen)

"""A tournament that is open at this terminal, and the ways in which its screens change it."""

from collections.abc import Awaitable, Callable

from textual.screen import Screen

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament.tournament import Change, Tournament
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Span
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.widgets.menu import Action, Choice

_MOST_LOG_LINES_IN_NOTICE = 4
_DELETED = "it has been deleted"


class OpenTournament:
    """What a screen shares with its dialogs: the tournament, its file, and the notice of the last thing done.

    Other consoles may have the same file open. `tournament` changes only once the change is on disk.
    """

    def __init__(self, navigator: Navigator, file: TournamentFile) -> None:
        self.navigator = navigator
        self.user = navigator.user
        self.file = file
        self.tournament: Tournament = file.read()
        self.fault: str | None = None
        """Why the file's last change couldn't be read, so that `tournament` may be out of date."""
        self.notice: Span | None = None
        """What came of the last thing that was done."""
        self.cursor_target: int | None = None
        """The id of a table or player that the console's cursor should go to."""
        self.redraw: Callable[[], None] = lambda: None
        """Set by the screen that shows the notice."""

    def apply(self, change: Change) -> None:
        """Saves a change, and shows what it added to the audit log.

        Raises MaproomError if the change is refused, or can't be saved.
        """
        old_log_length = len(self.tournament.book.audit)
        try:
            self.tournament = self.file.enter(change, self.user.login)
        except SaveError as error:
            raise MaproomError(f"that was not done, as it can't be saved: {error.cause_and_advice}") from None
        finally:
            self.reload()
        new_lines = [entry.text for entry in self.tournament.book.audit[old_log_length:]]
        if len(new_lines) > _MOST_LOG_LINES_IN_NOTICE:
            self.show_notice(new_lines[-1])
        else:
            self.show_notice(" ".join(new_lines))

    def may_have_changed(self) -> bool:
        """Whether the file has been written, deleted or put back since `reload`. It is cheap enough to poll."""
        return self.file.may_have_changed() or self._is_deleted() != (self.fault == _DELETED)

    def reload(self) -> None:
        """Reads the file again, if it has changed. A failure is kept in `fault`, and not raised."""
        is_written = self.file.changed()
        if self._is_deleted():
            self.fault = _DELETED
            return
        if not is_written and self.fault != _DELETED:
            return
        try:
            self.tournament = self.file.read()
        except SaveError as error:
            self.fault = error.cause
        else:
            self.fault = None

    def _is_deleted(self) -> bool:
        try:
            return not self.file.path.exists()
        except OSError:  # its folder can't be read just now, which says nothing of the file
            return False

    # Actions, for the choices of a dialog

    def action_for(self, change: Change, then: Action | None = None) -> Action:
        """Returns an action that applies the change and runs `then`, or shows why the change was refused.

        A dialog may stand open while another console moves on, so the action is refused in any later round.
        """
        tournament_when_offered = self.tournament

        def change_in_same_round(tournament: Tournament) -> Tournament:
            check_same_round(tournament, tournament_when_offered)
            return change(tournament)

        async def action() -> None:
            self.apply(change_in_same_round)
            if then:
                await then()

        return self.showing_errors(action)

    def confirmed_action_for(self, change: Change, *, question: str, warning: str, label: str) -> Action:
        """Like `action_for`, but the action asks first. `label` is that of the choice that goes ahead."""
        choices = [Choice("b", "Back"), Choice("y", label, self.action_for(change))]
        return lambda: self.show(Dialog(question, choices, warning))

    def showing_errors(self, action: Action) -> Action:
        """Wraps an action, so that a MaproomError from it becomes the notice."""

        async def wrapped() -> None:
            try:
                await action()
            except MaproomError as error:
                self.notice = (sentence(str(error)), palette.ALARM)
                self.redraw()

        return wrapped

    # Showing

    def show_notice(self, text: str) -> None:
        self.notice = (text, palette.TONES["strong"]) if text else None
        self.redraw()

    def show(self, screen: Screen[None]) -> Awaitable[None]:
        return self.navigator.show(screen)


def check_same_round(tournament: Tournament, earlier: Tournament) -> None:
    """Raises MaproomError if a round has been paired, unpaired, closed or reopened since `earlier`."""
    is_paired = tournament.open_round is not None
    was_paired = earlier.open_round is not None
    if tournament.round_number != earlier.round_number or is_paired != was_paired:
        raise MaproomError("the round has just moved on elsewhere, so that was not done")

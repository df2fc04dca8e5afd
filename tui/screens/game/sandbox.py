"""A sandbox: a game of its own, played on from a position of another game, whose screen stays open under it."""

from functools import partial
from random import Random
from typing import Any

from maproom.core.analysis.review import Review
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import AnyGame, Side
from maproom.core.engine.match import HUMAN, Match, Origin
from maproom.tui.screens.choices import ways_out, ways_to_study
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.game_rows import DICE_ROW, chosen_dice
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.game.position_screen import PositionScreen
from maproom.tui.screens.game.screen import GameScreen
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session.new_match import new_seed, opponents, seating
from maproom.tui.session.saved import SavedSession
from maproom.tui.session.session import Session
from maproom.tui.session.unsaved import UnsavedSession
from maproom.tui.widgets.menu import Action, Choice

_MOST_OPEN_SANDBOXES = 8
_SAVED = "The sandbox is saved as a game of its own, under Load a game."
_UNSAVED = "On a club server, a sandbox lasts only until you leave it."
_UNRATES = "Your own game is not over, so it will count as hinted, and will not be rated."


class SandboxScreen(GameScreen):
    LAST_KEYS = (("?", "help"), ("q", "sandbox menu"))

    def __init__(self, navigator: Navigator, match: Match) -> None:
        user = navigator.user
        session = UnsavedSession(match) if user.login else SavedSession.start(user.library, match)
        session.finish_report()  # the briefing is for the start of a game
        super().__init__(session, user.display_options)
        self._outer_session = user.session
        if isinstance(session, SavedSession):
            user.session = session

    async def action_save_as(self) -> None:
        if self.user.login:
            self.show(_UNSAVED)
        else:
            await super().action_save_as()

    async def action_menu(self) -> None:
        navigator = self.navigator
        choices = [Choice("b", "Back to the game"), Choice("x", "Leave the sandbox", self._leave)]
        if not self.user.login:
            choices.append(Choice("s", "Save by name", self.action_save_as))
        choices += ways_to_study(navigator, self.review())
        choices += ways_out(navigator)
        await navigator.show(Dialog("Sandbox", choices, _saving_note(navigator)))

    async def _leave(self) -> None:
        self.user.session = self._outer_session
        await self.action_close()


def forked(review: Review, plies: int | None) -> Any:
    """The state after that many plies or, with None, after all, with its secrets drawn afresh.

    Raises a MaproomError if this review may not be played on from.
    """
    if review.refusal:
        raise MaproomError(review.refusal)
    if plies is None:
        plies = len(review.match.plies)
    return review.fork(plies, Random(new_seed()))


def seating_form(navigator: Navigator, title: str, game: AnyGame, state: Any, branch_of: Match | None) -> Form:
    """A form that asks who plays each side, and opens the sandbox.

    A branch of another match is a what-if, and starts with that match's players. The computer can be asked
    anything in it, so a game that is still being played counts as hinted from then on.
    Raises a MaproomError if the game is over in that state, or too many sandboxes are open.
    """
    if game.to_move(state) is None:
        raise MaproomError("the game is over here: go back to an earlier point in its review")
    if sum(isinstance(screen, SandboxScreen) for screen in navigator.screen_stack) >= _MOST_OPEN_SANDBOXES:
        raise MaproomError(f"{_MOST_OPEN_SANDBOXES} sandboxes are open, one on another: leave one first")
    computers = {level: label for level, label in opponents(game.scenario).items() if level != HUMAN}
    players = {HUMAN: "Played at this keyboard"} | computers
    sides = game.scenario.sides
    live_session = _unhinted_session(navigator, branch_of) if branch_of else None

    def start(values: Values) -> Action:
        chosen = {side.id: values[_seat_row_id(side.id)] for side in sides}
        if HUMAN not in chosen.values():
            raise MaproomError("at least one side must be played at this keyboard")
        match = Match.begin(game, seed=new_seed(), dice=chosen_dice(values), seats=chosen, origin=Origin(state))
        if branch_of:
            match = match.marked("what-if")
        if live_session:
            live_session.note_assistance()
        return partial(navigator.show, SandboxScreen(navigator, match))

    seat_rows = [Row(_seat_row_id(side.id), f"The {side.people}", players) for side in sides]
    seats = branch_of.seats if branch_of else seating(game, None, None)
    values = {_seat_row_id(side): player for side, player in seats.items()}
    effect = _UNRATES if live_session else "Nothing else changes."
    note = f"Play on from this position with new dice. {effect} {_saving_note(navigator)}"
    return Form(title, [*seat_rows, DICE_ROW], start, values=values, note=note, verb="play")


def _unhinted_session(navigator: Navigator, match: Match) -> Session | None:
    """The open session of an unfinished match, if it is for the player's record and has had no hint."""
    if match.result or match.is_what_if:
        return None
    sessions = [screen.live_session for screen in navigator.screen_stack if isinstance(screen, PositionScreen)]
    for session in filter(None, sessions):
        # By its seed, since the computer may have moved since the review began.
        if session.is_recorded and session.match.seed == match.seed and "hinted" not in session.match.marks:
            return session
    return None


def _seat_row_id(side: Side) -> str:
    return f"seat/{side}"


def _saving_note(navigator: Navigator) -> str:
    return _UNSAVED if navigator.user.login else _SAVED

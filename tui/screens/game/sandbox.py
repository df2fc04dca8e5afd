"""A sandbox: a game of its own, played on from another's position and laid over it."""

from collections.abc import Mapping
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
from maproom.tui.screens.game.screen import GameScreen
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session.new_match import new_seed, opponents
from maproom.tui.session.saved import SavedSession
from maproom.tui.session.unsaved import UnsavedSession
from maproom.tui.widgets.menu import Action, Choice

_DEEPEST = 8
_SAVED = "The sandbox is saved as a game of its own."
_UNSAVED = "On a club server, a sandbox lasts only until you leave it."


class SandboxScreen(GameScreen):
    LAST_KEYS = (("?", "help"), ("q", "sandbox menu"))

    def __init__(self, navigator: Navigator, match: Match) -> None:
        session = UnsavedSession(match) if navigator.user.login else SavedSession.start(navigator.user.library, match)
        session.finish_report()  # the briefing is for the start of a game
        super().__init__(session, navigator.user.look)
        self._below = navigator.user.session
        if isinstance(session, SavedSession):
            navigator.user.session = session

    async def action_save_as(self) -> None:
        if self.user.login:
            self.show(_UNSAVED)
        else:
            await super().action_save_as()

    async def action_menu(self) -> None:
        navigator = self.navigator
        choices = [
            Choice("b", "Back to the game"),
            Choice("x", "Leave the sandbox", self._leave),
            *[Choice("s", "Save by name", self.action_save_as)] * (not navigator.user.login),
            *ways_to_study(navigator, self.review()),
            *ways_out(navigator),
        ]
        await navigator.show(Dialog("Sandbox", choices, _UNSAVED if navigator.user.login else _SAVED))

    async def _leave(self) -> None:
        self.user.session = self._below
        await self.action_close()


def forked(review: Review, plies: int | None) -> Any:
    """The position after that many plies, by default all, with its secrets drawn afresh."""
    if review.refusal:
        raise MaproomError(review.refusal)
    return review.fork(len(review.match.plies) if plies is None else plies, Random(new_seed()))


def seating_form(navigator: Navigator, title: str, game: AnyGame, state: Any, seats: Mapping[Side, str]) -> Form:
    """Asks who plays each side, and opens the sandbox. A side that is not in `seats` starts as a player's."""
    if game.to_move(state) is None:
        raise MaproomError("the game is over here: go back to an earlier point in its review")
    if sum(isinstance(screen, SandboxScreen) for screen in navigator.screen_stack) >= _DEEPEST:
        raise MaproomError(f"{_DEEPEST} sandboxes are open, one on another: leave one first")
    players = {HUMAN: "Played at this keyboard"}
    players |= {level: reads for level, reads in opponents(game.scenario).items() if level != HUMAN}
    sides = game.scenario.sides

    def start(values: Values) -> Action:
        chosen = {side.id: values[f"seat/{side.id}"] for side in sides}
        if HUMAN not in chosen.values():
            raise MaproomError("at least one side must be played at this keyboard")
        match = Match.begin(game, seed=new_seed(), dice=chosen_dice(values), seats=chosen, origin=Origin(state))
        screen = SandboxScreen(navigator, match)
        return lambda: navigator.show(screen)

    rows = [*(Row(f"seat/{side.id}", f"The {side.people}", players) for side in sides), DICE_ROW]
    values = {f"seat/{side}": player for side, player in seats.items()}
    kept = _UNSAVED if navigator.user.login else _SAVED
    note = f"Play on from this position with new dice. Nothing else changes. {kept}"
    return Form(title, rows, start, values=values, note=note, verb="play")

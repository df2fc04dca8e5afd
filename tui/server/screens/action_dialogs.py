"""A game's actions as the choices of a menu, each with the question that it asks first."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.server.session.game_actions import GameAction
from maproom.tui.widgets.menu import Action, Choice

Afterwards = Callable[[Path | None], Awaitable[None]]
"""Is called once an action has been taken, with the game to open next if there is one."""

_CANDIDATE_ROW_ID = "member"


def action_choices(navigator: Navigator, actions: Sequence[GameAction], afterwards: Afterwards) -> list[Choice]:
    return [Choice(action.key, action.label, partial(ask, navigator, action, afterwards)) for action in actions]


async def ask(navigator: Navigator, action: GameAction, afterwards: Afterwards) -> None:
    """Takes an action once it is confirmed, or shows why it is refused."""
    take = partial(_take, navigator, action, afterwards)
    if action.candidates:
        await navigator.show(_candidate_form(action, afterwards))
    elif action.question:
        choices = [Choice("b", "Back"), Choice("y", "Yes", take)]
        await navigator.show(Dialog(action.label, choices, action.question))
    else:
        await take()


async def _take(navigator: Navigator, action: GameAction, afterwards: Afterwards) -> None:
    try:
        await afterwards(action.function())
    except MaproomError as error:
        await navigator.show(error_dialog(error))


def _candidate_form(action: GameAction, afterwards: Afterwards) -> Form:
    def submit(values: Values) -> Action:
        if not values[_CANDIDATE_ROW_ID]:
            raise MaproomError("choose a member first, with the arrows")
        return partial(afterwards, action.function(values[_CANDIDATE_ROW_ID]))

    # Nobody is chosen at first, so that an Enter too many gives no secrets away.
    row = Row(_CANDIDATE_ROW_ID, "Member", {"": "Choose one"} | {name: name for name in action.candidates})
    return Form(action.label, [row], submit, note=lambda values: action.question, verb="confirm")

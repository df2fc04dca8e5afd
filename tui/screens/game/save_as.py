"""Asks for a name, and saves a checkpoint under it."""

from collections.abc import Callable
from functools import partial

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.saves.storage.library import NAME_LIMIT, clean_name
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.widgets.menu import Action, Choice

_NOTE = "Every move is saved already. A name keeps this position to come back to."


async def save_as(navigator: Navigator, match: Match, on_saved: Callable[[str], None], name: str = "") -> None:
    """Opens the form, filled in with `name`. `on_saved` is called with the name once the match is stored."""

    async def write(name: str) -> None:
        try:
            navigator.user.library.save_as(match, name)
        except MaproomError as error:
            await navigator.show(error_dialog(error))
        else:
            on_saved(name)

    async def confirm_replacing(name: str) -> None:
        ask_again = partial(save_as, navigator, match, on_saved, name)
        choices = [Choice("k", "Keep it", ask_again), Choice("r", "Replace it", partial(write, name))]
        await navigator.show(Dialog("Name in use", choices, f"There is a save called {name}."))

    def submit(values: Values) -> Action:
        name = clean_name(values["name"])
        if navigator.user.library.checkpoint_path(name).exists():
            return partial(confirm_replacing, name)
        return partial(write, name)

    rows = [Row("name", "Name", limit=NAME_LIMIT)]
    await navigator.show(Form("Save by name", rows, submit, values={"name": name}, note=_NOTE))

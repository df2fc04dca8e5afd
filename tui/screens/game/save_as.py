"""Asks for a name, and saves a checkpoint under it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.saves.storage.library import NAME_LIMIT, clean_name
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Action, Choice

if TYPE_CHECKING:
    from maproom.tui.app import MaproomApp

_NOTE = "Every move is saved already. A name keeps this position to come back to."


async def save_as(app: "MaproomApp", match: Match, saved: Callable[[str], None], name: str = "") -> None:
    async def write(name: str) -> None:
        try:
            app.library.save_as(match, name)
        except MaproomError as error:
            await app.complain(error)
        else:
            saved(name)

    async def confirm(name: str) -> None:
        again = partial(save_as, app, match, saved, name)
        choices = [Choice("k", "Keep it", again), Choice("r", "Replace it", partial(write, name))]
        await app.push_screen(Dialog("Name in use", choices, f"There is a save called {name}."))

    def submit(values: Values) -> Action:
        name = clean_name(values["Name"])
        return partial(confirm if app.library.named(name).exists() else write, name)

    rows = [Row("Name", limit=NAME_LIMIT)]
    await app.push_screen(Form("Save by name", rows, submit, values={"Name": name}, note=_NOTE))

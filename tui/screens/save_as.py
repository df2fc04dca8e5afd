"""Asks for a name, and saves a checkpoint under it."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input

from maproom.core.errors import MaproomError
from maproom.core.match import Match
from maproom.saves.library import NAME_LIMIT, clean_name
from maproom.tui import palette
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.menus import Dialog, paragraph
from maproom.tui.widgets.field import Field
from maproom.tui.widgets.keyline import KeyLine
from maproom.tui.widgets.menu import Choice
from maproom.tui.widgets.page import Page
from maproom.tui.wording import sentence


class SaveAs(MaproomScreen, ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = bind([("enter", "save"), ("escape", "close")])

    def __init__(self, match: Match, saved: Callable[[str], None]) -> None:
        super().__init__()
        self._match, self._saved = match, saved

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Save by name"
            yield Page(paragraph("Every move is saved already. A name keeps this position to come back to."))
            yield Field(NAME_LIMIT)
            yield KeyLine([("enter", "save"), ("esc", "cancel")])

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Input))

    async def action_save(self, replace: bool = False) -> None:
        library = self.maproom.library
        try:
            name = clean_name(self.query_one(Input).value)
            if library.named(name).exists() and not replace:
                choices = [Choice("k", "Keep it"), Choice("r", "Replace it", partial(self.action_save, True))]
                await self.app.push_screen(Dialog("Name in use", choices, f"There is a save called {name}."))
                return
            library.save_as(self._match, name)
        except MaproomError as error:
            self.query_one(Page).show(paragraph(sentence(str(error)), palette.TONES["warning"]))
            return
        await self.action_close()
        self._saved(name)

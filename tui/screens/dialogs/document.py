"""One page to read, with a few things to do about it."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.menu import Choice
from maproom.tui.widgets.page import Page, PageContent
from maproom.tui.widgets.tab_bar import tab_bar

_SHOWN = {"left": "←", "right": "→"}


class Document(MaproomScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind([("escape,backspace,q", "close")])

    def __init__(self, title: str, page: PageContent, choices: Sequence[Choice]) -> None:
        """Each choice's key is Textual's name for one. The page closes before the choice's action runs."""
        super().__init__()
        self._heading = title
        self._page = page
        self._choices = choices

    def compose(self) -> ComposeResult:
        yield Canvas(self._title, id="tabs")
        yield Page(self._page)
        keys = [(_SHOWN.get(choice.key, choice.key), choice.label) for choice in self._choices]
        yield KeyLine([*keys, ("↑↓ space", "scroll"), ("esc", "back")])

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Page))

    async def take_key(self, event: events.Key) -> None:
        choice = next((choice for choice in self._choices if choice.key == event.key), None)
        if choice is None:
            await super().take_key(event)
            return
        await self.action_close()
        if choice.action:
            await choice.action()

    def _title(self, width: int, height: int) -> CellGrid:
        return tab_bar(self._heading, (), "", width)

"""Picks one of many, by typing part of it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen

from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.screens.base import LIST_KEYS, MaproomScreen, bind
from maproom.tui.screens.dialogs.box import Box
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.field import Field
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.listing import Item, Listing

_FILTER_LIMIT = 60


class Finder(MaproomScreen, ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [*LIST_KEYS, ("tab", "step(1)"), ("enter", "choose"), ("escape", "close")]
    )

    def __init__(
        self, title: str, headings: Sequence[str], items: Sequence[Item], chosen: Callable[[int], Awaitable[None]]
    ) -> None:
        super().__init__()
        self._heading = title
        self._chosen = chosen
        self._listing = Listing()
        self._text = ""
        self._listing.fill(headings, items)

    def compose(self) -> ComposeResult:
        with Box(self._heading):
            yield Field(_FILTER_LIMIT)
            yield Canvas(self._paint, id="rows")
            yield KeyLine([("letters", "find"), ("↑↓", "pick"), ("enter", "choose"), ("esc", "back")])

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Field))

    @property
    def takes_text(self) -> bool:
        return True

    def take_text(self, text: str) -> None:
        self.query_one(Field).add(text)

    def on_input_changed(self) -> None:
        self.action_step(0)

    def action_step(self, by: int) -> None:
        text = self.query_one(Field).value
        if text != self._text:
            self._text = text
            self._listing.find(text)
        self._listing.step(by)
        self.query_one("#rows", Canvas).repaint()

    async def action_choose(self) -> None:
        self.action_step(0)  # the message that the text has changed may still be on its way
        item = self._listing.picked
        if item:
            await self.action_close()
            await self._chosen(item.key)

    def _paint(self, width: int, height: int) -> CellGrid:
        no_match = [[(" Nothing matches.", palette.QUIET)]]
        return CellGrid.of(self._listing.lines(width, height) if self._listing.items else no_match, width, height)

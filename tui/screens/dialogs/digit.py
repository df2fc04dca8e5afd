"""Asks for a number that takes one key."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen

from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.dialogs.box import SCROLL_KEYS, Box
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.page import Page, paragraph


class Digit(MaproomScreen, ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [("escape,backspace", "close"), *SCROLL_KEYS, *((str(digit), f"answer({digit})") for digit in range(10))]
    )

    def __init__(self, title: str, question: str, allowed: range, answered: Callable[[int], Awaitable[None]]) -> None:
        super().__init__()
        self._heading = title
        self._question = question
        self._allowed = allowed
        self._answered = answered

    def compose(self) -> ComposeResult:
        with Box(self._heading):
            yield Page(paragraph(self._question))
            yield KeyLine([(f"{self._allowed[0]}-{self._allowed[-1]}", "answer"), ("esc", "cancel")])

    def action_scroll(self, pages: int) -> None:
        self.query_one(Box).scroll_text(pages)

    async def action_answer(self, digit: int) -> None:
        if digit in self._allowed:
            await self.action_close()
            await self._answered(digit)

"""Asks for a number that takes one key."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from maproom.core.engine.user_text import printable
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.page import Page, paragraph


class Digit(MaproomScreen, ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [("escape,backspace", "close"), *((str(digit), f"answer({digit})") for digit in range(10))]
    )

    def __init__(self, title: str, question: str, allowed: range, answered: Callable[[int], Awaitable[None]]) -> None:
        super().__init__()
        self._heading = title
        self._question = question
        self._allowed = allowed
        self._answered = answered

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = Text(printable(self._heading))
            yield Page(paragraph(self._question))
            yield KeyLine([(f"{self._allowed[0]}-{self._allowed[-1]}", "answer"), ("esc", "cancel")])

    async def action_answer(self, digit: int) -> None:
        if digit in self._allowed:
            await self.action_close()
            await self._answered(digit)

"""Screens that are driven by a menu: the base of them all, and the dialog."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen

from maproom.core.engine.errors import MaproomError
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.dialogs.box import SCROLL_KEYS, Box
from maproom.tui.widgets.menu import Choice, Menu
from maproom.tui.widgets.page import Page, PageContent, paragraph

_USUAL_HEIGHT = 24
_LINES_AROUND_TEXT = 4  # the frame, and a gap above and below
_FEWEST_LINES_OF_TEXT = 2


class MenuScreen(MaproomScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [
            ("enter,space", "choose"),
            ("tab", "step(1)"),
            ("shift+tab", "step(-1)"),
            *((letter, f"choose('{letter}')") for letter in ascii_lowercase),
        ]
    )

    @property
    def menu(self) -> Menu:
        return self.query_one(Menu)

    def on_mount(self) -> None:
        self.set_focus(self.menu)

    def action_step(self, by: int) -> None:
        if by > 0:
            self.menu.action_cursor_down()
        else:
            self.menu.action_cursor_up()

    async def action_choose(self, key: str | None = None) -> None:
        choice = self.menu.chosen(key)
        if choice:
            await self.take(choice)

    async def take(self, choice: Choice) -> None:
        if choice.action:
            await choice.action()

    def on_option_list_option_selected(self) -> None:
        """A click."""
        self.run_between_keys(self.action_choose)


class Dialog(MenuScreen, ModalScreen[None]):
    """A question over the screen below. The first choice is the default, so it must be harmless."""

    BINDINGS: ClassVar[list[BindingType]] = bind([("escape,backspace", "close"), *SCROLL_KEYS])

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice],
        body: PageContent | str = "",
        classes: str = "",
        *,
        default: bool = True,
    ) -> None:
        super().__init__(classes=classes)
        self._default = default
        self._heading = title
        self._choices = choices
        self._body = body

    def compose(self) -> ComposeResult:
        with Box(self._heading):
            if self._body:
                yield Page(paragraph(self._body) if isinstance(self._body, str) else self._body)
            yield Menu(self._choices, at=0 if self._default else None)

    def on_resize(self) -> None:
        """In a short window the text scrolls sooner, so that the choices stay in sight."""
        room = self.size.height - _LINES_AROUND_TEXT - self.menu.virtual_size.height
        for page in self.query(Page):
            page.styles.max_height = max(room, _FEWEST_LINES_OF_TEXT) if self.size.height < _USUAL_HEIGHT else None

    async def take(self, choice: Choice) -> None:
        await self.action_close()
        await super().take(choice)

    def action_scroll(self, pages: int) -> None:
        self.query_one(Box).scroll_text(pages)


def error_dialog(error: MaproomError) -> Dialog:
    return Dialog("Sorry", [Choice("b", "Back")], sentence(str(error)), classes="wide")

"""Asks for a few paragraphs."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen
from textual.widgets import TextArea

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable_lines
from maproom.tui.render import palette
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.dialogs.box import SCROLL_KEYS, Box
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.page import Page, paragraph


class TextBox(TextArea):
    def __init__(self, text: str, limit: int) -> None:
        super().__init__(printable_lines(text), compact=True, highlight_cursor_line=False)
        self._limit = limit
        self.cursor_blink = False

    def add(self, text: str) -> None:
        """As in a field, one character past the limit is kept."""
        lines = text[: max(0, self._limit + 1 - len(self.text))].replace("\t", " ").replace("\r\n", "\n")
        self.insert(printable_lines(lines.replace("\r", "\n")))


class Writer(MaproomScreen, ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = bind([("enter", "new_line"), ("escape,tab", "save"), *SCROLL_KEYS])

    def __init__(self, title: str, note: str, text: str, limit: int, save: Callable[[str], object]) -> None:
        """Leaving saves, so that a slip can't lose what was written. `save` refuses with an error."""
        super().__init__()
        self._heading = title
        self._note = note
        self._save = save
        self._text_box = TextBox(text, limit)
        self._refused = ""

    def compose(self) -> ComposeResult:
        with Box(self._heading):
            yield Page(paragraph(self._note, palette.QUIET))
            yield self._text_box
            yield KeyLine([("enter", "new line"), ("esc", "save and close")])

    def on_mount(self) -> None:
        self.set_focus(self._text_box)
        self._text_box.move_cursor(self._text_box.document.end)

    @property
    def takes_text(self) -> bool:
        return True

    def take_text(self, text: str) -> None:
        self._text_box.add(text)

    def action_scroll(self, pages: int) -> None:
        self.query_one(Box).scroll_text(pages)

    def action_new_line(self) -> None:
        self._text_box.add("\n")

    async def action_save(self) -> None:
        try:
            if self._text_box.text != self._refused or not self._refused:
                self._save(self._text_box.text)
        except MaproomError as error:
            self._refused = self._text_box.text
            warning = f"{sentence(str(error))} Esc again leaves without saving."
            self.query_one(Page).show(paragraph(warning, palette.TONES["warning"]))
        else:
            await self.action_close()

"""The frame of a dialog."""

from rich.text import Text
from textual.widget import Widget

from maproom.core.engine.user_text import printable
from maproom.tui.widgets.page import Page

SCROLL_KEYS = [("pagedown", "scroll(1)"), ("pageup", "scroll(-1)")]
"""For a screen whose `action_scroll` calls its box's `scroll_text`."""


class Box(Widget):
    """While its text is too long to be shown whole, its lower edge names the keys that scroll it."""

    def __init__(self, title: str) -> None:
        super().__init__(classes="box")
        self.border_title = Text(printable(title))

    def on_mount(self) -> None:
        for page in self.query(Page):
            self.watch(page, "show_vertical_scrollbar", self._name_scroll_keys)

    def _name_scroll_keys(self, is_too_long: bool) -> None:
        self.border_subtitle = "PgDn, PgUp: more" if is_too_long else ""

    def scroll_text(self, pages: int) -> None:
        for page in self.query(Page):
            page.scroll_relative(y=pages * page.size.height, animate=False)

"""One line of typed text."""

from textual.widgets import Input

from maproom.core.engine.user_text import printable


class Field(Input):
    def __init__(self, limit: int) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self._limit = limit
        self._has_deleted = False
        self.cursor_blink = False  # a blink would wake the app, and a slow link, twice a second

    def hold(self, text: str, limit: int) -> None:
        """Starts afresh with this text, and the cursor at its end."""
        self.value = printable(text)
        self._limit = limit
        self.cursor_position = len(text)

    def add(self, text: str) -> None:
        """Types text at the cursor. One character past the limit is kept, so that it is refused, not cut."""
        if self._limit == 1:
            self.value = ""  # a key takes the place of the old one
        line = printable(" ".join(text[: self._limit + 1].splitlines()))
        self.insert_text_at_cursor(line[: max(0, self._limit + 1 - len(self.value))])

    async def action_delete_left(self) -> None:  # type: ignore[override]
        if self.value:
            self._has_deleted = True
            super().action_delete_left()
        elif not self._has_deleted:  # or holding Backspace to clear the text would leave the screen too
            await self.screen.run_action("close")

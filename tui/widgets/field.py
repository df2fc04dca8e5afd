"""One line of typed text."""

import re

from textual.strip import Strip
from textual.widgets import Input

from maproom.core.engine.user_text import printable

_JOINER_OF_NOTHING = re.compile("\u200d+(?= |$)")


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

    def render_line(self, y: int) -> Strip:
        """Leaves out a zero-width joiner that joins nothing, as Rich would count no width for the space after it."""
        strip = super().render_line(y)
        segments = [segment._replace(text=_JOINER_OF_NOTHING.sub("", segment.text)) for segment in strip]
        return Strip(segments).adjust_cell_length(strip.cell_length, self.rich_style)

    async def action_delete_left(self) -> None:  # type: ignore[override]
        if self.value:
            self._has_deleted = True
            super().action_delete_left()
        elif not self._has_deleted:  # or holding Backspace to clear the text would leave the screen too
            await self.screen.run_action("close")

"""A page of text that is set afresh for each width, and scrolls."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line
from maproom.tui.render.typeset import wrap
from maproom.tui.widgets.canvas import strip_for

PageContent = Callable[[int], Sequence[Line]]
"""Gives the lines for a width."""

_MARGIN = 2  # for the scrollbar


class Page(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "page_down")]

    def __init__(self, content: PageContent, *, at_end: bool = False) -> None:
        super().__init__()
        self._content = content
        self._at_end = at_end
        self._lines: Sequence[Line] = []

    def show(self, content: PageContent, *, at_end: bool = False) -> None:
        self._content = content
        self._at_end = at_end
        self.scroll_home(animate=False, immediate=True)
        self.on_resize()

    def on_resize(self) -> None:
        self._lines = self._content(max(self.outer_size.width - _MARGIN, 1))
        self.virtual_size = Size(0, len(self._lines))
        self.refresh()
        if self._at_end:
            self.scroll_end(animate=False)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._content(max(width - _MARGIN, 1)))

    def render_line(self, y: int) -> Strip:
        number = y + self.scroll_offset.y
        line = self._lines[number] if number < len(self._lines) else []
        grid = CellGrid.of([line], self.size.width, 1)
        return strip_for(self, grid.rows[0])


def paragraph(text: str, style: palette.CellStyle = palette.TEXT) -> PageContent:
    """A page of plain text, wrapped. Its blank lines stay."""

    def lines(width: int) -> list[Line]:
        wrapped = []
        for part in text.splitlines():
            wrapped += wrap(part, width) or [""]
        return [[(line, style)] for line in wrapped]

    return lines

"""Shows a line so that it can be copied whole, however narrow the window."""

from typing import ClassVar, cast

from rich.cells import chop_cells
from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import key_line
from maproom.tui.widgets.menu import Action
from maproom.tui.widgets.page import paragraph
from maproom.tui.widgets.tab_bar import tab_bar
from maproom.tui.widgets.textual_internals import BaseApp

_LINE_ROW = 2
_COPIED = "It is on your clipboard, if your terminal allows that. If not, select it."


class LineToCopy(MaproomScreen):
    """The line has no border or margin, and the terminal itself wraps it, so that a selection takes it as one."""

    BINDINGS: ClassVar[list[BindingType]] = bind([("c", "copy"), ("escape,backspace,b,q", "leave")])

    def __init__(self, title: str, line: str, text: str, then: Action | None) -> None:
        """Enter doesn't close it, as the line can't be shown again."""
        super().__init__()
        self._heading = title
        self._line = line
        self._text = text
        self._then = then
        self._was_copied = False
        self._canvas = Canvas(self._paint)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def _paint(self, width: int, height: int) -> CellGrid:
        lines: list[Line] = [[(part, palette.TONES["strong"])] for part in chop_cells(self._line, width)]
        text = f"{self._text}\n\n{_COPIED}" if self._was_copied else self._text
        lines.append([])
        lines += paragraph(text)(width - 1)
        grid = CellGrid.of([[] for _ in range(_LINE_ROW)] + lines, width, height)
        grid.paste(0, 0, tab_bar(self._heading, (), "", width))
        grid.write(0, height - 1, key_line([("c", "copy"), ("esc", "back")], width))
        if len(self._line) > width:
            self.call_after_refresh(self._let_terminal_wrap)
        return grid

    def _let_terminal_wrap(self) -> None:
        if self.app.screen is self:
            first_row = self._canvas.render_line(_LINE_ROW)
            style = next(iter(first_row)).style
            cast(BaseApp, self.app).draw_wrapped(_LINE_ROW, self._line, style)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._line)
        self._was_copied = True
        self._canvas.repaint()

    async def action_leave(self) -> None:
        await self.action_close()
        if self._then:
            await self._then()

"""A position on the game screen's desk that is there to be looked at, and not played."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult

from maproom.core.engine.errors import MaproomError
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Span
from maproom.tui.render.look import Look
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.base import Key, MaproomScreen
from maproom.tui.screens.dialogs.reader import Reader
from maproom.tui.screens.game import help_pages
from maproom.tui.screens.game.panels.layout import GameLayout
from maproom.tui.screens.game.selection import Selection
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import Keys


class ReadOnlyScreen(MaproomScreen):
    KEYS: ClassVar[Sequence[Key]]

    def __init__(self, selection: Selection, look: Look) -> None:
        super().__init__()
        self.selection, self.game_layout = selection, GameLayout(selection.session, look)
        self._canvas = Canvas(self._paint)
        self._notice: Span | None = None

    def compose(self) -> ComposeResult:
        yield self._canvas

    def key_hints(self) -> Keys:
        raise NotImplementedError

    def show(self, notice: MaproomError | str | None = None) -> None:
        """Redraws. A notice stands in place of the prompt until the next key."""
        if isinstance(notice, MaproomError):
            self._notice = sentence(str(notice)), palette.ALARM
        else:
            self._notice = (notice, palette.TONES["strong"].on(palette.BAR)) if notice else None
        self._canvas.repaint()

    async def action_read(self, page: str) -> None:
        pages = help_pages.help_pages(self.selection, self.game_layout.panels, self.user.look, ())
        del pages["Now"]
        pages["Keys"] = lambda width: help_pages.key_list(self.KEYS, width)
        await self.navigator.show(Reader("Help", pages, page))

    def _paint(self, width: int, height: int) -> CellGrid:
        return self.game_layout.draw(self.selection, self._notice, self.key_hints(), width, height)

"""The base of every screen that shows a position: the game, the review and the editor."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult

from maproom.core.engine.errors import MaproomError
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Span
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.base import Key, MaproomScreen
from maproom.tui.screens.game.panels.layout import GameLayout
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.session import Session
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import Keys

_NOTICE_INK = palette.TONES["strong"].on(palette.BAR)


class PositionScreen(MaproomScreen):
    """Draws the map and its panels for `selection`, and shows notices."""

    KEYS: ClassVar[Sequence[Key]]
    """For the help's page of keys."""

    def __init__(self, selection: Selection, display_options: DisplayOptions) -> None:
        super().__init__()
        self.selection = selection
        self.live_session: Session | None = None
        """The game that is being played or reviewed here, if a what-if from it should mark it as hinted."""
        self.game_layout = GameLayout(selection.session, display_options)
        self._canvas = Canvas(self._paint)
        self._notice: Span | None = None

    def compose(self) -> ComposeResult:
        yield self._canvas

    def key_hints(self) -> Keys:
        """The keys to name in the bottom row just now."""
        raise NotImplementedError

    def show(self, notice: Span | str | None = None) -> None:
        """Redraws. A notice stands in place of the prompt until the next key."""
        self._notice = (notice, _NOTICE_INK) if isinstance(notice, str) else notice
        self._canvas.repaint()

    def error_notice(self, error: MaproomError) -> Span:
        """An error as a notice for `show`."""
        return sentence(str(error)), palette.ALARM

    def scroll_report(self) -> bool:
        """Shows the next part of a report that is too long for its panel. Returns False if there is no more."""
        lines_shown = self.game_layout.report_lines_shown
        if not lines_shown:
            return False
        self.selection.read_lines += lines_shown
        self.game_layout.report_lines_shown = 0
        self.show()
        return True

    def _paint(self, width: int, height: int) -> CellGrid:
        return self.game_layout.draw(self.selection, self._notice, self.key_hints(), width, height)

"""A position on the game screen's desk that is there to be looked at, and not played."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult

from maproom.core.errors import IllegalMove, MaproomError
from maproom.core.game import Move
from maproom.tui import manual, palette
from maproom.tui.desk.layout import Desk
from maproom.tui.focus import Focus
from maproom.tui.keys import Key
from maproom.tui.palette import Look
from maproom.tui.screens.base import MaproomScreen
from maproom.tui.screens.reader import Reader
from maproom.tui.session import Sitting
from maproom.tui.sheet import Sheet, Span
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.keyline import Keys
from maproom.tui.wording import sentence

_NO_PLAY = "no move can be made here"


class Exhibit(Sitting):
    @property
    def waiting(self) -> str:
        return _NO_PLAY

    @property
    def secretive(self) -> bool:
        return False

    @property
    def can_undo(self) -> bool:
        return False

    def follow(self) -> bool:
        return False

    def _make(self, move: Move) -> None:
        raise IllegalMove(_NO_PLAY)

    def _take_back(self) -> None:
        raise IllegalMove(_NO_PLAY)

    def _find_report(self) -> None:
        """The screen says what is being read."""


class ExhibitScreen(MaproomScreen):
    KEYS: ClassVar[Sequence[Key]]

    def __init__(self, attention: Focus, look: Look) -> None:
        super().__init__()
        self.attention, self.desk = attention, Desk(attention.session, look)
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
        pages = manual.help_pages(self.attention, self.desk.panels, self.maproom.look, ())
        del pages["Now"]
        pages["Keys"] = lambda width: manual.key_list(self.KEYS, width)
        await self.app.push_screen(Reader("Help", pages, page))

    def _paint(self, width: int, height: int) -> Sheet:
        return self.desk.draw(self.attention, self._notice, self.key_hints(), width, height)

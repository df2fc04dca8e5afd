"""The line for typing a move, after a colon."""

from collections.abc import Awaitable, Callable
from os.path import commonprefix
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Input

from maproom.core.engine import notation
from maproom.core.engine.errors import MaproomError
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Span
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.game.map_screen import MapScreen
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.field import Field

# Words that stand for the game screen's keys.
_COMMANDS = {
    "undo": "undo",
    "hint": "hint",
    "save": "save_as",
    "log": "read('Log')",
    "rules": "rules",
    "help": "read('Now')",
    "quit": "app.quit",
}


_HELP_INK = palette.TEXT.on(palette.BAR)


class _Refusal(NamedTuple):
    typed: str
    notice: Span


class _Completions(NamedTuple):
    start: str
    """The whole words typed so far, in their proper spelling."""
    words: list[str]
    """What the last, unfinished word could become."""


class CommandLine(MaproomScreen):
    """Draws the game screen's map and panels above the line, so that a move's odds show as it is typed."""

    BINDINGS: ClassVar[list[BindingType]] = bind([("enter", "submit"), ("tab", "complete"), ("escape", "close")])

    def __init__(self, game_screen: MapScreen, play: Callable[[str], Awaitable[None]]) -> None:
        super().__init__()
        self._game_screen = game_screen
        self._play = play
        self._refusal: _Refusal | None = None

    def compose(self) -> ComposeResult:
        yield Canvas(self._paint, id="position")
        with Horizontal(id="command"):
            yield Canvas(lambda width, height: CellGrid.of([[(" :", palette.KEY)]], width, height))
            yield Field(notation.LENGTH_LIMIT)

    def on_mount(self) -> None:
        self.set_focus(self._field)

    @property
    def _field(self) -> Field:
        return self.query_one(Field)

    @property
    def takes_text(self) -> bool:
        return True

    def take_text(self, text: str) -> None:
        self._field.add(text)

    def on_input_changed(self, _: Input.Changed) -> None:
        self._repaint()

    def action_complete(self) -> None:
        """Extends the last word as far as its completions agree."""
        start, words = self._completions()
        if not words:
            return
        field = self._field
        _, _, unfinished = field.value.rpartition(" ")
        shared = commonprefix(words)  # noqa: RUF071 (these are not paths)
        if len(shared) < len(unfinished):
            return
        if len(words) == 1:
            shared += " "
        field.value = f"{start} {shared}".lstrip()
        field.cursor_position = len(field.value)

    async def action_submit(self) -> None:
        text = self._field.value.strip()
        if not text:
            await self.action_close()
        elif text.lower() in _COMMANDS:
            await self.action_close()
            await self._game_screen.run_action(_COMMANDS[text.lower()])
        else:
            await self._submit_move(text)

    async def _submit_move(self, text: str) -> None:
        """The line stays open if the move is refused, so that it can be corrected."""
        try:
            self._game_screen.session.check(text)
        except MaproomError as error:
            self._refusal = _Refusal(self._field.value, self._game_screen.error_notice(error))
            self._repaint()
            return
        await self.action_close()
        await self._play(text)

    async def action_close(self) -> None:
        self._game_screen.selection.proposed = None
        await super().action_close()

    def _completions(self) -> _Completions:
        match = self._game_screen.session.match
        moves = match.moves if self._game_screen.selection.picker else ()
        finished, _, unfinished = self._field.value.rpartition(" ")
        if finished.strip():
            try:
                start = notation.read(match.game.grammar, match.moves, finished)
            except MaproomError:
                return _Completions("", [])
            candidates = notation.next_words(moves, start)
        else:
            start = ""
            verbs = [move.split()[0] for move in moves]
            candidates = [*verbs, *_COMMANDS]
        words = [word for word in dict.fromkeys(candidates) if word.lower().startswith(unfinished.lower())]
        return _Completions(start, words)

    def _repaint(self) -> None:
        self.query_one("#position", Canvas).repaint()

    def _paint(self, width: int, height: int) -> CellGrid:
        screen = self._game_screen
        try:
            screen.selection.proposed = screen.session.check(self._field.value)
        except MaproomError:
            screen.selection.proposed = None
        return screen.game_layout.draw(screen.selection, self._notice(), (), width, height)

    def _notice(self) -> Span:
        if self._refusal and self._refusal.typed == self._field.value:
            return self._refusal.notice
        proposed = self._game_screen.selection.proposed
        if proposed:
            return f"Enter plays: {proposed}", _HELP_INK
        words = self._completions().words
        if words:
            return f"Tab completes: {' '.join(words)}", _HELP_INK
        return "Type a move, or press Esc.", _HELP_INK

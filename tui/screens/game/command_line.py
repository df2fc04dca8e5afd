"""The line for typing a move, after a colon."""

from collections.abc import Awaitable, Callable
from os.path import commonprefix
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Input

from maproom.core.engine import notation
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Move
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


class CommandLine(MaproomScreen):
    """Draws the game screen's own desk, so that the move's odds show as it is typed."""

    BINDINGS: ClassVar[list[BindingType]] = bind([("enter", "submit"), ("tab", "complete"), ("escape", "close")])

    def __init__(self, game: MapScreen, play: Callable[[str], Awaitable[None]]) -> None:
        super().__init__()
        self._play = play
        self._game = game
        self._refused: tuple[str, Span] | None = None

    def compose(self) -> ComposeResult:
        yield Canvas(self._paint, id="desk")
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
        self.query_one("#desk", Canvas).repaint()

    def action_complete(self) -> None:
        start, words = self._completions()
        if words:
            shared = commonprefix(words)  # noqa: RUF071 (these are not paths)
            if len(shared) >= len(self._field.value.rpartition(" ")[2]):
                self._field.value = f"{start} {shared}{' ' * (len(words) == 1)}".lstrip()
                self._field.cursor_position = len(self._field.value)

    async def action_submit(self) -> None:
        text = self._field.value.strip()
        if not text or text.lower() in _COMMANDS:
            await self.action_close()
            if text:
                await self._game.run_action(_COMMANDS[text.lower()])
            return
        try:
            self._game.session.check(text)
        except MaproomError as error:
            self._refused = self._field.value, self._game.alarm(error)
            self.query_one("#desk", Canvas).repaint()
            return
        await self.action_close()
        await self._play(text)

    async def action_close(self) -> None:
        self._game.selection.proposed = None
        await super().action_close()

    def _completions(self) -> tuple[Move, list[str]]:
        """The whole words typed so far, and the words that the last, unfinished one could become."""
        match = self._game.session.match
        moves = match.moves if self._game.selection.picker else ()
        whole, _, begun = self._field.value.rpartition(" ")
        start, words = "", [*(move.split()[0] for move in moves), *_COMMANDS]
        if whole.strip():
            try:
                start = notation.read(match.game.grammar, match.moves, whole)
            except MaproomError:
                return "", []
            words = notation.next_words(moves, start)
        return start, [word for word in dict.fromkeys(words) if word.lower().startswith(begun.lower())]

    def _paint(self, width: int, height: int) -> CellGrid:
        game, text = self._game, self._field.value
        try:
            game.selection.proposed = game.session.check(text)
        except MaproomError:
            game.selection.proposed = None
        if self._refused and self._refused[0] == text:
            return game.game_layout.draw(game.selection, self._refused[1], (), width, height)
        _, words = self._completions()
        hint = f"Enter plays: {game.selection.proposed}" if game.selection.proposed else ""
        hint = hint or (f"Tab completes: {' '.join(words)}" if words else "Type a move, or press Esc.")
        return game.game_layout.draw(game.selection, (hint, palette.TEXT.on(palette.BAR)), (), width, height)

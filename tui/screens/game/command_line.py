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
from maproom.core.engine.game import Move
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Span
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.game.map_screen import MapScreen
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.session import REPORTS_FIRST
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

_MOST_COMPLETIONS_SHOWN = 16
_POLL_SECONDS = 0.2

_HELP_INK = palette.TEXT.on(palette.BAR)
_COMPLAINT_INK = palette.TONES["warning"].on(palette.BAR)


class _Refusal(NamedTuple):
    typed: str
    notice: Span


class _Completions(NamedTuple):
    start: str
    """The whole words typed so far, in their proper spelling."""
    words: list[str]
    """What the last, unfinished word could become."""


class CommandLine(MaproomScreen):
    """Draws the game screen's map and panels above the line, so that a move's odds show as it is typed.

    It offers only what would be taken, and says what won't be before Enter is pressed.
    """

    BINDINGS: ClassVar[list[BindingType]] = bind([("enter", "submit"), ("tab", "complete"), ("escape", "close")])

    def __init__(
        self,
        game_screen: MapScreen,
        play: Callable[[str], Awaitable[None]],
        skip_reports: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__()
        self._game_screen = game_screen
        self._play = play
        self._skip_reports = skip_reports
        self._refusal: _Refusal | None = None
        self._painted: Selection | None = None

    def compose(self) -> ComposeResult:
        yield Canvas(self._paint, id="position")
        with Horizontal(id="command"):
            yield Canvas(lambda width, height: CellGrid.of([[(" :", palette.KEY)]], width, height))
            yield Field(notation.LENGTH_LIMIT)

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self.follow(self._is_outdated, self._catch_up, _POLL_SECONDS)

    def _is_outdated(self) -> bool:
        """The computer, or a player elsewhere, may move while the line is open."""
        return self._painted is not self._game_screen.selection

    async def _catch_up(self) -> None:
        self._refusal = None
        self._repaint()

    @property
    def _field(self) -> Field:
        return self.query_one(Field)

    @property
    def takes_text(self) -> bool:
        return True

    def take_text(self, text: str) -> None:
        self._field.add(text)

    async def on_input_changed(self, _: Input.Changed) -> None:
        await self._make_way_for_move()
        self._repaint()

    async def _make_way_for_move(self) -> None:
        """Skips any reports once a move is begun, so that it is typed against the position that it is made in."""
        if self._can_skip_to_move() and self._is_move_begun():
            await self._skip_reports()

    def _can_skip_to_move(self) -> bool:
        """Whether only unread reports stand between the player and their move."""
        return self._obstacle() == REPORTS_FIRST and not self._game_screen.session.lessons

    def _is_move_begun(self) -> bool:
        """Whether the text can no longer become one of the commands."""
        typed = self._field.value.strip().lower()
        return not any(command.startswith(typed) for command in _COMMANDS)

    def _obstacle(self) -> str | None:
        """Why no move at all would be taken now."""
        session = self._game_screen.session
        if not session.match.moves:
            return "the game is over"
        try:
            session.check(session.match.moves[0])
        except MaproomError as error:
            return str(error)
        return None

    async def action_complete(self) -> None:
        """Extends the last word as far as its completions agree."""
        await self._make_way_for_move()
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
        await self._make_way_for_move()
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
        moves = () if self._obstacle() else match.moves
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
            candidates = [*verbs, *self._useful_commands()]
        words = [word for word in dict.fromkeys(candidates) if word.lower().startswith(unfinished.lower())]
        return _Completions(start, words)

    def _useful_commands(self) -> list[str]:
        session = self._game_screen.session
        is_useful = {"undo": session.can_undo, "hint": not (self._obstacle() or session.advice_refusal)}
        return [command for command in _COMMANDS if is_useful.get(command, True)]

    def _repaint(self) -> None:
        self.query_one("#position", Canvas).repaint()

    def _paint(self, width: int, height: int) -> CellGrid:
        screen = self._game_screen
        self._painted = screen.selection
        complaint = None
        try:
            screen.selection.proposed = screen.session.check(self._field.value)
        except MaproomError as error:
            screen.selection.proposed = None
            complaint = error
        return screen.game_layout.draw(screen.selection, self._notice(complaint), (), width, height)

    def _notice(self, complaint: MaproomError | None) -> Span:
        """`complaint` is what Enter would say of the text as a move."""
        screen = self._game_screen
        if self._refusal and self._refusal.typed == self._field.value:
            return self._refusal.notice
        if screen.selection.proposed:
            return self._proposal(screen.selection.proposed), _HELP_INK
        words = self._completions().words
        if complaint and not words and self._is_move_begun():
            return sentence(str(complaint)), _COMPLAINT_INK

        parts = []
        obstacle = self._obstacle()
        if self._can_skip_to_move():
            parts.append("Typing a move skips the reports.")
        elif obstacle:
            parts.append(f"No move can be typed now: {obstacle}.")
        if words:
            parts.append(f"Tab completes: {_first_few(words)}")
        return " ".join(parts) or "Type a move, or press Esc.", _HELP_INK

    def _proposal(self, move: Move) -> str:
        selection = self._game_screen.selection
        caution = selection.session.presenter.caution(selection.view, move)
        return f"Enter plays: {move}. {caution}" if caution else f"Enter plays: {move}"


def _first_few(words: list[str]) -> str:
    shown = " ".join(words[:_MOST_COMPLETIONS_SHOWN])
    left_out = len(words) - _MOST_COMPLETIONS_SHOWN
    return f"{shown} and {left_out} more" if left_out > 0 else shown

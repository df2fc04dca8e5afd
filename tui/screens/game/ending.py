"""The end of a game: who won, how much was skill and how much the dice, and what to play next."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from maproom.core.analysis.performance import Performance
from maproom.core.analysis.review import Review
from maproom.core.display.epilogue import epilogue
from maproom.core.display.scene import Note
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import HUMAN
from maproom.core.engine.user_text import printable
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, Span
from maproom.tui.render.typeset import Typesetter, heading
from maproom.tui.screens import navigation
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.choices import review_choice, ways_out
from maproom.tui.screens.dialogs.menus import error_dialog
from maproom.tui.screens.ledger import performance_lines
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session import ending
from maproom.tui.session.background_judge import BackgroundJudge
from maproom.tui.session.performance_text import PerformanceText
from maproom.tui.session.record_text import ending_line
from maproom.tui.session.rematch import Rematch, rematches
from maproom.tui.session.session import Session
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.menu import Choice
from maproom.tui.widgets.page import Page

_REFRESH_SECONDS = 0.1  # until all of the game has been judged
_KEY_COLUMN_WIDTH = 17
_LEDGER_ROWS = 13  # kept for it while it fills in, so that what follows stays still


class EndingScreen(MaproomScreen, ModalScreen[None]):
    """Each choice has its own key, and Enter has none, so that an Enter too many does nothing."""

    BINDINGS: ClassVar[list[BindingType]] = bind(
        [("escape,backspace", "close"), *((letter, f"choose('{letter}')") for letter in ascii_lowercase)]
    )

    def __init__(
        self,
        navigator: Navigator,
        session: Session,
        review: Review,
        judging: BackgroundJudge,
        *,
        foreword: Sequence[str] = (),
        next_games: Sequence[Choice] = (),
    ) -> None:
        """A club's game gives its own `next_games`, and a `foreword` on its players."""
        super().__init__()
        match = session.match
        self._session = session
        self._match = match
        self._judging = judging
        self._foreword = [Note(text, "strong") for text in foreword]
        self._is_judged = ending.is_judged(session)
        self._performance: Performance | None = None
        self._record_line: Line = []
        self._verdict = session.presenter.verdict(match.view(session.viewer))
        self._score_blocks = (*ending.chances_by_turn(session), *self._verdict.blocks, *ending.score_by_turn(session))
        self._code_sentence = ending.code_sentence(match)
        self._typesetter = Typesetter(match.game.scenario)

        user = navigator.user
        offered = [] if user.login else rematches(match, user.library)
        own_rematches = [self._rematch_choice(navigator, rematch) for rematch in offered]
        self._choice_rows = [
            [*next_games, *own_rematches, review_choice(navigator, review)],
            [*ways_out(navigator), Choice("b", "Back to the map")],
        ]

    def _rematch_choice(self, navigator: Navigator, rematch: Rematch) -> Choice:

        async def start() -> None:
            try:
                match = rematch.begin()
            except MaproomError as error:
                await navigator.show(error_dialog(error))
            else:
                await navigator.go(navigation.StartGame(match))

        return Choice(rematch.key, rematch.label, start)

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = Text(printable(self._session.verdict_prefix() + self._verdict.title))
            yield Page(self._body)
            yield Canvas(self._paint_choices, id="choices")

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Page))
        if self._is_judged:
            self._judging.follow(self._match)
            self._timer = self.set_interval(_REFRESH_SECONDS, self._show_what_is_judged)
            self._show_what_is_judged()
        else:
            self._show_record_line()

    def _show_what_is_judged(self) -> None:
        performance = self._judging.performance
        if performance is None or performance is self._performance:
            return
        self._performance = performance
        self.query_one(Page).on_resize()
        if self._is_whole(performance):
            self._timer.stop()
            if self._is_in_record:
                ending.record_performance(self.user.library, self._match, performance)
            self._show_record_line()

    def _show_record_line(self) -> None:
        text = ending_line(self.user.library, self._match) if self._is_in_record else None
        if text:
            self._record_line = [(text, palette.TITLE)]
            self.query_one(Page).on_resize()

    @property
    def _is_in_record(self) -> bool:
        """At a club, a member's record has only the games that they played alone against the computer."""
        human_seats = [side for side, player in self._match.seats.items() if player == HUMAN]
        return not self.user.login or human_seats == self._session.humans

    def _is_whole(self, performance: Performance) -> bool:
        return performance.plies == len(self._match.plies)

    async def action_choose(self, key: str) -> None:
        """The screen stays under a review or a form, to be come back to."""
        for row in self._choice_rows:
            for choice in row:
                if choice.key == key:
                    await (choice.action or self.action_close)()

    def _body(self, width: int) -> list[Line]:
        story = self._typesetter.blocks([*self._foreword, *epilogue(self._match)], width)
        if not self._is_judged:
            record = [self._record_line, []] if self._record_line else []
            return [*story, *record, *self._typesetter.blocks(self._score_blocks, width, spaced=True)]
        judged = self._judged_lines(width)
        padding: list[Line] = [[] for _ in range(_LEDGER_ROWS - len(judged))]
        score = self._typesetter.blocks(self._score_blocks, width, spaced=True)
        score_heading: Line = [("↓ ", palette.KEY), ("The score in full", palette.TITLE)]
        return [*story, self._score_line(), self._record_line, [], *judged, *padding, score_heading, *score]

    def _score_line(self) -> Line:
        result = self._match.result
        assert result is not None
        line: list[Span] = [("Final score", palette.QUIET)]
        for side in self._match.game.scenario.sides:
            line.append((f"   {side.people} ", self._typesetter.style(side.id)))
            line.append((str(result.score[side.id]), palette.TONES["strong"]))
        if result.winner and result.score[result.winner] < max(result.score.values()):
            line += [("   Not won on points: ", palette.TEXT), ("↓", palette.KEY), (" says why", palette.TEXT)]
        return line

    def _judged_lines(self, width: int) -> list[Line]:
        performance = self._performance
        if performance is None:
            return [heading("Working out par, the dice and the mistakes", width, palette.TITLE)]
        text = PerformanceText(self._match, performance, self._session.humans)
        return performance_lines(text, self._typesetter, width, is_whole=self._is_whole(performance))

    def _paint_choices(self, width: int, height: int) -> CellGrid:
        lines: list[Line] = [[("─" * width, palette.FAINT)], *(_key_row(row) for row in self._choice_rows)]
        if self._code_sentence:
            lines += self._typesetter.blocks([Note(self._code_sentence, "quiet")], width)
        return CellGrid.of(lines, width, height)


def _key_row(choices: Sequence[Choice]) -> Line:
    line: list[Span] = []
    for choice in choices:
        gap = " " * max(_KEY_COLUMN_WIDTH - cell_len(choice.label) - len("k "), 2)
        line += [(f"{choice.key} ", palette.KEY), (choice.label + gap, palette.TONES["strong"])]
    return line

"""A review's pages: the chart, the costliest decisions and the dice; and, if plans are judged, a summary."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.analysis.game_analysis import Analysis, PlanAnalysis, ValueAnalysis
from maproom.core.analysis.luck import Luck
from maproom.core.analysis.performance import JudgedPlan
from maproom.core.display.scene import Note
from maproom.core.engine.dice import FACES
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, clipped, justified
from maproom.tui.render.plain_text import sentence
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.base import LIST_KEYS, MaproomScreen, bind
from maproom.tui.screens.game.panels.panels import side_by_side
from maproom.tui.screens.ledger import performance_lines
from maproom.tui.screens.review import findings
from maproom.tui.screens.review.chart import chances_chart, course_chart, score_chart
from maproom.tui.session.performance_text import PerformanceText
from maproom.tui.session.plan_comparison import comparison_notes, label_for_played
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import Keys, key_line
from maproom.tui.widgets.listing import Item, Listing
from maproom.tui.widgets.tab_bar import tab_bar

_PAGES = ("Chart", "Decisions", "Dice")
_PAGES_WITH_PLANS = ("Chart", "Decisions", "Summary", "Score", "Dice")
_PAGES_WITH_VALUES = ("Chart", "Decisions", "Score", "Dice")
_WIDEST_TEXT = 78
_BAR_ROWS = 3  # the tabs, the status and the keys
_DETAIL_ROWS = 7  # under the list of decisions, for the one that is picked
_HISTOGRAM_WIDTH = 26  # columns for a side
_LONGEST_HISTOGRAM_BAR = 16
_STATUS_INK = palette.TEXT.on(palette.BAR)


class AnalysisScreen(MaproomScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [
            *LIST_KEYS,
            ("right,tab", "turn(1)"),
            ("left,shift+tab", "turn(-1)"),
            ("enter,space", "jump"),
            ("escape,backspace,q,a", "close"),
        ]
    )

    def __init__(
        self, analysis: Analysis, lucks: Sequence[Luck], go_to_mistake: Callable[[JudgedPlan], None], first_page: str
    ) -> None:
        super().__init__()
        scenario = analysis.review.game.scenario
        self._analysis = analysis
        self._lucks = lucks
        self._luck_blocks = list(findings.luck_blocks(scenario, lucks))
        self._go_to_mistake = go_to_mistake
        self._pages = _pages_of(analysis)
        self._page = first_page
        self._typesetter = Typesetter(scenario)
        self._listing = Listing()
        self.canvas = Canvas(self._paint)

    def compose(self) -> ComposeResult:
        yield self.canvas

    def action_turn(self, by: int) -> None:
        self._page = self._pages[(self._pages.index(self._page) + by) % len(self._pages)]
        self.canvas.repaint()

    def action_step(self, by: int) -> None:
        self._listing.step(by)
        self.canvas.repaint()

    async def action_jump(self) -> None:
        if self._page == "Decisions" and self._listing.picked:
            await self.action_close()
            self._go_to_mistake(self._picked_mistake())

    def _picked_mistake(self) -> JudgedPlan:
        picked = self._listing.picked
        assert picked is not None
        return next(mistake for mistake in self._analysis.mistakes if mistake.ply == picked.key)

    def _paint(self, width: int, height: int) -> CellGrid:
        grid = CellGrid(width, height)
        body_height = max(height - _BAR_ROWS, 1)
        grid.paste(0, 0, tab_bar("Review", self._pages, self._page, width))
        if self._page == "Chart" and isinstance(self._analysis, PlanAnalysis):
            grid.paste(0, 1, chances_chart(self._analysis, self.user.display_options, width, body_height))
        elif self._page == "Chart" and isinstance(self._analysis, ValueAnalysis):
            grid.paste(0, 1, course_chart(self._analysis, self.user.display_options, width, body_height))
        elif self._page in ("Chart", "Score"):
            grid.paste(0, 1, score_chart(self._analysis, self.user.display_options, width, body_height))
        else:
            text_width = max(min(width - 2, _WIDEST_TEXT), 1)
            grid.paste(1, 2, self._text_page(text_width, body_height - 1))
        grid.write(0, height - 2, justified([(f" {self._status()}", _STATUS_INK)], [], width, _STATUS_INK))
        grid.write(0, height - 1, key_line(self._key_hints(), width))
        return grid

    def _text_page(self, width: int, height: int) -> CellGrid:
        if self._page == "Decisions":
            lines = self._decision_lines(width, height)
        elif self._page == "Summary":
            lines = self._summary_lines(width)
        else:
            lines = self._dice_lines(width)
        return CellGrid.of(lines, width, height)

    def _summary_lines(self, width: int) -> list[Line]:
        analysis = self._analysis
        assert isinstance(analysis, PlanAnalysis)
        is_whole = analysis.done  # asked first, as the analysis goes on in another thread
        if analysis.performance is None:
            return []
        text = PerformanceText(analysis.review.match, analysis.performance, analysis.review.mine)
        return performance_lines(text, self._typesetter, width, is_whole=is_whole)

    def _status(self) -> str:
        refusal = self._analysis.review.refusal
        return sentence(refusal) if refusal else findings.analysis_status(self._analysis)

    def _key_hints(self) -> Keys:
        keys = [("←→", "other pages")]
        if self._page == "Decisions" and self._listing.items:
            keys += [("↑↓", "pick"), ("enter", "see it on the map")]
        return [*keys, ("esc", "back to the map")]

    def _decision_lines(self, width: int, height: int) -> list[Line]:
        analysis = self._analysis
        mistakes = analysis.mistakes  # read once, as the analysis goes on in another thread
        if mistakes:
            self._fill_listing(mistakes)
            note = self._typesetter.blocks([Note(findings.COST_NOTE, "quiet")], width)
            rows = self._listing.lines(width, height - len(note) - _DETAIL_ROWS - 2)
            picked = self._picked_mistake()
            label = label_for_played(picked, analysis.review.mine)
            detail = self._typesetter.blocks(comparison_notes(picked, analysis.reasons(picked), label), width)
            return [*note, [], *rows, [], *detail]
        if analysis.review.refusal:
            return []
        text = "The staff found no costly decision." if analysis.done else "No costly decision so far."
        return self._typesetter.blocks([Note(text)], width)

    def _fill_listing(self, mistakes: Sequence[JudgedPlan]) -> None:
        table = findings.mistake_table(self._analysis, mistakes, is_brief=True)
        items = []
        for row, mistake in zip(table.rows, mistakes, strict=True):
            items.append(Item(row, mistake.ply, self._typesetter.style(mistake.side)))
        was_at_top = self._listing.at == 0
        self._listing.fill(table.headings, items)
        if was_at_top:  # the cursor stays with the costliest, as costlier ones come in
            self._listing.at = 0

    def _dice_lines(self, width: int) -> list[Line]:
        tables = self._typesetter.blocks(
            [*findings.dice_in_all(self._analysis), *self._luck_blocks], width, spaced=True
        )
        histograms = [self._histogram(luck) for luck in self._lucks if luck.dice]
        return [*tables, [], *side_by_side(histograms, _HISTOGRAM_WIDTH)]

    def _histogram(self, luck: Luck) -> list[Line]:
        """How often a side rolled each face, on the same scale for every side."""
        style = self._typesetter.style(luck.side)
        name = self._analysis.review.game.scenario.side(luck.side).name
        highest_count = max(_count_of_commonest_face(side_luck) for side_luck in self._lucks)
        lines: list[Line] = [[(clipped(f"{name} dice", _HISTOGRAM_WIDTH - 1), style)]]
        for face in FACES:
            count = luck.dice.count(face)
            bar = "━" * round(count * _LONGEST_HISTOGRAM_BAR / highest_count)
            lines.append([(f" {face} ", palette.DIE), (f" {bar}", style), (f" {count}", palette.QUIET)])
        return lines


def _pages_of(analysis: Analysis) -> Sequence[str]:
    if isinstance(analysis, PlanAnalysis):
        return _PAGES_WITH_PLANS
    return _PAGES_WITH_VALUES if isinstance(analysis, ValueAnalysis) else _PAGES


def _count_of_commonest_face(luck: Luck) -> int:
    return max(luck.dice.count(face) for face in FACES)

"""A review's three pages: the chart, the costliest decisions and the dice."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.analysis.game_analysis import Analysis, Mistake
from maproom.core.analysis.luck import Luck
from maproom.core.display.scene import Note
from maproom.core.engine.dice import FACES
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, clipped, spread
from maproom.tui.render.plain_text import sentence
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.base import LIST_KEYS, MaproomScreen, bind
from maproom.tui.screens.review import findings
from maproom.tui.screens.review.chart import Chart
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import key_line
from maproom.tui.widgets.listing import Item, Listing
from maproom.tui.widgets.tab_bar import tab_bar

_PAGES = ("Chart", "Decisions", "Dice")
_WIDEST_TEXT = 78
_HISTOGRAM = 26  # columns for a side


class Pages(MaproomScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [
            *LIST_KEYS,
            ("right,tab", "turn(1)"),
            ("left,shift+tab", "turn(-1)"),
            ("enter,space", "jump"),
            ("escape,backspace,q,a", "close"),
        ]
    )

    def __init__(self, analysis: Analysis, lucks: Sequence[Luck], jump: Callable[[Mistake], None], first: str) -> None:
        super().__init__()
        self._analysis, self._lucks, self._jump, self._open = analysis, lucks, jump, first
        scenario = analysis.review.game.scenario
        self._type, self._luck_blocks = Typesetter(scenario), list(findings.luck_blocks(scenario, lucks))
        self._listing = Listing()
        self.canvas = Canvas(self._paint)

    def compose(self) -> ComposeResult:
        yield self.canvas

    def action_turn(self, by: int) -> None:
        self._open = _PAGES[(_PAGES.index(self._open) + by) % len(_PAGES)]
        self.canvas.repaint()

    def action_step(self, by: int) -> None:
        self._listing.step(by)
        self.canvas.repaint()

    async def action_jump(self) -> None:
        if self._open == "Decisions" and (picked := self._listing.picked):
            await self.action_close()
            self._jump(next(mistake for mistake in self._analysis.mistakes if mistake.ply == picked.key))

    def _paint(self, width: int, height: int) -> CellGrid:
        grid, analysis, body = CellGrid(width, height), self._analysis, max(height - 3, 1)
        grid.paste(0, 0, tab_bar("Review", _PAGES, self._open, width))
        if self._open == "Chart":
            grid.paste(0, 1, Chart(analysis, self.user.look, width, body).grid)
        else:
            text = max(min(width - 2, _WIDEST_TEXT), 1)
            lines = self._decisions(text, body - 1) if self._open == "Decisions" else self._dice(text)
            grid.paste(1, 2, CellGrid.of(lines, text, body - 1))
        bar, refusal = palette.TEXT.on(palette.BAR), analysis.review.refusal
        status = sentence(refusal) if refusal else findings.standing(analysis)
        grid.write(0, height - 2, spread([(f" {status}", bar)], [], width, bar))
        picking = [("↑↓", "pick"), ("enter", "go there")] * (self._open == "Decisions" and bool(self._listing.items))
        grid.write(0, height - 1, key_line([("←→", "other pages"), *picking, ("esc", "back to the map")], width))
        return grid

    def _decisions(self, width: int, height: int) -> list[Line]:
        analysis, listing = self._analysis, self._listing
        mistakes = analysis.mistakes
        if not mistakes:
            found = "The staff found no costly decision." if analysis.done else "No costly decision so far."
            return [] if analysis.review.refusal else self._type.blocks([Note(found)], width)
        headings, rows = findings.slip_table(analysis.review, mistakes)
        at_top = listing.at == 0
        listing.fill(
            headings, [Item(row, s.ply, self._type.ink(s.side)) for row, s in zip(rows, mistakes, strict=True)]
        )
        if at_top:  # with the costliest, as costlier ones come in
            listing.at = 0
        note = self._type.blocks([Note(findings.COST, "quiet")], width)
        return [*note, [], *listing.lines(width, height - len(note) - 1)]

    def _dice(self, width: int) -> list[Line]:
        histograms = [list(self._histogram(luck)) for luck in self._lucks if luck.dice]
        faces = (
            [span for cell in row for span in spread(cell, [], _HISTOGRAM)] for row in zip(*histograms, strict=True)
        )
        return [*self._type.blocks(self._luck_blocks, width, airy=True), [], *faces]

    def _histogram(self, luck: Luck) -> Iterator[Line]:
        ink, name = self._type.ink(luck.side), self._analysis.review.game.scenario.side(luck.side).name
        most = max(each.dice.count(face) for each in self._lucks for face in FACES)
        yield [(clipped(f"{name} dice", _HISTOGRAM - 1), ink)]
        for face in FACES:
            times = luck.dice.count(face)
            bar = "━" * round(times * (_HISTOGRAM - 10) / most)
            yield [(f" {face} ", palette.DIE), (f" {bar}", ink), (f" {times}", palette.QUIET)]

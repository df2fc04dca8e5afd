"""The score and the winning chances, turn by turn. Each side has a stroke and a fill as well as a colour."""

from collections.abc import Sequence
from itertools import accumulate, cycle, pairwise

from rich.cells import cell_len

from maproom.core.analysis.game_analysis import Analysis
from maproom.core.engine.english import percent
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Span, clipped
from maproom.tui.render.look import Look
from maproom.tui.render.palette import Ink
from maproom.tui.render.typeset import Typesetter, heading

_GUTTER = 13
_MARGIN = 3
_FIGURE = 6  # columns for a number under the plot
_TALLEST = 14
# Level, upright, and the four corners: top left, top right, bottom left, bottom right.
_STROKES = ("━┃┏┓┗┛", "─│╭╮╰╯", "═║╔╗╚╝")
_FILLS, _PLAIN_FILLS = "█░▒▓", "#:%o"
_EIGHTHS = " ▁▂▃▄▅▆▇"


class Chart:
    def __init__(self, analysis: Analysis, look: Look, width: int, height: int) -> None:
        self._analysis, self._ascii = analysis, look.ascii
        scenario = analysis.review.game.scenario
        self._sides, self._ink = scenario.sides, Typesetter(scenario).ink
        self._span = max(width - _GUTTER - _MARGIN, 2)
        last = max(len(analysis.milestones) - 1, 1)
        self._columns = [round(index * (self._span - 1) / last) for index in range(len(analysis.milestones))]
        self._every = -(-_FIGURE * last // self._span)
        self._rows = max(2, min((height - 3) // 2 - len(self._sides), _TALLEST))
        self.grid = CellGrid(width, height)

        panel = self._rows + 1 + len(self._sides)
        gap = int(height > 2 * panel + 2)
        turn = analysis.review.progress(0).turn_word.lower()
        self._figures(gap, (f"After {turn}", palette.QUIET), [each.label for each in analysis.milestones])
        self._score(gap + 1)
        if analysis.rounds:
            self._chances(2 * gap + 1 + panel)

    def _score(self, top: int) -> None:
        scores = {side.id: [each.score[side.id] for each in self._analysis.milestones] for side in self._sides}
        low, high = min(map(min, scores.values())), max(map(max, scores.values()))
        self._frame(top, "Score", str(high), str(low))
        for index, (side, stroke) in enumerate(zip(self._sides, cycle(_STROKES))):
            ink, letter = self._ink(side.id), side.name[0]
            rows = [top + 1 + round((high - each) * (self._rows - 1) / (high - low or 1)) for each in scores[side.id]]
            ys = [round(y) for y in self._across(rows)]
            for x, (was, now) in enumerate(pairwise(ys), _GUTTER + 1):
                ends = {was: stroke[5], now: stroke[2]} if now < was else {was: stroke[3], now: stroke[4]}
                for y in range(min(was, now), max(was, now) + 1):
                    self.grid.write(x, y, [(stroke[0] if was == now else ends.get(y, stroke[1]), ink)])
            for x, y in [*zip(self._columns, rows, strict=True)][:: -self._every]:
                self.grid.write(_GUTTER + x, y, [(letter, ink._replace(bold=True))])
            key = f"{stroke[0]}{letter} {side.name}", ink
            self._figures(top + 1 + self._rows + index, key, [str(each) for each in scores[side.id]])

    def _chances(self, top: int) -> None:
        """Stacked from the bottom up, with the draws left blank above the first side's share."""
        analysis = self._analysis
        self._frame(top, "Chance of winning (blank: a draw)", "100%", "0%")
        fills: list[Span] = []
        shares: list[list[float]] = []
        for index, (side, fill) in enumerate(zip(self._sides, cycle(_PLAIN_FILLS if self._ascii else _FILLS))):
            fills.append((fill, self._ink(side.id)))
            shares.append([analysis.wins(each, side.id).chance for each in analysis.milestones])
            key = f"{fill * 2} {side.name}", self._ink(side.id)
            self._figures(top + 1 + self._rows + index, key, [percent(share) for share in shares[-1]])
        fills.insert(1, (" ", palette.TEXT))
        shares.insert(1, [analysis.wins(each, None).chance for each in analysis.milestones])
        for x, column in enumerate(zip(*map(self._across, shares), strict=True), _GUTTER):
            tops = [share * self._rows for share in accumulate(column)]
            for row in range(self._rows):
                fill, ink = next((f for f, edge in zip(fills, tops, strict=True) if row + 0.5 < edge), fills[-1])
                if not self._ascii and 0 < (eighths := round(8 * (tops[0] - row))) < 8:
                    fill, ink = _EIGHTHS[eighths], fills[0][1]
                self.grid.write(x, top + self._rows - row, [(fill, ink)])

    def _across(self, values: Sequence[float]) -> list[float]:
        """A value for each column, on straight lines between the milestones."""
        spans = zip(pairwise(self._columns), pairwise(values), strict=True)
        return [*(a + (b - a) * x / (to - at) for (at, to), (a, b) in spans for x in range(to - at)), values[-1]]

    def _frame(self, top: int, title: str, high: str, low: str) -> None:
        self.grid.write(1, top, heading(title, self.grid.width - 2, palette.TITLE))
        for row in range(self._rows):
            label = {0: high, self._rows - 1: low}.get(row, "")
            axis = [(label.rjust(_GUTTER - 2), palette.QUIET), (" ┤" if label else " │", palette.FAINT)]
            self.grid.write(0, top + 1 + row, axis)

    def _figures(self, y: int, key: tuple[str, Ink], figures: Sequence[str]) -> None:
        """One under each milestone, or under as many as there is room for."""
        self.grid.write(1, y, [(clipped(key[0], _GUTTER - 2), key[1])])
        for x, figure in [*zip(self._columns, figures, strict=True)][:: -self._every]:
            self.grid.write(_GUTTER + max(0, x - cell_len(figure) // 2), y, [(figure, key[1])])

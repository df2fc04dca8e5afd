"""The score and the winning chances, turn by turn. Each side has a stroke and a fill as well as a colour."""

import math
from collections.abc import Sequence
from itertools import accumulate, cycle, pairwise
from typing import NamedTuple

from rich.cells import cell_len

from maproom.core.analysis.game_analysis import Analysis
from maproom.core.engine.english import percent
from maproom.core.engine.game import Side
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Span, clipped
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle
from maproom.tui.render.typeset import Typesetter, heading

_PLOT_LEFT = 13  # columns for the axis and the sides' names
_LABEL_WIDTH = _PLOT_LEFT - 2
_RIGHT_MARGIN = 3
_FIGURE_WIDTH = 6  # columns for a number under a plot
_TITLE_ROWS = 3  # the turns, and the heading of each plot
_SHORTEST_PLOT = 2
_TALLEST_PLOT = 14


class _Stroke(NamedTuple):
    """The characters that one side's line is drawn with."""

    level: str
    upright: str
    top_left: str
    top_right: str
    bottom_left: str
    bottom_right: str


_STROKES = (_Stroke(*"━┃┏┓┗┛"), _Stroke(*"─│╭╮╰╯"), _Stroke(*"═║╔╗╚╝"))
_FILLS = "█░▒▓"
_ASCII_FILLS = "#:%o"
_EIGHTHS = " ▁▂▃▄▅▆▇"


class _Band(NamedTuple):
    """One outcome's part of the plot of chances."""

    fill: Span
    shares: list[float]
    """Its chance at each column."""


class Chart:
    """Draws the plot of the score on `grid`, and under it the plot of the chances once there are trials."""

    def __init__(self, analysis: Analysis, display_options: DisplayOptions, width: int, height: int) -> None:
        scenario = analysis.review.game.scenario
        self._analysis = analysis
        self._is_ascii = display_options.ascii
        self._sides = scenario.sides
        self._side_ink = Typesetter(scenario).style
        rows_for_each_plot = (height - _TITLE_ROWS) // 2 - len(self._sides)
        self._plot_height = max(_SHORTEST_PLOT, min(rows_for_each_plot, _TALLEST_PLOT))

        plot_width = max(width - _PLOT_LEFT - _RIGHT_MARGIN, 2)
        count = len(analysis.milestones)
        intervals = max(count - 1, 1)
        self._columns = [round(number * (plot_width - 1) / intervals) for number in range(count)]
        """Where each milestone is in a plot."""
        label_every = math.ceil(_FIGURE_WIDTH * intervals / plot_width)
        self._labelled = range(count - 1, -1, -label_every)
        """The numbers of the milestones that there is room to label, counting back from the last."""

        self.grid = CellGrid(width, height)
        self._draw()

    def _draw(self) -> None:
        analysis = self._analysis
        section_height = 1 + self._plot_height + len(self._sides)  # a heading, a plot, and each side's figures
        gap = 1 if self.grid.height > 2 * section_height + 2 else 0
        turn_word = analysis.review.progress(0).turn_word.lower()
        labels = [milestone.label for milestone in analysis.milestones]
        self._draw_figures(gap, f"After {turn_word}", labels, palette.QUIET)
        score_top = gap + 1
        self._draw_scores(score_top)
        if analysis.rounds:
            self._draw_chances(score_top + section_height + gap)

    def _draw_scores(self, top: int) -> None:
        milestones = self._analysis.milestones
        scores = {side.id: [milestone.score[side.id] for milestone in milestones] for side in self._sides}
        lowest = min(min(side_scores) for side_scores in scores.values())
        highest = max(max(side_scores) for side_scores in scores.values())
        score_range = highest - lowest or 1
        self._draw_frame(top, "Score", str(highest), str(lowest))

        def row_of(score: int) -> int:
            return top + 1 + round((highest - score) * (self._plot_height - 1) / score_range)

        figures_top = top + 1 + self._plot_height
        for y, (side, stroke) in enumerate(zip(self._sides, cycle(_STROKES)), figures_top):
            style = self._side_ink(side.id)
            initial = side.name[0]
            rows = [row_of(score) for score in scores[side.id]]
            self._draw_line(rows, stroke, style)
            for number in self._labelled:
                self.grid.write(
                    _PLOT_LEFT + self._columns[number], rows[number], [(initial, style._replace(bold=True))]
                )
            figures = [str(score) for score in scores[side.id]]
            self._draw_figures(y, f"{stroke.level}{initial} {side.name}", figures, style)

    def _draw_line(self, milestone_rows: Sequence[int], stroke: _Stroke, style: CellStyle) -> None:
        rows = [round(row) for row in self._interpolated(milestone_rows)]
        for x, (from_row, to_row) in enumerate(pairwise(rows), _PLOT_LEFT + 1):
            for y in range(min(from_row, to_row), max(from_row, to_row) + 1):
                self.grid.write(x, y, [(_line_character(stroke, from_row, to_row, y), style)])

    def _draw_chances(self, top: int) -> None:
        """Stacked from the bottom up, with the draws left blank above the first side's share."""
        self._draw_frame(top, "Chance of winning (blank: a draw)", "100%", "0%")
        bottom = top + self._plot_height
        fills = cycle(_ASCII_FILLS if self._is_ascii else _FILLS)
        bands = []
        for y, (side, fill) in enumerate(zip(self._sides, fills, strict=False), bottom + 1):
            style = self._side_ink(side.id)
            chances = self._chances(side.id)
            bands.append(_Band((fill, style), self._interpolated(chances)))
            self._draw_figures(y, f"{fill * 2} {side.name}", [percent(chance) for chance in chances], style)
        draws = _Band((" ", palette.TEXT), self._interpolated(self._chances(None)))
        bands.insert(1, draws)

        for column in range(len(draws.shares)):
            stacked_shares = accumulate(band.shares[column] for band in bands)
            band_tops = [share * self._plot_height for share in stacked_shares]
            for row in range(self._plot_height):
                self.grid.write(_PLOT_LEFT + column, bottom - row, [self._fill_at(row, bands, band_tops)])

    def _chances(self, side: Side | None) -> list[float]:
        """A side's chance of winning at each milestone; with None, the chance of a draw."""
        return [self._analysis.wins(milestone, side).chance for milestone in self._analysis.milestones]

    def _fill_at(self, row: int, bands: Sequence[_Band], band_tops: Sequence[float]) -> Span:
        """A cell of one column, counting rows from the bottom. The lowest band ends in a part of a cell."""
        eighths = round(len(_EIGHTHS) * (band_tops[0] - row))
        if not self._is_ascii and 0 < eighths < len(_EIGHTHS):
            _, style = bands[0].fill
            return _EIGHTHS[eighths], style
        middle_of_cell = row + 0.5
        for band, band_top in zip(bands, band_tops, strict=True):
            if middle_of_cell < band_top:
                return band.fill
        return bands[-1].fill

    def _interpolated(self, values: Sequence[float]) -> list[float]:
        """A value for each column, on straight lines between the values at the milestones."""
        by_column: list[float] = []
        for (left, right), (start, end) in zip(pairwise(self._columns), pairwise(values), strict=True):
            width = right - left
            by_column += [start + (end - start) * x / width for x in range(width)]
        return [*by_column, values[-1]]

    def _draw_frame(self, top: int, title: str, top_label: str, bottom_label: str) -> None:
        self.grid.write(1, top, heading(title, self.grid.width - 2, palette.TITLE))
        labels = [""] * self._plot_height
        labels[0] = top_label
        labels[-1] = bottom_label
        for y, label in enumerate(labels, top + 1):
            axis = " ┤" if label else " │"
            self.grid.write(0, y, [(label.rjust(_LABEL_WIDTH), palette.QUIET), (axis, palette.FAINT)])

    def _draw_figures(self, y: int, name: str, figures: Sequence[str], style: CellStyle) -> None:
        """A named row, with a figure centred under each milestone that there is room to label."""
        self.grid.write(1, y, [(clipped(name, _LABEL_WIDTH), style)])
        for number in self._labelled:
            figure = figures[number]
            x = max(0, self._columns[number] - cell_len(figure) // 2)
            self.grid.write(_PLOT_LEFT + x, y, [(figure, style)])


def _line_character(stroke: _Stroke, from_row: int, to_row: int, row: int) -> str:
    """For a row of the column in which a line comes in at `from_row` and leaves at `to_row`."""
    if from_row == to_row:
        return stroke.level
    is_rising = to_row < from_row
    if row == from_row:
        return stroke.bottom_right if is_rising else stroke.top_right
    if row == to_row:
        return stroke.top_left if is_rising else stroke.bottom_left
    return stroke.upright

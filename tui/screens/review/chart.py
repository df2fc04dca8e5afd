"""The score and the winning chances, turn by turn. Each side has a stroke and a fill as well as a colour."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate, cycle, pairwise
from typing import NamedTuple

from rich.cells import cell_len

from maproom.core.analysis.game_analysis import Analysis, PlanAnalysis, TrialAnalysis, ValueAnalysis
from maproom.core.engine.english import percent
from maproom.core.engine.game import Side
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Span, clipped
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle
from maproom.tui.render.typeset import Typesetter, heading
from maproom.tui.screens.review import findings
from maproom.tui.session.course_text import CourseText
from maproom.tui.session.performance_text import PerformanceText

_LABEL_WIDTH = 11  # columns for the sides' names
_WIDE_LABEL_WIDTH = 16
_COURSE_LABEL_WIDTH = 14
_AXIS_WIDTH = 2
_RIGHT_MARGIN = 3
_FIGURE_WIDTH = 6  # columns for a number under a plot
_ROWS_OVER_PLOT = 3  # a gap, the turns and a heading
_ROWS_UNDER_COURSE = 5  # after the sides' chances: a gap, a heading, two rows of changes and a sentence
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


def score_chart(analysis: Analysis, display_options: DisplayOptions, width: int, height: int) -> CellGrid:
    """The plot of the score and, under it, that of the chances if they come from trials."""
    plots = 2 if isinstance(analysis, TrialAnalysis) and not analysis.review.refusal else 1
    figure_rows = len(analysis.review.game.sides)
    plot_height = (height - 1) // plots - 1 - figure_rows  # less the turns, and each plot's heading
    chart = _Chart(analysis, display_options, CellGrid(width, height), plot_height, _LABEL_WIDTH)
    section_height = 1 + chart.plot_height + figure_rows
    gap = 1 if height > plots * section_height + 2 else 0
    chart.draw_turns(gap)
    chart.draw_scores(gap + 1)
    if isinstance(analysis, TrialAnalysis) and analysis.has_chances:
        chances = {}
        for outcome in (*analysis.review.game.sides, None):
            chances[outcome] = [analysis.wins(milestone, outcome).chance for milestone in analysis.milestones]
        chart.draw_chances(gap + 1 + section_height + gap, "Chance of winning (blank: a draw)", chances)
    return chart.grid


def chances_chart(analysis: PlanAnalysis, display_options: DisplayOptions, width: int, height: int) -> CellGrid:
    """The plot of the chances as far as they are judged, and under it what each turn's dice and mistakes did."""
    review = analysis.review
    turns = analysis.turns()
    if not turns:
        return CellGrid(width, height)
    text = PerformanceText(review.match, turns[-1].performance, review.mine)
    changes = findings.changes_by_turn(analysis)
    rows_under_plot = len(review.game.sides) + 2 + len(changes)  # the chances, a gap, a heading and the changes
    plot_height = height - _ROWS_OVER_PLOT - rows_under_plot
    chart = _Chart(analysis, display_options, CellGrid(width, height), plot_height, _WIDE_LABEL_WIDTH)
    chart.draw_turns(1)
    chances: dict[Side | None, list[float]] = {}
    for side in review.game.sides:
        chances[side] = [turn.performance.result(side) for turn in turns]
    chart.draw_chances(_ROWS_OVER_PLOT - 1, "Chances of winning, a draw counting half", chances)

    top = _ROWS_OVER_PLOT + chart.plot_height + len(review.game.sides) + 1
    chart.draw_heading(top, f"What changed {text.whose_chances}")
    for y, row in enumerate(changes, top + 1):
        chart.draw_figures(y, row.label, row.figures, palette.TEXT)
    return chart.grid


def course_plot(analysis: ValueAnalysis, display_options: DisplayOptions, width: int, plot_height: int) -> CellGrid:
    """The plot of a long game's chances, with each side's figures."""
    height = _ROWS_OVER_PLOT + plot_height + len(analysis.review.game.sides)
    return _with_course(analysis, display_options, CellGrid(width, height), plot_height).grid


def course_chart(analysis: ValueAnalysis, display_options: DisplayOptions, width: int, height: int) -> CellGrid:
    """The `course_plot` and, under it, what each turn and its dice did, and which turn did most."""
    sides = len(analysis.review.game.sides)
    text = CourseText(analysis.review, analysis.course)
    plot_height = height - _ROWS_OVER_PLOT - sides - _ROWS_UNDER_COURSE
    chart = _with_course(analysis, display_options, CellGrid(width, height), plot_height)

    top = _ROWS_OVER_PLOT + chart.plot_height + sides + 1
    chart.draw_heading(top, f"What changed {text.whose_chances}")
    for y, row in enumerate(findings.course_changes(analysis), top + 1):
        chart.draw_figures(y, row.label, row.figures, palette.TEXT)
    chart.grid.write(1, top + 3, [(clipped(text.turning_point(), width - 2), palette.TONES["strong"])])
    return chart.grid


def _with_course(analysis: ValueAnalysis, options: DisplayOptions, grid: CellGrid, plot_height: int) -> "_Chart":
    chart = _Chart(analysis, options, grid, plot_height, _COURSE_LABEL_WIDTH)
    chart.draw_turns(1)
    chances: dict[Side | None, list[float]] = {side: analysis.course.of(side) for side in analysis.review.game.sides}
    chart.draw_chances(_ROWS_OVER_PLOT - 1, "Chances of winning: the staff's rough estimate", chances)
    return chart


class _Chart:
    """Draws plots and rows of figures on a grid, with a column for each milestone."""

    def __init__(
        self, analysis: Analysis, display_options: DisplayOptions, grid: CellGrid, plot_height: int, label_width: int
    ) -> None:
        scenario = analysis.review.game.scenario
        self.grid = grid
        self.side_ink = Typesetter(scenario).style
        self.plot_height = max(_SHORTEST_PLOT, min(plot_height, _TALLEST_PLOT))
        self._analysis = analysis
        self._is_ascii = display_options.ascii
        self._sides = scenario.sides
        self._label_width = label_width
        self._plot_left = label_width + _AXIS_WIDTH

        plot_width = max(grid.width - self._plot_left - _RIGHT_MARGIN, 2)
        count = len(analysis.milestones)
        intervals = max(count - 1, 1)
        self._columns = [round(number * (plot_width - 1) / intervals) for number in range(count)]
        """Where each milestone is in a plot."""
        label_every = math.ceil(_FIGURE_WIDTH * intervals / plot_width)
        self._labelled = range(count - 1, -1, -label_every)
        """The numbers of the milestones that there is room to label, counting back from the last."""

    def draw_turns(self, y: int) -> None:
        turn_word = self._analysis.review.progress(0).turn_word.lower()
        labels = [milestone.label for milestone in self._analysis.milestones]
        self.draw_figures(y, f"After {turn_word}", labels, palette.QUIET)

    def draw_heading(self, y: int, title: str) -> None:
        self.grid.write(1, y, heading(title, self.grid.width - 2, palette.TITLE))

    def draw_scores(self, top: int) -> None:
        milestones = self._analysis.milestones
        review = self._analysis.review
        sides = review.scoring_sides
        scores = {side.id: [milestone.score[side.id] for milestone in milestones] for side in sides}
        lowest = min(min(side_scores) for side_scores in scores.values())
        highest = max(max(side_scores) for side_scores in scores.values())
        score_range = highest - lowest or 1
        tally = review.progress(milestones[-1].plies).tally
        self._draw_frame(top, f"Score: {tally}" if tally else "Score", str(highest), str(lowest))

        def row_of(score: int) -> int:
            return top + 1 + round((highest - score) * (self.plot_height - 1) / score_range)

        figures_top = top + 1 + self.plot_height
        for y, (side, stroke) in enumerate(zip(sides, cycle(_STROKES)), figures_top):
            style = self.side_ink(side.id)
            initial = side.name[0]
            rows = [row_of(score) for score in scores[side.id]]
            self._draw_line(rows, stroke, style)
            for number in self._labelled:
                self.grid.write(
                    self._plot_left + self._columns[number], rows[number], [(initial, style._replace(bold=True))]
                )
            figures = [str(score) for score in scores[side.id]]
            self.draw_figures(y, f"{stroke.level}{initial} {side.name}", figures, style)

    def _draw_line(self, milestone_rows: Sequence[int], stroke: _Stroke, style: CellStyle) -> None:
        rows = [round(row) for row in self._interpolated(milestone_rows)]
        for x, (from_row, to_row) in enumerate(pairwise(rows), self._plot_left + 1):
            for y in range(min(from_row, to_row), max(from_row, to_row) + 1):
                self.grid.write(x, y, [(_line_character(stroke, from_row, to_row, y), style)])

    def draw_chances(self, top: int, title: str, chances: Mapping[Side | None, Sequence[float]]) -> None:
        """Stacked from the bottom up. Any draws, under None, are left blank above the first side's share."""
        self._draw_frame(top, title, "100%", "0%")
        bottom = top + self.plot_height
        fills = cycle(_ASCII_FILLS if self._is_ascii else _FILLS)
        bands = []
        for y, (side, fill) in enumerate(zip(self._sides, fills, strict=False), bottom + 1):
            style = self.side_ink(side.id)
            bands.append(_Band((fill, style), self._interpolated(chances[side.id])))
            self.draw_figures(y, f"{fill * 2} {side.name}", [percent(chance) for chance in chances[side.id]], style)
        if None in chances:
            bands.insert(1, _Band((" ", palette.TEXT), self._interpolated(chances[None])))

        for column in range(len(bands[0].shares)):
            stacked_shares = accumulate(band.shares[column] for band in bands)
            band_tops = [share * self.plot_height for share in stacked_shares]
            for row in range(self.plot_height):
                self.grid.write(self._plot_left + column, bottom - row, [self._fill_at(row, bands, band_tops)])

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
        """A value for each column, on straight lines between the values at the first so many milestones."""
        by_column: list[float] = []
        for (left, right), (start, end) in zip(pairwise(self._columns), pairwise(values), strict=False):
            width = right - left
            by_column += [start + (end - start) * x / width for x in range(width)]
        return [*by_column, values[-1]]

    def _draw_frame(self, top: int, title: str, top_label: str, bottom_label: str) -> None:
        self.draw_heading(top, title)
        labels = [""] * self.plot_height
        labels[0] = top_label
        labels[-1] = bottom_label
        for y, label in enumerate(labels, top + 1):
            axis = " ┤" if label else " │"
            self.grid.write(0, y, [(label.rjust(self._label_width), palette.QUIET), (axis, palette.FAINT)])

    def draw_figures(self, y: int, name: str, figures: Sequence[str], style: CellStyle) -> None:
        """A named row, with a figure centred under each milestone that there is room to label."""
        self.grid.write(1, y, [(clipped(name, self._label_width), style)])
        for number in self._labelled:
            figure = figures[number] if number < len(figures) else ""
            x = max(0, self._columns[number] - cell_len(figure) // 2)
            self.grid.write(self._plot_left + x, y, [(figure, style)])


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

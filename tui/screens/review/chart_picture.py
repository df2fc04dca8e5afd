"""The chart of winning chances as an SVG picture, for a report in HTML. Each side has a dash as well as a colour."""

from collections.abc import Iterator
from itertools import cycle
from xml.etree.ElementTree import Element

from maproom.core.analysis.game_analysis import ValueAnalysis
from maproom.core.engine.english import percent
from maproom.saves.printouts.markup import tag
from maproom.saves.printouts.svg import path_data, text_at

_WIDTH = 900
_HEIGHT = 300
_LEFT = 56
_RIGHT = 870
_TOP = 44
_BOTTOM = 264
_FONT_SIZE = 15
_GAP = 16
_LEGEND_Y = 16
_LEGEND_SLOT = 220
_LEGEND_LINE = 44
_RULED_CHANCES = (0, 0.25, 0.5, 0.75, 1)
_DASHES = ("none", "10 5", "2 5")


def chart_picture(analysis: ValueAnalysis) -> Element:
    parts = [*_axes(analysis), *_curves(analysis)]
    label = "Each side's chances of winning, turn by turn"
    return tag("svg", *parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", class_="chart", role="img", aria_label=label)


def _x(analysis: ValueAnalysis, milestone: int) -> float:
    return _LEFT + (_RIGHT - _LEFT) * milestone / max(len(analysis.milestones) - 1, 1)


def _y(chance: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * chance


def _axes(analysis: ValueAnalysis) -> Iterator[Element]:
    for chance in _RULED_CHANCES:
        y = _y(chance)
        yield tag("path", d=path_data([[complex(_LEFT, y), complex(_RIGHT, y)]]), class_="ruled")
        yield text_at(percent(chance), complex(_LEFT / 2, y), _FONT_SIZE)
    for number, milestone in enumerate(analysis.milestones):
        yield text_at(milestone.label, complex(_x(analysis, number), _BOTTOM + _GAP), _FONT_SIZE)


def _curves(analysis: ValueAnalysis) -> Iterator[Element]:
    """Each with its entry in the legend."""
    for slot, (side, dash) in enumerate(zip(analysis.review.game.scenario.sides, cycle(_DASHES))):
        chances = analysis.course.of(side.id)
        curve = [complex(_x(analysis, number), _y(chance)) for number, chance in enumerate(chances)]
        start = complex(_LEFT + _LEGEND_SLOT * slot, _LEGEND_Y)
        sample = [start, start + _LEGEND_LINE]
        yield tag("path", d=path_data([curve, sample]), stroke_dasharray=dash, class_=f"curve {side.colour}")
        name_width = _LEGEND_SLOT - _LEGEND_LINE - _GAP
        yield text_at(side.name, start + _LEGEND_LINE + _GAP / 2, _FONT_SIZE, "left", name_width)

"""The battle report's sections of maps. A map that scrolls is too large for a page, and so gets none."""

from collections.abc import Iterator, Sequence

from maproom.core.analysis.game_analysis import Analysis
from maproom.core.analysis.performance import JudgedDice, JudgedPlan
from maproom.core.analysis.review import Review
from maproom.core.display.sketch import sketch_of
from maproom.core.engine.english import percent
from maproom.core.maps.area_map import AreaMap
from maproom.tui.screens.review.report_parts import PLAN_LEGEND, MapFigure, Maps, Part, Title
from maproom.tui.session.performance_text import plan_text
from maproom.tui.session.plan_comparison import why_better


def _has_maps(review: Review) -> bool:
    game_map = review.presenter.map
    return isinstance(game_map, AreaMap) and not game_map.scrolls


def last_position(review: Review) -> Iterator[Part]:
    if _has_maps(review):
        caption = "The end." if review.match.result else "The game so far."
        yield Maps([MapFigure(caption, review.scene(len(review.match.plies)))])


def turning_point(review: Review, point: JudgedPlan | JudgedDice | None) -> Iterator[Part]:
    """A plan against the better one, or the position before a turn's dice and after them."""
    if point is None or not _has_maps(review):
        return
    if isinstance(point, JudgedPlan):
        yield _both_plans(review, point)
        yield PLAN_LEGEND
    else:
        before = MapFigure("Before the dice.", review.scene(point.ply))
        # Straight after the dice, the losers have yet to retreat.
        turn_end = next(milestone.plies for milestone in review.milestones if milestone.plies >= point.end)
        yield Maps([before, MapFigure("After that turn.", review.scene(turn_end))])


def decisions(analysis: Analysis, mistakes: Sequence[JudgedPlan]) -> Iterator[Part]:
    """Each against the better plan."""
    review = analysis.review
    if not mistakes or not _has_maps(review):
        return
    yield PLAN_LEGEND
    for mistake in mistakes:
        people = review.game.scenario.side(mistake.side).people
        yield Title(3, f"{review.progress(mistake.ply).turn_name}: the {people} gave up {percent(mistake.cost)}")
        reasons = analysis.reasons(mistake)
        if reasons:
            yield why_better(reasons)
        yield _both_plans(review, mistake)


def _both_plans(review: Review, mistake: JudgedPlan) -> Maps:
    scene = review.scene(mistake.ply)
    figures = []
    for label, moves in (("Played", mistake.played), ("Better", mistake.better)):
        figures.append(MapFigure(f"{label}: {plan_text(moves)}.", scene, sketch_of(moves, scene, review.presenter.map)))
    return Maps(figures)

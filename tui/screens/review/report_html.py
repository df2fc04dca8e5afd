"""A battle report as one page of HTML, with the printouts' maps."""

from collections.abc import Iterable

from maproom.core.analysis.review import Review
from maproom.core.maps.area_map import AreaMap
from maproom.core.tournament.listings import TextTable
from maproom.saves.printouts.map_drawing import outlines_of
from maproom.saves.printouts.map_sheet import map_picture, map_sheet
from maproom.saves.printouts.outlines import Outlines
from maproom.saves.printouts.templating import render_file
from maproom.tui.screens.review.chart_picture import chart_picture
from maproom.tui.screens.review.findings import Table
from maproom.tui.screens.review.report_parts import Bullets, Chart, Maps, Part, Title

_LaidOut = tuple[str, object]
"""A kind of part that report.html knows, and its content."""


def as_html(review: Review, parts: Iterable[Part]) -> str:
    """The text of a file that needs no other."""
    game_map = review.presenter.map
    outlines = outlines_of(game_map) if isinstance(game_map, AreaMap) and not game_map.scrolls else None
    laid_out = [_lay_out(review, outlines, part) for part in parts]
    return render_file("report.html", {"title": "Battle report", "name": review.game.scenario.name, "report": laid_out})


def _lay_out(review: Review, outlines: Outlines | None, part: Part) -> _LaidOut:
    match part:
        case Title():
            return "title", part
        case Bullets(items):
            return "bullets", items
        case Table(headings, rows):
            return "grid", TextTable("", tuple(headings), [tuple(row) for row in rows])
        case Maps():
            assert outlines is not None
            return _maps(review, outlines, part)
        case Chart(analysis):
            return "picture", chart_picture(analysis)
        case str():
            return "paragraph", part


def _maps(review: Review, outlines: Outlines, maps: Maps) -> _LaidOut:
    """A map on its own has the room for a heading and a legend."""
    area_map = review.presenter.map
    assert isinstance(area_map, AreaMap)
    scenario = review.game.scenario
    if len(maps.figures) == 1:
        [figure] = maps.figures
        return "picture", map_sheet(area_map, figure.marked_scene, scenario, figure.caption.rstrip("."))
    row = [(map_picture(outlines, area_map, each.marked_scene, scenario), each.caption) for each in maps.figures]
    return "maps", row

"""A battle report as one page of HTML, with the printouts' maps."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from maproom.core.analysis.review import Review
from maproom.core.maps.area_map import AreaMap
from maproom.core.tournament.listings import TextTable
from maproom.saves.printouts.document import Document, render_grid
from maproom.saves.printouts.map_drawing import outlines_of
from maproom.saves.printouts.map_sheet import map_picture, map_sheet
from maproom.saves.printouts.markup import tag
from maproom.saves.printouts.outlines import Outlines
from maproom.tui.screens.review.chart_picture import chart_picture
from maproom.tui.screens.review.findings import Table
from maproom.tui.screens.review.report_parts import Bullets, Chart, Maps, Part, Title


def as_html(review: Review, parts: Iterable[Part]) -> str:
    """The text of a file that needs no other."""
    game_map = review.presenter.map
    outlines = outlines_of(game_map) if isinstance(game_map, AreaMap) and not game_map.scrolls else None
    body = tag("article", class_="report")
    for part in parts:
        body.append(_element(review, outlines, part))
    return Document("Battle report", [body]).to_html(review.game.scenario.name)


def _element(review: Review, outlines: Outlines | None, part: Part) -> Element:
    match part:
        case Title(level, text):
            return tag(f"h{level}", text)
        case Bullets(items):
            return tag("ul", *(tag("li", item) for item in items))
        case Table(headings, rows):
            return render_grid(TextTable("", tuple(headings), [tuple(row) for row in rows]))
        case Maps():
            assert outlines is not None
            return _maps(review, outlines, part)
        case Chart(analysis):
            return chart_picture(analysis)
        case str():
            return tag("p", part)


def _maps(review: Review, outlines: Outlines, maps: Maps) -> Element:
    """A map on its own has the room for a heading and a legend."""
    area_map = review.presenter.map
    assert isinstance(area_map, AreaMap)
    scenario = review.game.scenario
    if len(maps.figures) == 1:
        [figure] = maps.figures
        return map_sheet(area_map, figure.marked_scene, scenario, figure.caption.rstrip("."))
    row = tag("div", class_="maps")
    for figure in maps.figures:
        picture = map_picture(outlines, area_map, figure.marked_scene, scenario)
        row.append(tag("figure", picture, tag("figcaption", figure.caption)))
    return row

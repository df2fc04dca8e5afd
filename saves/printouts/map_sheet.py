"""The map as a whole sheet of SVG: a header with the turn and the score, the map itself, and a legend."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from maproom.core.display.scene import Mark, Scene
from maproom.core.engine.scenario import Scenario, SideInfo
from maproom.core.maps.area_map import AreaMap
from maproom.saves.printouts import symbols
from maproom.saves.printouts.map_drawing import draw_map, outlines_of
from maproom.saves.printouts.markup import tag
from maproom.saves.printouts.outlines import MAP_WIDTH, Outlines
from maproom.saves.printouts.svg import ORIGIN, group_at, text_at, text_width

_MARGIN = 24

# The header has a title and a subtitle on the left, and a box for each side's score on the right.
_HEADER_HEIGHT = 92
_TITLE_AT = complex(0, 20)
_SUBTITLE_AT = complex(0, 62)
_SCORE_SLOT_WIDTH = 170  # a box and the gap before it
_SCORE_GAP = 10
_SCORE_PADDING = 5
_SCORE_HEIGHT = 76
_SCORE_SIDE_Y = 18
_SCORE_VP_Y = 51

_LEGEND_FONT_SIZE = 18
_LEGEND_LINE_HEIGHT = 38
_LEGEND_FIRST_LINE_Y = _LEGEND_LINE_HEIGHT * 0.8
_LEGEND_BOTTOM_PADDING = _LEGEND_LINE_HEIGHT * 0.2
_LEGEND_ENTRY_GAP = 14
_LEGEND_SYMBOL_WIDTH = 54  # with the gap before its text
_LEGEND_SYMBOL_X = 22  # from the left of the entry to the centre of its symbol
_LEGEND_TEXT_AT = complex(30, 0)  # from the centre of the symbol
_SAMPLE_LINE = "M-19,0H19"
_SAMPLE_VALUE_AT = complex(8, 0)


class _LegendEntry(NamedTuple):
    symbol: Element
    meaning: str


class _Legend(NamedTuple):
    elements: list[Element]
    height: float


def map_sheet(area_map: AreaMap, scene: Scene, scenario: Scenario, title: str) -> Element:
    """Returns the <svg> element of a scene on an area map. Its styles are in map.css."""
    outlines = outlines_of(area_map)
    legend = _lay_out_legend(_legend_entries(area_map, scene, scenario))
    legend_top = _HEADER_HEIGHT + outlines.height
    width = MAP_WIDTH + 2 * _MARGIN
    height = round(legend_top + legend.height + 2 * _MARGIN)

    clipped_map = _clipped(draw_map(outlines, area_map, scene, scenario))
    content = group_at(
        complex(_MARGIN, _MARGIN),
        *_draw_header(scene, scenario, title),
        group_at(complex(0, _HEADER_HEIGHT), clipped_map),
        group_at(complex(0, legend_top), *legend.elements),
    )
    return tag(
        "svg",
        tag("title", f"{title}: the map"),
        _definitions(outlines, scenario),
        tag("rect", width=width, height=height, fill="white"),
        content,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        class_="map",
    )


def map_picture(outlines: Outlines, area_map: AreaMap, scene: Scene, scenario: Scenario) -> Element:
    """Returns the <svg> element of the map alone, for a page that has a `map_sheet` too, whose parts it borrows."""
    content = _clipped(draw_map(outlines, area_map, scene, scenario, is_repeat=True))
    return tag("svg", content, viewBox=f"0 0 {MAP_WIDTH} {round(outlines.height)}", class_="map")


def _definitions(outlines: Outlines, scenario: Scenario) -> Element:
    frame = tag("clipPath", tag("rect", width=MAP_WIDTH, height=outlines.height), id="frame")
    return tag("defs", frame, *(symbols.emblem_pattern(side) for side in scenario.sides))


def _clipped(layers: Iterator[Element]) -> Element:
    """The map is clipped to its frame, which the wider lines would otherwise cross."""
    return tag("g", *layers, clip_path="url(#frame)")


def _draw_header(scene: Scene, scenario: Scenario, title: str) -> Iterator[Element]:
    # The scores take at most half of the width.
    slot_width = min(_SCORE_SLOT_WIDTH, MAP_WIDTH / 2 / len(scenario.sides))
    scores_left = MAP_WIDTH - slot_width * len(scenario.sides)
    title_width = scores_left - _MARGIN

    turn = f"{scene.progress.turn_name} of {scene.progress.turn_count}"
    subtitle = f"{scenario.name} · {turn} · {scene.phase}"
    yield text_at(title, _TITLE_AT, size=42, css_class="title left", max_width=title_width)
    yield text_at(subtitle, _SUBTITLE_AT, size=23, css_class="left", max_width=title_width)

    for slot, side in enumerate(scenario.sides):
        left = scores_left + slot_width * slot + _SCORE_GAP
        score = scene.progress.score.get(side.id, 0)
        yield group_at(complex(left, 0), *_draw_score(side, score, slot_width - _SCORE_GAP))


def _draw_score(side: SideInfo, score: int, width: float) -> list[Element]:
    name = f"{side.emblem} {side.name}".strip()
    middle = width / 2
    max_width = width - 2 * _SCORE_PADDING
    return [
        tag("rect", width=width, height=_SCORE_HEIGHT, rx=5, class_=f"score {side.colour}"),
        text_at(name, complex(middle, _SCORE_SIDE_Y), size=19, max_width=max_width),
        text_at(f"{score} VP", complex(middle, _SCORE_VP_Y), size=32, css_class="title", max_width=max_width),
    ]


def _lay_out_legend(entries: Iterator[_LegendEntry]) -> _Legend:
    """Flows the legend's entries into lines as wide as the map."""
    elements = []
    x = 0.0
    y = _LEGEND_FIRST_LINE_Y
    for entry in entries:
        width = _LEGEND_SYMBOL_WIDTH + text_width(entry.meaning, _LEGEND_FONT_SIZE)
        if x > 0 and x + width > MAP_WIDTH:
            x = 0.0
            y += _LEGEND_LINE_HEIGHT
        meaning = text_at(entry.meaning, _LEGEND_TEXT_AT, _LEGEND_FONT_SIZE, "left", MAP_WIDTH - _LEGEND_SYMBOL_WIDTH)
        elements.append(group_at(complex(x + _LEGEND_SYMBOL_X, y), entry.symbol, meaning))
        x += width + _LEGEND_ENTRY_GAP
    return _Legend(elements, y + _LEGEND_BOTTOM_PADDING)


def _legend_entries(area_map: AreaMap, scene: Scene, scenario: Scenario) -> Iterator[_LegendEntry]:
    """Yields an entry for each symbol that this scene puts on the map."""
    for side in scenario.sides:
        yield _LegendEntry(_draw_swatch(side), f"{side.name} ground")
    yield _LegendEntry(symbols.front_line(_SAMPLE_LINE), "front line")
    picture = area_map.picture()
    if picture is not None and picture.frontiers:
        yield _LegendEntry(tag("path", d=_SAMPLE_LINE, class_="frontier"), "national frontier")
    if scene.walls:
        yield _LegendEntry(symbols.wall(_SAMPLE_LINE), "fortified border")
    if scene.arrows:
        small_arrow = group_at(ORIGIN, symbols.arrow(scene.arrows[0].colour), scale=0.62)
        yield _LegendEntry(small_arrow, "attack")
    if any(space.contested for space in scene.spaces):
        yield _LegendEntry(symbols.battle(), "battle")

    counters = [counter for counter in scene.counters if counter.space]
    for kind in sorted({counter.kind for counter in counters}):
        yield _LegendEntry(symbols.unit(kind), kind)
    if counters:
        sample_value = text_at(str(counters[0].value), _SAMPLE_VALUE_AT, size=23, css_class="name")
        yield _LegendEntry(sample_value, "combat value")

    marks: list[Mark] = []
    for space in scene.spaces:
        marks += space.marks
    for counter in counters:
        marks += counter.marks
    for mark in dict.fromkeys(marks):  # in order, without repeats
        yield _LegendEntry(symbols.badge(mark.symbol), f"{mark.name}: {mark.effect}")


def _draw_swatch(side: SideInfo) -> Element:
    tint = tag("rect", x=-21, y=-13, width=42, height=26, class_=f"score {side.colour}")
    return tag("g", tint, text_at(side.emblem, ORIGIN, size=20))

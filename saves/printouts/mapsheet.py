"""The map as a sheet of SVG: a title with the turn and the score, the board, and a legend."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario, SideInfo
from maproom.core.maps.area_map import AreaMap
from maproom.saves.printouts import symbols
from maproom.saves.printouts.board import board
from maproom.saves.printouts.markup import style, tag
from maproom.saves.printouts.outlines import WIDTH, Outlines
from maproom.saves.printouts.symbols import placed, width_of, writing

_MARGIN = 24
_TITLE_HEIGHT = 92
_LEGEND_LINE = 38
_LEGEND_SIZE = 18


def map_sheet(area_map: AreaMap, scene: Scene, scenario: Scenario, name: str) -> Element:
    outlines = Outlines(area_map)
    legend, legend_height = _legend(scene, scenario)
    width, height = WIDTH + 2 * _MARGIN, round(_TITLE_HEIGHT + outlines.height + legend_height + 2 * _MARGIN)
    # Cut to the frame, which the wider lines would otherwise cross.
    picture = tag("g", *board(outlines, area_map, scene, scenario), clip_path="url(#frame)")
    frame = tag("clipPath", tag("rect", width=WIDTH, height=outlines.height), id="frame")
    return tag(
        "svg",
        tag("title", f"{name}: the map"),
        style("map.css"),
        tag("defs", frame, *map(symbols.emblems, scenario.sides)),
        tag("rect", width=width, height=height, fill="white"),
        placed(
            complex(_MARGIN, _MARGIN),
            *_title(scene, scenario, name),
            placed(_TITLE_HEIGHT * 1j, picture),
            placed((_TITLE_HEIGHT + outlines.height) * 1j, *legend),
        ),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        class_="map",
    )


def _title(scene: Scene, scenario: Scenario, name: str) -> Iterator[Element]:
    box = min(170, WIDTH / 2 / len(scenario.sides))
    room = WIDTH - box * len(scenario.sides)
    turn = f"{scene.progress.turn_name} of {len(scene.progress.turns)}"
    yield writing(name, 20j, 42, "title left", room - _MARGIN)
    yield writing(f"{scenario.name} · {turn} · {scene.phase}", 62j, 23, "left", room - _MARGIN)
    for nth, side in enumerate(scenario.sides):
        yield placed(
            room + box * nth + 10,
            tag("rect", width=box - 10, height=76, rx=5, class_=f"score {side.colour}"),
            writing(f"{side.emblem} {side.name}".strip(), box / 2 - 5 + 18j, 19, room=box - 20),
            writing(f"{scene.progress.score.get(side.id, 0)} VP", box / 2 - 5 + 51j, 32, "title", box - 20),
        )


def _legend(scene: Scene, scenario: Scenario) -> tuple[list[Element], float]:
    """Its entries, flowed into lines, and its height."""
    entries, x, y = [], 0.0, _LEGEND_LINE * 0.8
    for sign, meaning in _signs(scene, scenario):
        width = 54 + width_of(meaning, _LEGEND_SIZE)
        if x and x + width > WIDTH:
            x, y = 0, y + _LEGEND_LINE
        entries.append(placed(complex(x + 22, y), sign, writing(meaning, 30, _LEGEND_SIZE, "left", WIDTH - 54)))
        x += width + 14
    return entries, y + _LEGEND_LINE * 0.2


def _signs(scene: Scene, scenario: Scenario) -> Iterator[tuple[Element, str]]:
    """Only those that are on the map."""
    counters = [counter for counter in scene.counters if counter.space]
    yield from ((_swatch(side), f"{side.name} ground") for side in scenario.sides)
    yield symbols.front("M-19,0H19"), "front line"
    if scene.walls:
        yield symbols.wall("M-19,0H19"), "fortified border"
    if scene.arrows:
        yield placed(0, symbols.arrow(scene.arrows[0].colour), scale=0.62), "attack"
    if any(space.contested for space in scene.spaces):
        yield symbols.battle(), "battle"
    for kind in sorted({counter.kind for counter in counters}):
        yield symbols.unit(kind), kind
    if counters:
        yield writing(str(counters[0].value), 8, 23, "name"), "combat value"
    marks = [mark for space in scene.spaces for mark in space.marks] + [mark for c in counters for mark in c.marks]
    for mark in dict.fromkeys(marks):
        yield symbols.badge(mark.symbol), f"{mark.name}: {mark.effect}"


def _swatch(side: SideInfo) -> Element:
    tint = tag("rect", x=-21, y=-13, width=42, height=26, class_=f"score {side.colour}")
    return tag("g", tint, writing(side.emblem, 0, 20))

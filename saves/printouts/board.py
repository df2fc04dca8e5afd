"""The map itself: the ground, its lines, and what stands on it."""

from cmath import phase
from collections.abc import Iterator
from itertools import combinations
from math import degrees
from xml.etree.ElementTree import Element

from maproom.core.display.scene import Arrow, Scene, Space
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import NEUTRAL, SEA, Area, AreaMap
from maproom.saves.printouts import symbols
from maproom.saves.printouts.markup import tag
from maproom.saves.printouts.outlines import WIDTH, Outlines, Room, path_data
from maproom.saves.printouts.symbols import BADGE_SIZE, COUNTER_SIZE, placed, width_of, writing

_NAME_SIZE = 21
_FACTS_SIZE = 17
_LABEL_HEIGHT = 46
_PADDING = 12


def board(outlines: Outlines, area_map: AreaMap, scene: Scene, scenario: Scenario) -> Iterator[Element]:
    """From the bottom layer to the top."""
    yield from _terrain(outlines, area_map, scene, scenario)
    for caption in area_map.captions:
        yield writing(caption.text, outlines.at(caption.column + 0.5, caption.row + 0.5), 26, "caption")
    yield tag("rect", width=WIDTH, height=outlines.height, class_="frame")
    yield from _arrows(outlines, scene)
    spaces = {space.id: space for space in scene.spaces}
    for area in area_map.areas:
        counters = [symbols.counter(c, scenario.side(c.side)) for c in scene.counters if c.space == area.id]
        yield _label(area, spaces.get(area.id, Space(area.id, None)), counters, outlines.rooms[area.id])


def _terrain(outlines: Outlines, area_map: AreaMap, scene: Scene, scenario: Scenario) -> Iterator[Element]:
    areas = {area.id for area in area_map.areas}
    held = {side: {space.id for space in scene.spaces if space.owner == side.id} for side in scenario.sides}
    coast = path_data(outlines.between({*areas, NEUTRAL}, {SEA}))
    yield tag("rect", width=WIDTH, height=outlines.height, class_="sea")
    yield tag("path", d=coast, class_="shallows")
    yield tag("path", d=path_data(outlines.around({*areas, NEUTRAL})), class_="land")
    for side, ground in held.items():
        yield symbols.ground(path_data(outlines.around(ground)), side)
    for area in area_map.areas:
        yield tag("path", d=path_data(outlines.around({area.id})), class_="border")
    yield tag("path", d=coast, class_="coast")
    for one, other in scene.walls:
        yield symbols.wall(path_data(outlines.between({one}, {other})))
    yield symbols.front(path_data(line for pair in combinations(held.values(), 2) for line in outlines.between(*pair)))


def _arrows(outlines: Outlines, scene: Scene) -> Iterator[Element]:
    """Each crosses its border where it is furthest from the labels and from the other arrows."""
    taken = [room.centre for room in outlines.rooms.values()]
    for arrow in dict.fromkeys(scene.arrows):
        crossings = _crossings(outlines, arrow)
        at = max(crossings, key=lambda point: min(abs(point - other) for other in taken))
        taken.append(at)
        yield placed(at, symbols.arrow(arrow.colour), degrees=degrees(phase(crossings[at])))


def _crossings(outlines: Outlines, arrow: Arrow) -> dict[complex, complex]:
    """The points where an arrow might lie, each with its direction there."""
    origin, target = (outlines.rooms[area].centre for area in (arrow.origin, arrow.target))
    across = {
        line[n]: (line[n + 2] - line[n - 2]) * -1j
        for line in outlines.between({arrow.origin}, {arrow.target})
        for n in range(len(line))
        if max(2, len(line) // 4) <= min(n, len(line) - 1 - n)  # clear of the junctions, where it would be ambiguous
    }
    return across or {(origin + target) / 2: target - origin}


def _label(area: Area, space: Space, counters: list[Element], room: Room) -> Element:
    """The name, then the id, value and marks, then the counters; all shrunk together if the room is small."""
    name = area.name if width_of(area.name, _NAME_SIZE) <= room.width - 2 * _PADDING else area.short or area.name
    facts = f"{area.id} · {area.vp} VP" if area.vp else area.id
    badges = [*[symbols.battle()] * space.contested, *(symbols.badge(mark.symbol) for mark in space.marks)]
    line, row = width_of(facts, _FACTS_SIZE) + BADGE_SIZE * len(badges), COUNTER_SIZE * len(counters)
    height = _LABEL_HEIGHT + COUNTER_SIZE * bool(counters)
    scale = min(1, room.width / (max(line, row) + _PADDING), room.height / (height + _PADDING))
    top = -0.5j * height
    return placed(
        room.centre,
        writing(name, top + 10j, _NAME_SIZE, "name", room=room.width * 0.92 / scale),
        writing(facts, top + 35j - BADGE_SIZE * len(badges) / 2, _FACTS_SIZE, "facts"),
        *(placed(top + 35j + line / 2 - BADGE_SIZE * (n + 0.4), each) for n, each in enumerate(reversed(badges))),
        *(placed(top + 82j - row / 2 + COUNTER_SIZE * (n + 0.5), each) for n, each in enumerate(counters)),
        scale=scale,
    )

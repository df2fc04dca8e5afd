"""The map itself as SVG: the terrain, the attack arrows, and each area's label and counters."""

from cmath import phase
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import degrees
from xml.etree.ElementTree import Element

from maproom.core.display.scene import Arrow, Scene, Space
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import NEUTRAL, SEA, Area, AreaMap
from maproom.saves.printouts import symbols
from maproom.saves.printouts.markup import tag
from maproom.saves.printouts.outlines import MAP_WIDTH, LabelBox, Outlines
from maproom.saves.printouts.svg import Line, group_at, path_data, text_at, text_width
from maproom.saves.printouts.symbols import BADGE_SIZE, COUNTER_SIZE

_CAPTION_SIZE = 26

_DIRECTION_SPAN = 2
"""A border's direction at a vertex is taken between the vertices this many before and after it."""
_QUARTER_TURN_LEFT = -1j
"""Multiplying a direction by this turns it anticlockwise on the page."""

# An area's label has its name, a line of facts and badges, and a row of any counters.
_NAME_SIZE = 21
_FACTS_SIZE = 17
_TEXT_HEIGHT = 46
_PADDING = 12
_NAME_SHARE_OF_BOX = 0.92
_LAST_BADGE_INSET = 0.4  # from the end of its line to its centre, in badges
# From the top of the label to the middle of each line.
_NAME_Y = 10
_FACTS_Y = 35
_COUNTERS_Y = 82


def draw_map(outlines: Outlines, area_map: AreaMap, scene: Scene, scenario: Scenario) -> Iterator[Element]:
    """Yields the map's elements, from the bottom layer to the top."""
    yield from _draw_terrain(outlines, area_map, scene, scenario)
    for caption in area_map.captions:
        middle_of_cell = outlines.grid_to_point(caption.column + 0.5, caption.row + 0.5)
        yield text_at(caption.text, middle_of_cell, _CAPTION_SIZE, "caption")
    yield tag("rect", width=MAP_WIDTH, height=outlines.height, class_="frame")
    yield from _draw_arrows(outlines, scene)

    spaces = {space.id: space for space in scene.spaces}
    for area in area_map.areas:
        space = spaces.get(area.id, Space(area.id, None))
        troops = [troop for troop in scene.counters if troop.space == area.id]
        counters = [symbols.counter(troop, scenario.side(troop.side)) for troop in troops]
        yield _draw_label(area, space, counters, outlines.label_boxes[area.id])


def _draw_terrain(outlines: Outlines, area_map: AreaMap, scene: Scene, scenario: Scenario) -> Iterator[Element]:
    land = {area.id for area in area_map.areas} | {NEUTRAL}
    coast = path_data(outlines.between(land, {SEA}))
    yield tag("rect", width=MAP_WIDTH, height=outlines.height, class_="sea")
    yield tag("path", d=coast, class_="shallows")
    yield tag("path", d=path_data(outlines.around(land)), class_="land")

    territories = []
    for side in scenario.sides:
        territory = {space.id for space in scene.spaces if space.owner == side.id}
        territories.append(territory)
        yield symbols.ground(path_data(outlines.around(territory)), side)

    for area in area_map.areas:
        yield tag("path", d=path_data(outlines.around({area.id})), class_="border")
    yield tag("path", d=coast, class_="coast")
    for one, other in scene.walls:
        yield symbols.wall(path_data(outlines.between({one}, {other})))

    front: list[Line] = []
    for territory, enemy_territory in combinations(territories, 2):
        front += outlines.between(territory, enemy_territory)
    yield symbols.front_line(path_data(front))


def _draw_arrows(outlines: Outlines, scene: Scene) -> Iterator[Element]:
    """Each arrow crosses its border where it is furthest from the labels and from the other arrows."""
    occupied = [box.centre for box in outlines.label_boxes.values()]

    def clearance(point: complex) -> float:
        return min(abs(point - other) for other in occupied)

    for arrow in dict.fromkeys(scene.arrows):  # in order, without repeats
        directions = _crossings(outlines, arrow)
        best = max(directions, key=clearance)
        occupied.append(best)
        yield group_at(best, symbols.arrow(arrow.colour), degrees=degrees(phase(directions[best])))


def _crossings(outlines: Outlines, arrow: Arrow) -> dict[complex, complex]:
    """Returns the points where an arrow might lie, each with the direction that it would have there."""
    directions = {}
    for border in outlines.between({arrow.origin}, {arrow.target}):
        # Only the middle half will do: near a junction it would be unclear which area is attacked.
        margin = max(_DIRECTION_SPAN, len(border) // 4)
        for vertex in range(margin, len(border) - margin):
            along_border = border[vertex + _DIRECTION_SPAN] - border[vertex - _DIRECTION_SPAN]
            directions[border[vertex]] = along_border * _QUARTER_TURN_LEFT
    if directions:
        return directions

    # The areas have little or no border, so the arrow goes midway between their labels.
    origin = outlines.label_boxes[arrow.origin].centre
    target = outlines.label_boxes[arrow.target].centre
    return {(origin + target) / 2: target - origin}


def _draw_label(area: Area, space: Space, counters: Sequence[Element], box: LabelBox) -> Element:
    """Returns an area's name, facts and counters, all shrunk together if their box is small."""
    facts = f"{area.id} · {area.vp} VP" if area.vp else area.id
    badges = _badges(space)
    badges_width = BADGE_SIZE * len(badges)
    facts_line_width = text_width(facts, _FACTS_SIZE) + badges_width
    counters_width = COUNTER_SIZE * len(counters)

    width = max(facts_line_width, counters_width)
    height = _TEXT_HEIGHT + COUNTER_SIZE if counters else _TEXT_HEIGHT
    scale = min(1, box.width / (width + _PADDING), box.height / (height + _PADDING))

    top = -height / 2
    name_width = box.width * _NAME_SHARE_OF_BOX / scale
    parts = [
        text_at(_name_to_fit(area, box), complex(0, top + _NAME_Y), _NAME_SIZE, "name", max_width=name_width),
        text_at(facts, complex(-badges_width / 2, top + _FACTS_Y), _FACTS_SIZE, "facts"),
    ]
    for from_right, badge in enumerate(reversed(badges)):
        x = facts_line_width / 2 - BADGE_SIZE * (from_right + _LAST_BADGE_INSET)
        parts.append(group_at(complex(x, top + _FACTS_Y), badge))
    for from_left, counter in enumerate(counters):
        x = -counters_width / 2 + COUNTER_SIZE * (from_left + 0.5)
        parts.append(group_at(complex(x, top + _COUNTERS_Y), counter))
    return group_at(box.centre, *parts, scale=scale)


def _name_to_fit(area: Area, box: LabelBox) -> str:
    """Returns the area's full name if it fits, or else its short name if it has one."""
    if text_width(area.name, _NAME_SIZE) <= box.width - 2 * _PADDING:
        return area.name
    return area.short or area.name


def _badges(space: Space) -> list[Element]:
    badges = [symbols.badge(mark.symbol) for mark in space.marks]
    if space.contested:
        return [symbols.battle(), *badges]
    return badges

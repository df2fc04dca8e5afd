"""The map itself as SVG: the terrain, the attack arrows, and each area's label and counters."""

from cmath import phase
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations
from math import degrees
from typing import NamedTuple
from xml.etree.ElementTree import Element

from maproom.core.display.scene import Arrow, Scene, Space
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import NEUTRAL, SEA, Area, AreaMap
from maproom.saves.printouts import landmarks, symbols
from maproom.saves.printouts.grid_outlines import grid_outlines
from maproom.saves.printouts.markup import tag
from maproom.saves.printouts.outlines import MAP_WIDTH, Box, Outlines
from maproom.saves.printouts.picture_outlines import picture_outlines
from maproom.saves.printouts.svg import Line, group_at, path_data, text_at, text_width
from maproom.saves.printouts.symbols import ARROW_SIZE, BADGE_SIZE, COUNTER_SIZE

_MAPS_KEPT = 2
_CAPTION_SIZE = 26
_FRONT_WIDTH = 7

_LEAST_MARGIN = 2
"""An arrow is at least this many vertices from either end of its border."""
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


class _Drawn(NamedTuple):
    element: Element
    box: Box
    """What it covers."""


@lru_cache(_MAPS_KEPT)
def outlines_of(area_map: AreaMap) -> Outlines:
    """They are slow to find, and an event prints the same map after every round."""
    picture = area_map.picture()
    if picture is None:
        return grid_outlines(area_map)
    return picture_outlines(picture, [area.id for area in area_map.areas])


def draw_map(
    outlines: Outlines, area_map: AreaMap, scene: Scene, scenario: Scenario, *, is_repeat: bool = False
) -> Iterator[Element]:
    """Yields the map's elements, from the bottom layer to the top.

    A repeat is a smaller map on a page that has a full one. It borrows the layers that never change, and has no cities.
    """
    territories = [{space.id for space in scene.spaces if space.owner == side.id} for side in scenario.sides]
    yield _fixed_layer("land-and-sea", _draw_land_and_sea(outlines, area_map), is_repeat)
    for side, territory in zip(scenario.sides, territories, strict=True):
        yield symbols.ground(path_data(outlines.around(territory)), side)
    yield _fixed_layer("borders", _draw_borders(outlines, area_map), is_repeat)
    for one, other in scene.walls:
        yield symbols.wall(path_data(outlines.between({one}, {other})))
    front: list[Line] = []
    for territory, enemy_territory in combinations(territories, 2):
        front += outlines.between(territory, enemy_territory)
    yield symbols.front_line(path_data(front))
    yield tag("rect", width=MAP_WIDTH, height=outlines.height, class_="frame")

    on_top = [*_draw_arrows(outlines, scene), *_draw_labels(outlines, area_map, scene, scenario)]
    picture = area_map.picture()
    if picture is not None and not is_repeat:
        taken = [drawn.box for drawn in on_top]
        taken += [Box(point, _FRONT_WIDTH, _FRONT_WIDTH) for point in chain.from_iterable(front)]
        names = [_name_to_fit(area, outlines.label_boxes[area.id]) for area in area_map.areas]
        yield from landmarks.draw_cities(picture, outlines, taken, labelled=names)
    yield from (drawn.element for drawn in on_top)


def _fixed_layer(name: str, elements: Iterator[Element], is_repeat: bool) -> Element:
    if is_repeat:
        return tag("use", href=f"#{name}")
    # A copy has no ancestors for the rules in map.css to match, so the layer is of that class itself.
    return tag("g", *elements, id=name, class_="map")


def _land(area_map: AreaMap) -> set[str]:
    return {area.id for area in area_map.areas} | {NEUTRAL}


def _draw_land_and_sea(outlines: Outlines, area_map: AreaMap) -> Iterator[Element]:
    yield tag("rect", width=MAP_WIDTH, height=outlines.height, class_="sea")
    yield tag("path", d=path_data(outlines.between(_land(area_map), {SEA})), class_="shallows")
    yield tag("path", d=path_data(outlines.around(_land(area_map))), class_="land")


def _draw_borders(outlines: Outlines, area_map: AreaMap) -> Iterator[Element]:
    """With the coast, rivers and captions."""
    picture = area_map.picture()
    if picture is None:
        captions = [(caption.text, caption.column + 0.5, caption.row + 0.5) for caption in area_map.captions]
    else:
        captions = [(caption.name, caption.x, caption.y) for caption in picture.captions]
        yield from landmarks.draw_frontiers(picture, outlines)
        yield from landmarks.draw_rivers(picture, outlines)
    for area in area_map.areas:
        yield tag("path", d=path_data(outlines.around({area.id})), class_="border")
    yield tag("path", d=path_data(outlines.between(_land(area_map), {SEA})), class_="coast")
    for text, x, y in captions:
        yield text_at(text, outlines.locate(x, y), _CAPTION_SIZE, "caption")


def _draw_arrows(outlines: Outlines, scene: Scene) -> Iterator[_Drawn]:
    """Each arrow crosses its border where it is furthest from the labels and from the other arrows."""
    occupied = [box.centre for box in outlines.label_boxes.values()]

    def clearance(point: complex) -> float:
        return min(abs(point - other) for other in occupied)

    for arrow in dict.fromkeys(scene.arrows):  # in order, without repeats
        directions = _crossings(outlines, arrow)
        best = max(directions, key=clearance)
        occupied.append(best)
        element = group_at(best, symbols.arrow(arrow.colour), degrees=degrees(phase(directions[best])))
        yield _Drawn(element, Box(best, ARROW_SIZE, ARROW_SIZE))


def _crossings(outlines: Outlines, arrow: Arrow) -> dict[complex, complex]:
    """Returns the points where an arrow might lie, each with the direction that it would have there."""
    directions = {}
    for border in outlines.along(arrow.origin, arrow.target):
        # Only the middle half will do: near a junction it would be unclear which area is attacked.
        margin = max(_LEAST_MARGIN, len(border) // 4)
        for vertex in range(margin, len(border) - margin):
            along_border = border[vertex + margin] - border[vertex - margin]  # the lie of it, and not each bend
            directions[border[vertex]] = along_border * _QUARTER_TURN_LEFT
    if directions:
        return directions

    # The areas have little or no border, so the arrow goes midway between their labels.
    origin = outlines.label_boxes[arrow.origin].centre
    target = outlines.label_boxes[arrow.target].centre
    return {(origin + target) / 2: target - origin}


def _draw_labels(outlines: Outlines, area_map: AreaMap, scene: Scene, scenario: Scenario) -> Iterator[_Drawn]:
    spaces = {space.id: space for space in scene.spaces}
    for area in area_map.areas:
        space = spaces.get(area.id, Space(area.id, None))
        troops = [troop for troop in scene.counters if troop.space == area.id]
        counters = [symbols.counter(troop, scenario.side(troop.side)) for troop in troops]
        yield _draw_label(area, space, counters, outlines.label_boxes[area.id])


def _draw_label(area: Area, space: Space, counters: Sequence[Element], box: Box) -> _Drawn:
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
    name = _name_to_fit(area, box)
    name_width = box.width * _NAME_SHARE_OF_BOX / scale
    parts = [
        text_at(name, complex(0, top + _NAME_Y), _NAME_SIZE, "name", max_width=name_width),
        text_at(facts, complex(-badges_width / 2, top + _FACTS_Y), _FACTS_SIZE, "facts"),
    ]
    for from_right, badge in enumerate(reversed(badges)):
        x = facts_line_width / 2 - BADGE_SIZE * (from_right + _LAST_BADGE_INSET)
        parts.append(group_at(complex(x, top + _FACTS_Y), badge))
    for from_left, counter in enumerate(counters):
        x = -counters_width / 2 + COUNTER_SIZE * (from_left + 0.5)
        parts.append(group_at(complex(x, top + _COUNTERS_Y), counter))
    full_width = max(width, min(name_width, text_width(name, _NAME_SIZE)))
    covered = Box(box.centre, (full_width + _PADDING) * scale, height * scale)
    return _Drawn(group_at(box.centre, *parts, scale=scale), covered)


def _name_to_fit(area: Area, box: Box) -> str:
    """Returns the area's full name if it fits, or else its short name if it has one."""
    if text_width(area.name, _NAME_SIZE) <= box.width - 2 * _PADDING:
        return area.name
    return area.short or area.name


def _badges(space: Space) -> list[Element]:
    badges = [symbols.badge(mark.symbol) for mark in space.marks]
    if space.contested:
        return [symbols.battle(), *badges]
    return badges

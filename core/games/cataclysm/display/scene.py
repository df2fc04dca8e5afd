"""The scene: the map with its cubes, resources and units, and the panels beside it."""

import collections
from collections.abc import Iterator

from maproom.core.display.scene import Arrow, Counter, Mark, Nation, Overlay, Progress, Scene, Space
from maproom.core.engine.english import counted
from maproom.core.games.cataclysm.display import cards, names, panels
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, supply, territory
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.scenario import POWERS
from maproom.core.games.cataclysm.state import Position, kind_of, power_of
from maproom.core.games.cataclysm.view import View

CAPITAL = Mark("★", "*", "a capital", "two cubes for its conqueror")
INDUSTRY = Mark("■", "#", "industry", "resources, and free offensives for a belligerent at home")
NATURAL = Mark("♦", "$", "natural resources", "collected along a line of communications")
DAMAGE = Mark("†", "-", "damage", "a build repairs a resource")
CUBE = Mark("▪", "&", "a cube", "1 VP for the power whose colour the area has")
RESTRICTED = Mark("¬", "/", "restricted", "room for one unit of each arm, and limited supply, without logistics")
UNSUPPLIED = Mark("!", "!", "out of supply", "it can't attack, support or upgrade, and is -2 in combat")
MARKS = (CAPITAL, INDUSTRY, NATURAL, DAMAGE, CUBE, RESTRICTED, UNSUPPLIED)
COUNTER_KINDS = {drawn: names.KINDS[kind] for kind, drawn in names.COUNTER_KINDS.items()}


def nations(index: Index) -> tuple[Nation, ...]:
    return tuple(Nation(index.names[power], index.powers[power].colour, names.SIGNS[power]) for power in POWERS)


def featured_power(index: Index, view: View) -> str:
    """The power whose card is in view: the viewer's next to act, or else the viewer's first."""
    own_powers = [power for power in POWERS if view.side in (None, index.ideology[power])]
    if not own_powers:  # a scenario may leave a side with none, and then it watches them all
        own_powers = list(POWERS)
    for step in view.seen.agenda:
        if step.side in own_powers:
            return step.side
    return own_powers[0]


def progress(index: Index, position: Position) -> Progress:
    """The turn track and the score."""
    return Progress(turns=turn_labels(index), turn=position.turn - 1, score=territory.score(index, position))


def turn_labels(index: Index) -> tuple[str, ...]:
    return tuple(str(turn) for turn in range(1, index.scenario.turns + 1))


def scene(index: Index, view: View) -> Scene:
    """All that the game screen draws of a view."""
    position = view.seen
    operation = position.operation
    featured = featured_power(index, view)
    short_names = {area.id: area.short or area.name for area in index.scenario.map.areas}
    card_order = [featured, *(power for power in POWERS if power != featured)]
    return Scene(
        progress=progress(index, position),
        phase=f"{index.years(position.turn)} {position.phase.replace('Administration', 'Admin')}",
        spaces=tuple(_space(index, position, area, short_names[area]) for area in index.borders),
        counters=tuple(map_counters(index, position)),
        arrows=(Arrow(operation.origin, operation.target, index.powers[operation.power].colour),) if operation else (),
        spotlight=operation.target if operation else None,
        home=index.capitals[featured],
        fronts=tuple(_fronts(index, position)),
        hand=cards.summary(index, position, featured),
        panels=panels.side_panels(index, position),
        cards=tuple(cards.power_card(index, position, power) for power in card_order),
    )


def _space(index: Index, position: Position, area: str, short: str) -> Space:
    is_target = position.operation is not None and area == position.operation.target
    marks = tuple(_land_marks(index, position, area)) if area in index.lands else ()
    controller = position.control.get(area)
    if controller is None:
        return Space(area, None, is_target, marks, None, short=short)
    return Space(area, index.ideology[controller], is_target, marks, index.powers[controller].colour, short=short)


def _land_marks(index: Index, position: Position, area: str) -> Iterator[Mark]:
    land = index.lands[area]
    if land.capital:
        yield CAPITAL
    if territory.printed_industry(index, position.markers, area):
        yield INDUSTRY
    if land.natural or area in position.limited:
        yield NATURAL
    if area in position.damaged:
        yield DAMAGE
    for _ in range(territory.cubes(index, position, area)):
        yield CUBE
    if land.restricted:
        yield RESTRICTED


def _fronts(index: Index, position: Position) -> Iterator[tuple[str, str]]:
    """Each land border between enemies, once from either side."""
    for area in index.lands:
        if area not in position.control:
            continue
        enemies = position.cards[position.control[area]].enemies
        for neighbour in index.adjacent_land[area]:
            if position.control.get(neighbour) in enemies:
                yield area, neighbour


def map_counters(index: Index, position: Position) -> Iterator[Counter]:
    """A counter for each kind of a power's units in each place. Their ids are "GE1", "GE2" and so on."""
    lines = Supply(index, position)
    kind_order = list(names.COUNTER_KINDS)
    counters_so_far = dict.fromkeys(POWERS, 0)
    for place in forces.occupied_places(index, position):
        stack = sorted(position.forces[place], key=lambda unit: kind_order.index(kind_of(unit)))
        for unit, count in collections.Counter(stack).items():
            power = power_of(unit)
            steps = count * forces.steps(unit)
            counters_so_far[power] += 1
            yield Counter(
                id=f"{power}{counters_so_far[power]}",
                name=f"{names.ADJECTIVES[power]} {names.several(kind_of(unit), count)}",
                short=names.short_name(index, power),
                side=index.ideology[power],
                colour=index.powers[power].colour,
                kind=names.COUNTER_KINDS[kind_of(unit)],
                value=steps,
                summary=counted(steps, "step"),
                space=place,
                space_name=index.names[place],
                nation_sign="" if power == position.control.get(place) else names.SIGNS[power],
                marks=() if lines.reaches(power, place) else (UNSUPPLIED,),
            )


def overlays(index: Index, view: View) -> list[Overlay]:
    """The sets of areas that can be shaded, for the featured power."""
    position = view.seen
    power = featured_power(index, view)

    def overlay(title: str, areas: frozenset[str]) -> Overlay:
        return Overlay(f"{index.names[power]}: {title}", frozenset(areas), index.ideology[power])

    return [
        overlay("interest", territory.interest(index, position, power)),
        overlay("lines of communications", supply.supplied_places(index, position, power)),
        overlay("blocked seas", supply.blocked_seas(index, position, power)),
    ]

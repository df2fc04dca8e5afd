"""The preview of a unit going to an area, whether it moves, breaks through, retreats or arrives."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Note
from maproom.core.games.red_storm.display import cards, dangers
from maproom.core.games.red_storm.display.names import area_name, area_names, unit_name
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import retreats, units
from maproom.core.games.red_storm.rules.routes import Route, RouteFinder
from maproom.core.games.red_storm.state import Position

_TITLES = {
    "move": "{unit} to {area}",
    "advance": "{unit} breaks through to {area}",
    "retreat": "{unit} retreats to {area}",
    "place": "{unit} arrives in {area}",
}


def card(index: Index, position: Position, verb: str, unit: str, area: str) -> Card:
    """What the legal move with these three words would do."""
    name = unit_name(index, unit)
    if area == units.area_of(position, unit):
        if verb == "move":
            return Card(f"{name} to the front", (Note("The front unit attacks, and is attacked first."),))
        is_fatal = units.hits_left(position, unit) == 1
        return Card(
            f"{name} stays", (Note("The hit destroys it.", "warning") if is_fatal else Note("It takes a hit."),)
        )

    route = _route(index, position, verb, unit, area)
    blocks: list[Block] = [
        *_consequence_notes(index, position, verb, unit, route),
        *_route_notes(index, position, unit, route),
        cards.holder_and_terrain(index, position, area),
    ]
    return Card(_TITLES[verb].format(unit=name, area=area_name(index, area)), tuple(blocks))


def caution(index: Index, position: Position, verb: str, unit: str, area: str) -> str | None:
    """A reminder before a move that leaves its unit out of supply, or destroys it."""
    name = unit_name(index, unit)
    if area == units.area_of(position, unit):
        is_fatal = verb == "retreat" and units.hits_left(position, unit) == 1
        return f"Staying destroys {name}." if is_fatal else None
    path = _route(index, position, verb, unit, area).path
    if verb != "retreat" and dangers.ends_unsupplied(index, position, unit, path):
        return f"{name} would be out of supply there."
    return None


def _route(index: Index, position: Position, verb: str, unit: str, area: str) -> Route:
    if verb == "move":
        return RouteFinder(index, position, index.side[unit]).best_route(unit, units.area_of(position, unit), area)
    if verb == "retreat":
        return Route(retreats.retreat_paths(index, position, unit)[area], is_fast=False)
    return Route((area,), is_fast=False)


def _route_notes(index: Index, position: Position, unit: str, route: Route) -> Iterator[Note]:
    *passed_through, end = route.path
    taken = [area for area in route.path if position.control[area] != index.side[unit]]
    if passed_through:
        yield Note(f"By {area_names(index, passed_through)}.")
    if taken:
        yield Note(f"It takes {area_names(index, taken)}.")
    if route.is_fast and position.moving_first:
        yield Note("Fast movement: it can't attack this turn.")
    elif route.is_fast:
        yield Note("Fast movement.")
    if end in position.stacks:
        yield Note("It joins at the rear.")
    if end in position.marked:
        yield Note("It must retreat when the attack step ends.")


def _consequence_notes(index: Index, position: Position, verb: str, unit: str, route: Route) -> Iterator[Note]:
    found = dangers.consequences(index, position, unit, route.path)
    if found.is_unsupplied:
        yield Note("It would be out of supply there.", "warning")
    if found.relieved:
        yield Note(f"It brings supply to {area_names(index, found.relieved)}.")
    if verb == "retreat":
        return  # it may be the enemy's turn, and then what the enemy can still do is another matter
    if found.exposed:
        yield Note(f"One enemy move could cut off {area_names(index, found.exposed)}.", "warning")
    if found.opened_cities:
        yield Note(f"One enemy move could take {area_names(index, found.opened_cities)}.", "warning")

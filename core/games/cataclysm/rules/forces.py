"""Units: their kinds, the force pool, and the room that there is for them on the map."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec.structs import asdict

from maproom.core.engine.mappings import without_key
from maproom.core.games.cataclysm.index import Index, Places
from maproom.core.games.cataclysm.rules import counters, map_lookups, territory
from maproom.core.games.cataclysm.rules.steps import Play
from maproom.core.games.cataclysm.scenario import GE, JP, UK, US
from maproom.core.games.cataclysm.state import Position, kind_of, power_of, without

UPGRADES = {"army": "tank", "air": "bomber", "fleet": "carrier"}
PLAIN_SIDE = {upgraded: plain for plain, upgraded in UPGRADES.items()}
ARM = {
    **dict.fromkeys(("army", "tank", "fortress"), "land"),
    **dict.fromkeys(("air", "bomber"), "air"),
    **dict.fromkeys(("fleet", "carrier"), "naval"),
    "logistics": "logistics",
}
"""For each kind of unit, the combat in which it fights and the occupation limit that it counts against."""
TREATY_POWERS = (JP, UK, US)

# Occupation limits, for each arm
_AREA_LIMIT = 2
_RESTRICTED_AREA_LIMIT = 1
_NAVAL_BASE_FLEETS = 2

_STACKS_KEPT = 16384


@cache
def arm_of(unit: str) -> str:
    """Whether a unit is "land", "air", "naval" or "logistics"."""
    return ARM[kind_of(unit)]


@cache
def steps(unit: str) -> int:
    """How many losses it takes to destroy a unit: two if it is upgraded."""
    return 2 if kind_of(unit) in PLAIN_SIDE else 1


def units_in(position: Position, place: str, arm: str) -> int:
    """How many units of one arm are in a place."""
    return _tally(position.forces.get(place, ()), arm)[0]


def steps_in(position: Position, place: str, arm: str) -> int:
    """The steps of all the units of one arm in a place."""
    return _tally(position.forces.get(place, ()), arm)[1]


@lru_cache(_STACKS_KEPT)
def _tally(stack: tuple[str, ...], arm: str) -> tuple[int, int]:
    units = [unit for unit in stack if arm_of(unit) == arm]
    return len(units), sum(map(steps, units))


def armies_beside(index: Index, position: Position, area: str, owners: Sequence[str]) -> list[str]:
    """The land areas beside this one in which any of these powers has an army."""
    found = []
    for neighbour in index.adjacent_land[area]:
        stack = position.forces.get(neighbour, ())
        if any(unit.endswith(("army", "tank")) and power_of(unit) in owners for unit in stack):
            found.append(neighbour)
    return found


def occupied_places(index: Index, position: Position) -> list[str]:
    """The places that have units, in the scenario's order."""
    return [place for place in index.places if place in position.forces]


def on_map(index: Index, position: Position, power: str) -> Sequence[tuple[str, str]]:
    """The place and the counter of each of a power's units on the map."""
    return map_lookups.units(index, position.forces)[power].placed


def units_built(index: Index, position: Position, power: str) -> Counter[str]:
    """How many units a power has of each kind, on the map or waiting. Upgraded units count as their plain sides."""
    kinds = [kind_of(unit) for _, unit in on_map(index, position, power)]
    kinds += counters.off_map(position, power)
    return Counter([PLAIN_SIDE.get(kind, kind) for kind in kinds if kind in ARM])


def force_pool(index: Index, position: Position, power: str) -> int:
    """The most units that a power may have at its present commitment."""
    return index.powers[power].force_pool_at(position.cards[power].commitment)


def room_in_force_pool(index: Index, position: Position, power: str) -> int:
    """How many more units a power may build. It is negative if the power has too many."""
    return force_pool(index, position, power) - units_built(index, position, power).total()


def buildable(index: Index, position: Position, power: str) -> list[str]:
    """The kinds of unit for which a power has both a counter and room in its force pool."""
    built = units_built(index, position, power)
    if built.total() >= force_pool(index, position, power):
        return []
    setup = index.powers[power]
    limits = asdict(setup.counters)
    if "naval-treaty" in position.markers and power in TREATY_POWERS:
        limits["fleet"] = sum(ARM[kind] == "naval" for kind in chain.from_iterable(setup.forces.values()))
    return [kind for kind, limit in limits.items() if built[kind] < limit]


def is_restricted(index: Index, position: Position, place: str, power: str, stack: Sequence[str] | None = None) -> bool:
    """Whether a place is restricted for a power, given the units that are there or else those of `stack`."""
    if place not in index.restricted_areas(power, "railroad" in position.markers):
        return False
    if stack is None:
        stack = position.forces.get(place, ())
    return not any(unit.endswith("logistics") for unit in stack)


def is_within_limits(index: Index, position: Position, place: str, stack: Sequence[str]) -> bool:
    """Whether a place could hold this stack of units, and no others."""
    return _is_within_limits(index, place, tuple(stack), "railroad" in position.markers)


@lru_cache(_STACKS_KEPT)
def _is_within_limits(index: Index, place: str, stack: tuple[str, ...], has_railroad: bool) -> bool:
    if not stack:
        return True
    return _can_hold(_site(index, place, power_of(stack[0]), has_railroad), tuple(map(kind_of, stack)))


class _Site(NamedTuple):
    """All about a place that sets its occupation limits."""

    is_base: bool
    is_port: bool
    is_restricted: bool


@lru_cache(_STACKS_KEPT)
def _site(index: Index, place: str, power: str, has_railroad: bool) -> _Site:
    if place in index.bases:
        return _Site(is_base=True, is_port=index.bases[place].naval, is_restricted=False)
    is_restricted = place in index.restricted_areas(power, has_railroad)
    return _Site(is_base=False, is_port=bool(index.adjacent_seas[place]), is_restricted=is_restricted)


@lru_cache(_STACKS_KEPT)
def _can_hold(site: _Site, kinds: tuple[str, ...]) -> bool:
    arms = [ARM[kind] for kind in kinds]
    land = arms.count("land")
    air = arms.count("air")
    naval = arms.count("naval")
    logistics = arms.count("logistics")
    fortresses = kinds.count("fortress")

    if site.is_base:
        fleet_limit = _NAVAL_BASE_FLEETS if site.is_port else 0
        has_army = land > fortresses
        return not has_army and fortresses + logistics <= 1 and air <= 1 and naval <= fleet_limit

    limit = _RESTRICTED_AREA_LIMIT if site.is_restricted and not logistics else _AREA_LIMIT
    fleet_limit = limit if site.is_port else 0
    return land <= limit and air <= limit and naval <= fleet_limit and fortresses <= 1 and logistics <= 1


def is_needed_by_others(index: Index, position: Position, place: str, unit: str) -> bool:
    """Whether the rest of a stack would be over the limits without a unit, as it may be without its logistics."""
    stack = position.forces[place]
    return len(stack) > 1 and not is_within_limits(index, position, place, without(stack, unit))


def has_room(index: Index, position: Position, place: str, unit: str) -> bool:
    """Whether a unit may join those in a place."""
    if place == _demilitarised(index, position, power_of(unit)):
        return False
    return is_within_limits(index, position, place, (*position.forces.get(place, ()), unit))


def places_with_room(index: Index, position: Position, places: Iterable[str], unit: str) -> list[str]:
    """Those of some places in which a unit may join the others."""
    return [place for place in places if has_room(index, position, place, unit)]


def room_by_kind(index: Index, position: Position, places: frozenset[str], power: str) -> dict[str, Places]:
    """As `places_with_room`, for every kind of a power's units at once."""
    has_railroad = "railroad" in position.markers
    stack_in = position.forces.get
    barred = _demilitarised(index, position, power)
    room = dict.fromkeys(ARM, 0)
    by_kinds: dict[frozenset[str], Places] = defaultdict(int)  # many places have room for the same kinds
    for place in places:
        if place != barred:
            by_kinds[_kinds_with_room(index, place, stack_in(place, ()), power, has_railroad)] |= index.bit[place]
    for kinds, alike in by_kinds.items():
        for kind in kinds:
            room[kind] |= alike
    return room


def _demilitarised(index: Index, position: Position, power: str) -> str | None:
    """The area of its own that a power's units may not enter, if there is one."""
    return index.landmarks.ruhr if power == GE and "rhineland" in position.markers else None


@lru_cache(_STACKS_KEPT)
def _kinds_with_room(
    index: Index, place: str, stack: tuple[str, ...], power: str, has_railroad: bool
) -> frozenset[str]:
    site = _site(index, place, power_of(stack[0]) if stack else power, has_railroad)
    return _kinds_that_fit(site, tuple(map(kind_of, stack)))


@lru_cache(_STACKS_KEPT)
def _kinds_that_fit(site: _Site, kinds: tuple[str, ...]) -> frozenset[str]:
    return frozenset([kind for kind in ARM if _can_hold(site, (*kinds, kind))])


def add_unit(position: Position, place: str, unit: str) -> None:
    stack = sorted((*position.forces.get(place, ()), unit))
    position.forces = {**position.forces, place: tuple(stack)}


def remove_unit(position: Position, place: str, unit: str) -> None:
    others = without(position.forces[place], unit)
    if others:
        position.forces = {**position.forces, place: others}
    else:
        position.forces = without_key(position.forces, place)


def move_unit(play: Play, unit: str, start: str, end: str) -> None:
    """Moves a unit from one place to another, and logs that."""
    remove_unit(play.position, start, unit)
    add_unit(play.position, end, unit)
    play.tell("goes-to", power_of(unit), kind_of(unit), end)


def place_near(play: Play, place: str, unit: str) -> None:
    """Puts a unit that is off the map in the nearest friendly place with room. If there is none, it is lost."""
    index = play.index
    position = play.position
    friendly = territory.friendly_places(index, position, power_of(unit))
    for candidate in index.by_distance_from(place):
        if candidate in friendly and has_room(index, position, candidate, unit):
            add_unit(position, candidate, unit)
            play.tell("goes-to", power_of(unit), kind_of(unit), candidate)
            return
    play.tell("loses", power_of(unit), kind_of(unit), place)


def stranded(index: Index, position: Position) -> Iterator[tuple[str, str]]:
    """The place and the counter of each unit whose place is no longer friendly, or has no room for it."""
    for place in occupied_places(index, position):
        kept: list[str] = []
        # Logistics come first, because they make room for the rest.
        for unit in sorted(position.forces[place], key=lambda unit: not unit.endswith("logistics")):
            is_friendly = position.control.get(place) in territory.friends(position, power_of(unit))
            if is_friendly and is_within_limits(index, position, place, [*kept, unit]):
                kept.append(unit)
            else:
                yield place, unit


def relocate_stranded(play: Play) -> None:
    """Moves each stranded unit to the nearest friendly place with room."""
    leaving = list(stranded(play.index, play.position))
    for place, unit in leaving:
        remove_unit(play.position, place, unit)
    for place, unit in leaving:
        place_near(play, place, unit)

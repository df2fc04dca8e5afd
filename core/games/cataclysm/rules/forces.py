"""Units on the map and waiting: their kinds, the force pool, and the room that there is for them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import territory
from maproom.core.games.cataclysm.rules.steps import Play
from maproom.core.games.cataclysm.scenario import COMMITMENTS, GE, JP, SU, UK, US
from maproom.core.games.cataclysm.state import Position, kind_of, power_of, without
from maproom.core.maps.paths import distances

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


@cache
def arm_of(unit: str) -> str:
    return ARM[kind_of(unit)]


@cache
def steps(unit: str) -> int:
    return 1 + (kind_of(unit) in PLAIN_SIDE)


def on_map(index: Index, position: Position, power: str) -> list[tuple[str, str]]:
    """Each unit's place, and the unit."""
    return [
        (place, unit) for place in index.places for unit in position.forces.get(place, ()) if unit.startswith(power)
    ]


def waiting(position: Position, power: str) -> list[str]:
    """The kinds of all its counters that are neither on the map nor in stock."""
    counters = (
        *position.cup,
        *position.fresh,
        *position.track,
        *(unit for unit, _ in position.crossing),
        position.cards[power].reserve or "",
    )
    return [kind_of(each) for each in counters if each.startswith(power)]


def in_pool(position: Position, power: str) -> Counter[str]:
    """Its units, by their plain sides."""
    placed = (kind_of(unit) for stack in position.forces.values() for unit in stack if unit.startswith(power))
    return Counter(PLAIN_SIDE.get(kind, kind) for kind in (*placed, *waiting(position, power)) if kind in ARM)


def force_pool(index: Index, position: Position, power: str) -> int:
    return index.powers[power].force_pool[COMMITMENTS.index(position.cards[power].commitment)]


def buildable(index: Index, position: Position, power: str) -> list[str]:
    info, used = index.powers[power], in_pool(position, power)
    stock = {kind: getattr(info.counters, kind) for kind in ("army", "air", "fleet", "fortress", "logistics")}
    if "naval-treaty" in position.markers and power in TREATY_POWERS:
        stock["fleet"] = sum(ARM[kind] == "naval" for kinds in info.forces.values() for kind in kinds)
    return [
        kind for kind, most in stock.items() if used[kind] < most and used.total() < force_pool(index, position, power)
    ]


def is_restricted(index: Index, position: Position, place: str, power: str, stack: Sequence[str] | None = None) -> bool:
    """For this power, with the logistics that are there."""
    if place not in index.lands or not index.lands[place].restricted:
        return False
    if (
        power == SU
        and place in index.homes[SU]
        and ("railroad" in position.markers or place not in index.landmarks.siberia)
    ):
        return False
    return not any(unit.endswith("logistics") for unit in (position.forces.get(place, ()) if stack is None else stack))


def is_within_limits(index: Index, position: Position, place: str, stack: Sequence[str]) -> bool:
    if not stack:
        return True
    arms, fortresses = [*map(arm_of, stack)], sum(unit.endswith("fortress") for unit in stack)
    land, air, naval, logistics = map(arms.count, ("land", "air", "naval", "logistics"))
    if place in index.bases:
        return land == fortresses and fortresses + logistics <= 1 and air <= 1 and naval <= 2 * index.bases[place].naval
    most = 1 if is_restricted(index, position, place, power_of(stack[0]), stack) else 2
    return max(land, air) <= most and naval <= most * bool(index.waters[place]) and max(fortresses, logistics) <= 1


def has_room(index: Index, position: Position, place: str, unit: str) -> bool:
    if place == index.landmarks.ruhr and power_of(unit) == GE and "rhineland" in position.markers:
        return False
    return is_within_limits(index, position, place, (*position.forces.get(place, ()), unit))


def put(position: Position, place: str, unit: str) -> None:
    position.forces[place] = tuple(sorted((*position.forces.get(place, ()), unit)))


def lift(position: Position, place: str, unit: str) -> None:
    position.forces[place] = without(position.forces[place], unit)
    if not position.forces[place]:
        del position.forces[place]


def rehome(play: Play, place: str, unit: str) -> None:
    """A unit that is off the map goes to the friendly place with room that is nearest to this one."""
    index, position = play.index, play.position
    friendly = territory.friendly_places(position, power_of(unit))
    havens = (
        each for each in distances(index.borders, [place]) if each in friendly and has_room(index, position, each, unit)
    )
    if haven := next(havens, None):
        put(position, haven, unit)
        play.tell("goes-to", power_of(unit), kind_of(unit), haven)
    else:
        play.tell("loses", power_of(unit), kind_of(unit), place)


def stranded(index: Index, position: Position) -> Iterator[tuple[str, str]]:
    """Units in a place that is no longer friendly, or that has no room for them."""
    for place in filter(position.forces.__contains__, index.places):
        kept: list[str] = []
        for unit in sorted(position.forces[place], key=lambda unit: not unit.endswith("logistics")):
            welcome = position.control.get(place) in territory.friends(position, power_of(unit))
            if welcome and is_within_limits(index, position, place, [*kept, unit]):
                kept.append(unit)
            else:
                yield place, unit


def rehome_stranded(play: Play) -> None:
    found = list(stranded(play.index, play.position))
    for place, unit in found:
        lift(play.position, place, unit)
    for place, unit in found:
        rehome(play, place, unit)

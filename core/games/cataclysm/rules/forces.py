"""Units on the map and waiting: their kinds, the force pool, and the room that there is for them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from maproom.core.games.cataclysm.index import Box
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


def on_map(box: Box, now: Position, power: str) -> list[tuple[str, str]]:
    """Each unit's place, and the unit."""
    return [(place, unit) for place in box.places for unit in now.forces.get(place, ()) if unit.startswith(power)]


def waiting(now: Position, power: str) -> list[str]:
    """The kinds of all its counters that are neither on the map nor in stock."""
    counters = (*now.cup, *now.fresh, *now.track, *(unit for unit, _ in now.crossing), now.cards[power].reserve or "")
    return [kind_of(each) for each in counters if each.startswith(power)]


def in_pool(now: Position, power: str) -> Counter[str]:
    """Its units, by their plain sides."""
    placed = (kind_of(unit) for stack in now.forces.values() for unit in stack if unit.startswith(power))
    return Counter(PLAIN_SIDE.get(kind, kind) for kind in (*placed, *waiting(now, power)) if kind in ARM)


def force_pool(box: Box, now: Position, power: str) -> int:
    return box.powers[power].force_pool[COMMITMENTS.index(now.cards[power].commitment)]


def buildable(box: Box, now: Position, power: str) -> list[str]:
    info, used = box.powers[power], in_pool(now, power)
    stock = {kind: getattr(info.counters, kind) for kind in ("army", "air", "fleet", "fortress", "logistics")}
    if "naval-treaty" in now.markers and power in TREATY_POWERS:
        stock["fleet"] = sum(ARM[kind] == "naval" for kinds in info.forces.values() for kind in kinds)
    return [kind for kind, most in stock.items() if used[kind] < most and used.total() < force_pool(box, now, power)]


def is_restricted(box: Box, now: Position, place: str, power: str, stack: Sequence[str] | None = None) -> bool:
    """For this power, with the logistics that are there."""
    if place not in box.lands or not box.lands[place].restricted:
        return False
    if power == SU and place in box.homes[SU] and ("railroad" in now.markers or place not in box.landmarks.siberia):
        return False
    return not any(unit.endswith("logistics") for unit in (now.forces.get(place, ()) if stack is None else stack))


def is_within_limits(box: Box, now: Position, place: str, stack: Sequence[str]) -> bool:
    if not stack:
        return True
    arms, fortresses = [*map(arm_of, stack)], sum(unit.endswith("fortress") for unit in stack)
    land, air, naval, logistics = map(arms.count, ("land", "air", "naval", "logistics"))
    if place in box.bases:
        return land == fortresses and fortresses + logistics <= 1 and air <= 1 and naval <= 2 * box.bases[place].naval
    most = 1 if is_restricted(box, now, place, power_of(stack[0]), stack) else 2
    return max(land, air) <= most and naval <= most * bool(box.waters[place]) and max(fortresses, logistics) <= 1


def has_room(box: Box, now: Position, place: str, unit: str) -> bool:
    if place == box.landmarks.ruhr and power_of(unit) == GE and "rhineland" in now.markers:
        return False
    return is_within_limits(box, now, place, (*now.forces.get(place, ()), unit))


def put(now: Position, place: str, unit: str) -> None:
    now.forces[place] = tuple(sorted((*now.forces.get(place, ()), unit)))


def lift(now: Position, place: str, unit: str) -> None:
    now.forces[place] = without(now.forces[place], unit)
    if not now.forces[place]:
        del now.forces[place]


def rehome(play: Play, place: str, unit: str) -> None:
    """A unit that is off the map goes to the friendly place with room that is nearest to this one."""
    box, now = play.box, play.now
    friendly = territory.friendly_places(now, power_of(unit))
    havens = (each for each in distances(box.borders, [place]) if each in friendly and has_room(box, now, each, unit))
    if haven := next(havens, None):
        put(now, haven, unit)
        play.tell("goes-to", power_of(unit), kind_of(unit), haven)
    else:
        play.tell("loses", power_of(unit), kind_of(unit), place)


def stranded(box: Box, now: Position) -> Iterator[tuple[str, str]]:
    """Units in a place that is no longer friendly, or that has no room for them."""
    for place in filter(now.forces.__contains__, box.places):
        kept: list[str] = []
        for unit in sorted(now.forces[place], key=lambda unit: not unit.endswith("logistics")):
            welcome = now.control.get(place) in territory.friends(now, power_of(unit))
            if welcome and is_within_limits(box, now, place, [*kept, unit]):
                kept.append(unit)
            else:
                yield place, unit


def rehome_stranded(play: Play) -> None:
    found = list(stranded(play.box, play.now))
    for place, unit in found:
        lift(play.now, place, unit)
    for place, unit in found:
        rehome(play, place, unit)

"""What each ideology may set out to do, and the timetable that this gives each of its powers."""

from typing import NamedTuple

from maproom.core.ai.strategy import Aim
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.scenario import COMMUNISM, DEMOCRACY, FASCISM, FR, GE, IT, JP, SU, UK, US
from maproom.core.games.cataclysm.state import Position


class Timetable(NamedTuple):
    """One power's part in an aim."""

    foes: tuple[str, ...]
    """The powers that it prepares to fight."""
    mobilization: int
    """The turn from which it wants to be mobilized."""
    war: int
    """The turn from which it will declare war, if it is ready."""


_WEST = {GE: Timetable((FR, UK), 3, 4), IT: Timetable((FR, UK), 7, 7)}
_EAST = {GE: Timetable((SU,), 3, 4), IT: Timetable((SU,), 7, 7)}
_SOUTH = {JP: Timetable((UK, US, FR), 4, 5)}
_NORTH = {JP: Timetable((SU,), 4, 5)}

_TIMETABLES = {
    "west-south": _WEST | _SOUTH,
    "west-north": _WEST | _NORTH,
    "east-south": _EAST | _SOUTH,
    "east-north": _EAST | _NORTH,
    "contain-europe": {FR: Timetable((GE, IT), 5, 6), UK: Timetable((GE, IT), 3, 5), US: Timetable((GE, IT), 3, 5)},
    "contain-pacific": {FR: Timetable((GE, IT), 5, 6), UK: Timetable((JP,), 3, 5), US: Timetable((JP,), 3, 5)},
    "late-europe": {FR: Timetable((GE, IT), 6, 7), UK: Timetable((GE, IT), 4, 6), US: Timetable((GE, IT), 5, 6)},
    "late-pacific": {FR: Timetable((GE, IT), 6, 7), UK: Timetable((JP,), 4, 6), US: Timetable((JP,), 5, 6)},
    "expand": {SU: Timetable((GE, IT, JP), 2, 5)},
    "wait": {SU: Timetable((GE, IT, JP), 3, 6)},
}

AIMS = {
    FASCISM: (
        Aim("west-south", "the west first, with Japan going south", 4),
        Aim("west-north", "the west first, with Japan going north", 3),
        Aim("east-south", "the east first, with Japan going south", 2),
        Aim("east-north", "the east first, with Japan going north", 2),
    ),
    DEMOCRACY: (
        Aim("contain-europe", "containment, with Europe first"),
        Aim("contain-pacific", "containment, with the Pacific first"),
        Aim("late-europe", "rearming late, with Europe first"),
        Aim("late-pacific", "rearming late, with the Pacific first"),
    ),
    COMMUNISM: (
        Aim("expand", "early expansion"),
        Aim("wait", "waiting for the others to fight"),
    ),
}


def timetable(index: Index, power: str, aim: Aim | None) -> Timetable:
    """A power's part in its side's aim. If that aim is unknown, or has no part for it, the first that has one."""
    if aim and power in _TIMETABLES[aim.id]:
        return _TIMETABLES[aim.id][power]
    return next(parts[power] for parts in _TIMETABLES.values() if power in parts)


def works(position: Position, aim: Aim) -> bool:
    """An aim has failed if one of its powers is at war, but with none of those that it meant to fight."""
    for power, part in _TIMETABLES[aim.id].items():
        enemies = position.cards[power].enemies
        has_beaten_a_foe = any(position.cards[foe].has_surrendered for foe in part.foes)
        if power in (GE, JP, US) and enemies and set(enemies).isdisjoint(part.foes) and not has_beaten_a_foe:
            return False
    return True


def wars_begun(position: Position, aim: Aim) -> int:
    """How many of an aim's powers are fighting one of their foes."""
    parts = _TIMETABLES[aim.id]
    return sum(not set(position.cards[power].enemies).isdisjoint(part.foes) for power, part in parts.items())

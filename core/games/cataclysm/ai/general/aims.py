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
    spares: str = ""
    """An ideology that it leaves alone, even if that leads, until Fascism is beaten or the last turn comes."""


_WEST = {GE: Timetable((FR, UK), 2, 4), IT: Timetable((FR, UK), 7, 7)}
_EAST = {GE: Timetable((SU,), 2, 4), IT: Timetable((SU,), 3, 4)}
_SOUTH = {JP: Timetable((UK, US, FR), 3, 4)}
_NORTH = {JP: Timetable((SU,), 2, 4)}
_AXIS = (GE, IT)
_FRANCE = Timetable(_AXIS, 6, 7, COMMUNISM)

_TIMETABLES = {
    "west-south": _WEST | _SOUTH,
    "west-north": _WEST | _NORTH,
    "east-south": _EAST | _SOUTH,
    "east-north": _EAST | _NORTH,
    "contain-europe": {FR: _FRANCE, UK: Timetable(_AXIS, 3, 6, COMMUNISM), US: Timetable(_AXIS, 5, 6, COMMUNISM)},
    "contain-pacific": {FR: _FRANCE, UK: Timetable((JP,), 3, 6, COMMUNISM), US: Timetable((JP,), 5, 6, COMMUNISM)},
    "late-europe": {FR: _FRANCE, UK: Timetable(_AXIS, 5, 7, COMMUNISM), US: Timetable(_AXIS, 6, 7, COMMUNISM)},
    "late-pacific": {FR: _FRANCE, UK: Timetable((JP,), 5, 7, COMMUNISM), US: Timetable((JP,), 6, 7, COMMUNISM)},
    "preempt": {FR: Timetable(_AXIS, 5, 6), UK: Timetable(_AXIS, 2, 4), US: Timetable(_AXIS, 2, 4)},
    "preempt-pacific": {FR: Timetable(_AXIS, 5, 6), UK: Timetable(_AXIS, 2, 4), US: Timetable((JP,), 2, 4)},
    "expand": {SU: Timetable((GE, IT, JP), 2, 5, DEMOCRACY)},
    "strike-first": {SU: Timetable(_AXIS, 2, 4)},
    "stand-aside": {SU: Timetable((JP,), 2, 7)},
    "wait": {SU: Timetable((GE, IT, JP), 3, 6, DEMOCRACY)},
}

AIMS = {
    FASCISM: (
        Aim("west-south", "the west first, with Japan going south", 3),
        Aim("west-north", "the west first, with Japan going north", 4),
        Aim("east-south", "the east first, with Japan going south", 3),
        Aim("east-north", "the east first, with Japan going north", 2),
    ),
    DEMOCRACY: (
        Aim("contain-europe", "containment, with Europe first"),
        Aim("contain-pacific", "containment, with the Pacific first"),
        Aim("late-europe", "rearming late, with Europe first"),
        Aim("late-pacific", "rearming late, with the Pacific first"),
        Aim("preempt", "arming early, to strike whoever leads", 0.25),
        Aim("preempt-pacific", "arming early, with America against Japan", 0.25),
    ),
    COMMUNISM: (
        Aim("expand", "early expansion"),
        Aim("strike-first", "arming early, to strike Germany first", 0),
        Aim("stand-aside", "arming early, and leaving Germany to the Democracies", 3),
        Aim("wait", "waiting for the others to fight"),
    ),
}
"""In the colonel's shares, which lean towards what really happened."""

_MARSHALS_SHARES = {
    "west-north": 1, "east-south": 1, "east-north": 14,
    "preempt": 1, "preempt-pacific": 4,
    "strike-first": 1, "stand-aside": 7,
}  # fmt: skip
MARSHALS_AIMS = {
    side: tuple(aim._replace(share=_MARSHALS_SHARES.get(aim.id, 0)) for aim in aims) for side, aims in AIMS.items()
}
"""In shares that lean towards what wins."""


def timetable(index: Index, power: str, aim: Aim | None) -> Timetable:
    """A power's part in its side's aim. If that aim is unknown, or has no part for it, the first that has one."""
    if aim and power in _TIMETABLES[aim.id]:
        return _TIMETABLES[aim.id][power]
    return next(parts[power] for parts in _TIMETABLES.values() if power in parts)


def works(position: Position, aim: Aim) -> bool:
    """An aim has failed if a power that chooses its direction is at war, but with none that it meant to fight."""
    for power, part in _TIMETABLES[aim.id].items():
        enemies = position.cards[power].enemies
        has_beaten_a_foe = any(position.cards[foe].has_surrendered for foe in part.foes)
        is_bound = power in (GE, JP) or (power == US and bool(part.spares))
        if is_bound and enemies and set(enemies).isdisjoint(part.foes) and not has_beaten_a_foe:
            return False
    return True


def wars_begun(position: Position, aim: Aim) -> int:
    """How many of an aim's powers are fighting one of their foes."""
    parts = _TIMETABLES[aim.id]
    return sum(not set(position.cards[power].enemies).isdisjoint(part.foes) for power, part in parts.items())

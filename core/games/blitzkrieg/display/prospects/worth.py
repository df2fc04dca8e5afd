"""What things are worth, where an average area is 5. These figures only decide which reason is given first."""

from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.state import State

WIN = 60.0
COMPLETE_VICTORY = 20.0
MANSTEIN = 8.0
BREACH = 1.5
FORTIFICATION = 1.5
THIS_TURN = 0.5
"""The share of its worth that an area has while the one Allied arrow may yet go there."""
NEXT_TURN = 0.45
"""The share of its worth that a thing has while it is only a threat."""
REACH = 0.15
"""The share of its worth that an area has for being within reach."""
PLACING = 0.1
"""For each point of a troop's strength, of its being well placed."""

_GROUND = 1.0  # of any area, as a way to others
_SWING = 2  # one side gains an area's VP, and the other loses them
_AVERAGE_POINTS = 2.0  # the worth of an average area's VP, whatever scale the map uses
_CUT_OFF = 2.0


def of_points(index: Index, points: int) -> float:
    on_the_map = sum(area.vp for area in index.areas.values())
    return _AVERAGE_POINTS * points * len(index.areas) / max(on_the_map, 1)


def of_area(index: Index, area: str) -> float:
    return of_points(index, _SWING * index.areas[area].vp) + _GROUND


def strength(index: Index, troop: str) -> float:
    return 1 + max(index.troops[troop].cv, 0)


def of_capture(index: Index, state: State, troop: str) -> float:
    fighting_value = 0 if index.is_last_turn(state) else _CUT_OFF + strength(index, troop)
    return of_points(index, index.scenario.victory.capture_vp) + fighting_value


def of_cutting_off(index: Index, troop: str) -> float:
    return _CUT_OFF + strength(index, troop) / 2

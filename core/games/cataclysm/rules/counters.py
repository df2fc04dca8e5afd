"""Every counter that there is, and the heaps in which those off the map wait."""

from collections.abc import Iterable
from itertools import product

from maproom.core.games.cataclysm.scenario import KINDS, POWERS
from maproom.core.games.cataclysm.state import CRISIS, Position, kind_of

OTHER_KINDS = ("flag", "duce", "offensive", "upgrade", "home-front", "bomb")
"""The kinds of counter that are not units."""
FLAGS = ("flag", "duce")

UNITS = tuple(f"{power}-{kind}" for power, kind in product(POWERS, KINDS))
ALL = (*UNITS, *(f"{power}-{kind}" for power, kind in product(POWERS, OTHER_KINDS)), CRISIS)
_OF_POWER = {power: frozenset(counter for counter in ALL if counter.startswith(power)) for power in POWERS}


def kinds_of(power: str, heap: Iterable[str]) -> list[str]:
    """The kind of each of a power's counters in a heap."""
    return [kind_of(counter) for counter in filter(_OF_POWER[power].__contains__, heap)]


def off_map(position: Position, power: str) -> list[str]:
    """The kind of each of a power's counters that is in play, but not on the map."""
    heap = [*position.cup, *position.fresh, *position.track]
    heap += [unit for unit, _ in position.crossing]
    reserve = position.cards[power].reserve
    if reserve:
        heap.append(reserve)
    return kinds_of(power, heap)


def reserve_kind(position: Position, power: str) -> str:
    """The kind of counter in a power's reserve, or "" if that is empty."""
    return kind_of(position.cards[power].reserve or "")


def add_to_cup(position: Position, *counters: str) -> None:
    position.cup = tuple(sorted((*position.cup, *counters)))


def remove_off_map(position: Position, power: str) -> None:
    """Returns to stock all of a power's counters that are off the map, except its reserve."""
    position.cup = _without_power(position.cup, power)
    position.fresh = _without_power(position.fresh, power)
    position.track = _without_power(position.track, power)
    position.crossing = tuple((unit, place) for unit, place in position.crossing if not unit.startswith(power))


def _without_power(heap: tuple[str, ...], power: str) -> tuple[str, ...]:
    return tuple(counter for counter in heap if not counter.startswith(power))

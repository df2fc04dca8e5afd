"""Which units may share a hex."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index

_STACKS_KEPT = 1024

Stacks = Mapping[str, tuple[str, ...]]
"""The units in each hex that has any."""

FullHexes = Sequence[Hexes]
"""For each of the index's stacking classes, the hexes whose stacks such a unit may not join."""


def stacks_of(at: Mapping[str, str], units: Iterable[str]) -> Stacks:
    """These units, grouped by the hexes that they are at."""
    stacks: dict[str, tuple[str, ...]] = {}
    for unit in units:
        place = at[unit]
        if place in stacks:
            stacks[place] += (unit,)
        else:
            stacks[place] = (unit,)
    return stacks


def mixes_british_and_french(index: Index, units: Sequence[str]) -> bool:
    """Whether there are both British units and units of the main nation among these."""
    return not index.british.isdisjoint(units) and not index.of_main_nations.isdisjoint(units)


def can_stack(index: Index, unit: str, others: Sequence[str]) -> bool:
    """Whether a unit may join a friendly stack. Forts take no room, and nor does one unit that stacks freely."""
    stack = (*others, unit)
    field_units = [member for member in stack if member not in index.forts]
    limit = index.limits.stacking
    if not index.free_stacking.isdisjoint(field_units):
        limit += 1
    return len(field_units) <= limit and not mixes_british_and_french(index, stack)


def full_hexes(index: Index, stacks: Stacks) -> FullHexes:
    """Where there is no room among these stacks, which are of one side."""
    bit = index.board.bit
    full = [0] * len(index.stacking_examples)
    for place, stack in stacks.items():
        for stacking_class in _classes_refused(index, stack):
            full[stacking_class] |= bit[place]
    return full


@lru_cache(_STACKS_KEPT)
def _classes_refused(index: Index, stack: tuple[str, ...]) -> tuple[int, ...]:
    """The stacking classes of a stack's own side that may not join it."""
    side = index.side_of[stack[0]]
    return tuple(
        stacking_class
        for stacking_class, unit in enumerate(index.stacking_examples)
        if index.side_of[unit] == side and not can_stack(index, unit, stack)
    )

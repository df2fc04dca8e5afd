"""A position's control and forces, arranged by power. Most moves change neither, so the last of each is kept."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Generic, TypeVar

from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.scenario import POWERS

_HOLDINGS_KEPT = 256

Entry = TypeVar("Entry")
Lookup = TypeVar("Lookup")


class _KeepLast(Generic[Entry, Lookup]):
    """Calls a function of a dict only if the dict differs from the last one. The rules change theirs in place."""

    def __init__(self, function: Callable[[Index, Mapping[str, Entry]], Lookup]) -> None:
        self._function = function
        self._last: tuple[Index, dict[str, Entry], Lookup] | None = None

    def __call__(self, index: Index, by_place: dict[str, Entry]) -> Lookup:
        last = self._last  # read once, since another thread may replace it
        if last is None or last[0] is not index or last[1] != by_place:
            copy = by_place.copy()
            last = (index, copy, self._function(index, copy))
            self._last = last
        return last[2]


class Holdings:
    """What each power controls."""

    def __init__(self, index: Index, control: Mapping[str, str]) -> None:
        self._index = index
        self._control = control
        self.places: dict[str, list[str]] = {power: [] for power in POWERS}
        """Each power's places, in the scenario's order."""
        for place in index.places:
            if place in control:
                self.places[control[place]].append(place)
        self.held_by = cache(self._held_by)

    def _held_by(self, *powers: str) -> frozenset[str]:
        return frozenset().union(*(self.places[power] for power in powers))

    @cached_property
    def interests(self) -> dict[str, frozenset[str]]:
        """The areas in which each power has an interest."""
        return {power: _interest(self._index, power, self.held_by(power)) for power in POWERS}

    @cached_property
    def points(self) -> dict[str, int]:
        """Each power's cubes, less the foreign cubes in its territory."""
        totals = dict.fromkeys(POWERS, 0)
        for area, land in self._index.lands.items():
            controller = self._control.get(area)
            if controller and controller != land.owner:
                totals[controller] += self._index.cube_values[area]
                if land.owner:
                    totals[land.owner] -= self._index.cube_values[area]
        return totals


@lru_cache(_HOLDINGS_KEPT)
def _interest(index: Index, power: str, places: frozenset[str]) -> frozenset[str]:
    areas = set(places)
    for place in places:
        areas.update(index.adjacent_land[place])
        if place in index.bases or index.lands[place].owner == power:
            areas.update(index.coasts[place])
    return frozenset(areas)


class Units:
    """Where each power's units are."""

    def __init__(self, index: Index, forces: Mapping[str, tuple[str, ...]]) -> None:
        self.placed: dict[str, list[tuple[str, str]]] = {power: [] for power in POWERS}
        """The place and the counter of each of a power's units, in the scenario's order."""
        self.covered_seas: dict[str, list[str]] = {power: [] for power in POWERS}
        logistics = []
        for place in index.places:
            if place not in forces:
                continue
            for power, placed, seas, has_logistics in _stack_by_power(index, place, forces[place]):
                self.placed[power] += placed
                self.covered_seas[power] += seas
                if has_logistics:
                    logistics.append(place)
        self.logistics = frozenset(logistics)
        """The places that have a logistics unit."""


@lru_cache(4096)
def _stack_by_power(
    index: Index, place: str, stack: tuple[str, ...]
) -> list[tuple[str, list[tuple[str, str]], tuple[str, ...], bool]]:
    """Each power in a stack, with its units, the seas that they cover, and whether one is a logistics unit."""
    shares = []
    for power in POWERS:
        placed = [(place, unit) for unit in stack if unit.startswith(power)]
        if placed:
            has_fleet = f"{power}-fleet" in stack or f"{power}-carrier" in stack
            seas = index.adjacent_seas[place] if has_fleet else ()
            shares.append((power, placed, seas, f"{power}-logistics" in stack))
    return shares


holdings = _KeepLast(Holdings)
units = _KeepLast(Units)

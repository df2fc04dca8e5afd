"""A position's control and forces, arranged by power. Most moves change neither, so the last of each is kept."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from maproom.core.engine.mappings import keep_last
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.scenario import POWERS
from maproom.core.games.cataclysm.state import power_of

_HOLDINGS_KEPT = 256
_FLEETS = frozenset(f"{power}-{kind}" for power in POWERS for kind in ("fleet", "carrier"))
_LOGISTICS = frozenset(f"{power}-logistics" for power in POWERS)

Forces = Mapping[str, tuple[str, ...]]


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
        self._held: dict[tuple[str, ...], frozenset[str]] = {}

    def held_by(self, *powers: str) -> frozenset[str]:
        if powers not in self._held:
            self._held[powers] = frozenset().union(*(self.places[power] for power in powers))
        return self._held[powers]

    def interest(self, power: str) -> frozenset[str]:
        """The areas in which a power has an interest."""
        return _interest(self._index, power, self.held_by(power))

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


class PowersUnits(NamedTuple):
    """Where one power's units are."""

    placed: list[tuple[str, str]]
    """The place and the counter of each, in the scenario's order."""
    covered_seas: frozenset[str]
    logistics: frozenset[str]
    """The places that have a logistics unit."""


_NO_UNITS = dict.fromkeys(POWERS, PowersUnits([], frozenset(), frozenset()))


class _UnitsByPower:
    """Arranges forces by power. It starts from its last answer, since a move seldom changes more than two stacks."""

    def __init__(self) -> None:
        self._last: tuple[Index, Forces, Mapping[str, PowersUnits]] | None = None

    def of(self, index: Index, forces: Forces) -> Mapping[str, PowersUnits]:
        last = self._last  # read once, since another thread may replace it
        if last is None or last[0] is not index:
            last = (index, {}, _NO_UNITS)
        _, earlier_forces, by_power = last
        if forces is not earlier_forces:
            by_power = _updated(index, by_power, earlier_forces, forces)
            self._last = (index, forces, by_power)
        return by_power


def _updated(
    index: Index, earlier: Mapping[str, PowersUnits], earlier_forces: Forces, forces: Forces
) -> Mapping[str, PowersUnits]:
    changed_stacks = forces.items() ^ earlier_forces.items()
    changed_places = {place for place, _ in changed_stacks}
    by_power = dict(earlier)
    for power in {power_of(unit) for _, stack in changed_stacks for unit in stack}:
        placed = [located for located in earlier[power].placed if located[0] not in changed_places]
        for place in changed_places:
            placed += [(place, unit) for unit in forces.get(place, ()) if unit.startswith(power)]
        by_power[power] = _powers_units(index, placed)
    return by_power


def _powers_units(index: Index, placed: list[tuple[str, str]]) -> PowersUnits:
    numbers = index.place_numbers
    seas: list[str] = []
    logistics = []
    for place, unit in placed:
        if unit in _FLEETS:
            seas += index.adjacent_seas[place]
        elif unit in _LOGISTICS:
            logistics.append(place)
    in_order = sorted(placed, key=lambda located: numbers[located[0]])
    return PowersUnits(in_order, frozenset(seas), frozenset(logistics))


holdings = keep_last(Holdings)
units = _UnitsByPower().of

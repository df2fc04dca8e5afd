"""Seas that are covered or blocked, and lines of communications."""

from collections.abc import Collection, Iterable

from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, territory
from maproom.core.games.cataclysm.scenario import SU, US
from maproom.core.games.cataclysm.state import Position, power_of
from maproom.core.maps import paths

# Combat modifiers
IN_SUPPLY = 0
LIMITED = -1
OUT_OF_SUPPLY = -2


def covered_seas(index: Index, position: Position, powers: Collection[str]) -> set[str]:
    """The seas that these powers' fleets cover."""
    seas: set[str] = set()
    if not powers:
        return seas
    for place, stack in position.forces.items():
        for unit in stack:
            if unit.endswith(("fleet", "carrier")) and power_of(unit) in powers:
                seas.update(index.adjacent_seas[place])
    return seas


def blocked_seas(index: Index, position: Position, power: str) -> set[str]:
    """The seas that a power's enemies cover, and its friends don't."""
    blocked = covered_seas(index, position, position.cards[power].enemies)
    if blocked:
        blocked -= covered_seas(index, position, territory.friends(position, power))
    return blocked


class Network:
    """The places, seas and canals along which a power's lines and deployments can run."""

    def __init__(self, index: Index, position: Position, power: str) -> None:
        self._index = index
        self._has_railroad = "railroad" in position.markers
        self.friendly_places = territory.friendly_places(position, power)
        self.open_seas = set(index.seas) - blocked_seas(index, position, power)

        self._canal_exits: dict[str, str] = {}
        if index.landmarks.egypt in self.friendly_places:
            self._open_canal(*index.landmarks.suez)
        if US in territory.friends(position, power):
            self._open_canal(*index.landmarks.panama)

    def _open_canal(self, sea: str, other_sea: str) -> None:
        self._canal_exits[sea] = other_sea
        self._canal_exits[other_sea] = sea

    def reach(self, starts: Iterable[str], through: Collection[str], *, over_urals: bool = False) -> set[str]:
        """The starts, and every friendly place and open sea that a path from one can enter.

        A path goes on only from the areas of `through`. It crosses the Urals only by the railroad, or if `over_urals`.
        """
        borders = self._index.borders
        sources = frozenset(starts)
        closed_crossing = set() if self._has_railroad or over_urals else self._index.urals_crossing

        def neighbours(areas: frozenset[str]) -> frozenset[str]:
            found: set[str] = set()
            for area in areas:
                if area not in sources and area not in through:
                    continue
                if area in closed_crossing:
                    found.update(near for near in borders[area] if near not in closed_crossing)
                else:
                    found.update(borders[area])
                if area in self._canal_exits:
                    found.add(self._canal_exits[area])
            return frozenset(found)

        return set(paths.reach(sources, sources.union(self.friendly_places, self.open_seas), neighbours))


def supplied_places(index: Index, position: Position, power: str) -> set[str]:
    """The places to which a power has a line of communications."""
    network = Network(index, position, power)
    friendly = network.friendly_places
    through = {
        area for area in friendly if area in index.lands and not forces.is_restricted(index, position, area, power)
    }
    if power != SU:
        through |= network.open_seas
    supplied = network.reach(_sources(index, position, power, friendly), through) & friendly
    if power == SU and "railroad" not in position.markers:
        supplied.difference_update(index.landmarks.siberia)
    return supplied


def _sources(index: Index, position: Position, power: str, friendly: set[str]) -> list[str]:
    """Where lines start: friendly capitals and home industry or, failing those, whatever is left of its own home."""
    sources = []
    for friend in territory.friends(position, power):
        for area in index.homes[friend]:
            if area in friendly and (index.lands[area].capital or territory.printed_industry(index, position, area)):
                sources.append(area)
    if sources:
        return sources
    return [area for area in index.homes[power] if position.control.get(area) == power]


class Supply:
    """Answers questions of supply, tracing each power's lines only once. The position must not change meanwhile."""

    def __init__(self, index: Index, position: Position) -> None:
        self._index = index
        self._position = position
        self._supplied: dict[str, set[str]] = {}

    def reaches(self, power: str, place: str) -> bool:
        """Whether a power has a line of communications to a place."""
        if power not in self._supplied:
            self._supplied[power] = supplied_places(self._index, self._position, power)
        return place in self._supplied[power]

    def penalty(self, power: str, place: str) -> int:
        """The modifier for a power's units in a place: IN_SUPPLY, LIMITED or OUT_OF_SUPPLY."""
        if not self.reaches(power, place):
            return OUT_OF_SUPPLY
        if forces.is_restricted(self._index, self._position, place, power):
            return LIMITED
        return IN_SUPPLY

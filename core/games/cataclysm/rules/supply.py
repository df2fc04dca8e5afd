"""Seas that are covered or blocked, and lines of communications."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, map_lookups, territory
from maproom.core.games.cataclysm.scenario import SU, US
from maproom.core.games.cataclysm.state import Marker, Position
from maproom.core.maps import paths

# Combat modifiers
IN_SUPPLY = 0
LIMITED = -1
OUT_OF_SUPPLY = -2

_MARKERS_THAT_MATTER: frozenset[Marker] = frozenset({"railroad", "urals", "volga"})
_NETWORKS_KEPT = 512
_NOWHERE: frozenset[str] = frozenset()


def covered_seas(index: Index, position: Position, powers: Collection[str]) -> frozenset[str]:
    """The seas that these powers' fleets cover."""
    return _covered_seas(map_lookups.units(index, position.forces), powers)


def _covered_seas(units: Mapping[str, map_lookups.PowersUnits], powers: Collection[str]) -> frozenset[str]:
    seas = _NOWHERE
    for power in powers:
        seas |= units[power].covered_seas
    return seas


def blocked_seas(index: Index, position: Position, power: str) -> frozenset[str]:
    """The seas that a power's enemies cover, and its friends don't."""
    return network(index, position, power).blocked_seas


class Network:
    """The places, seas and canals along which a power's lines and deployments can run.

    It is made from only the facts that it depends on, so that one serves for many positions.
    """

    def __init__(
        self,
        index: Index,
        power: str,
        friends: tuple[str, ...],
        own_places: frozenset[str],
        friendly_places: frozenset[str],
        blocked_seas: frozenset[str],
        logistics: frozenset[str],
        markers: frozenset[Marker],
    ) -> None:
        self._index = index
        self._power = power
        self._friends = friends
        self._own_places = own_places
        self._logistics = logistics
        self._markers = markers
        self._has_railroad = "railroad" in markers
        self.friendly_places = friendly_places
        self.blocked_seas = blocked_seas
        self.open_seas = frozenset(index.seas) - blocked_seas
        self._regions: dict[tuple[str, bool], frozenset[str]] = {}
        self._ports: dict[str, frozenset[str]] = {}
        self._has_suez = index.landmarks.egypt in friendly_places
        self.supplied = self._trace_lines()
        """The places to which the power has a line of communications."""

    def region(self, start: str, *, over_urals: bool) -> frozenset[str]:
        """Everywhere that a supplied unit, other than a fleet, can deploy from a place."""
        if (start, over_urals) not in self._regions:
            region = self._reach([start], self.friendly_places | self._seas_for_troops(), over_urals=over_urals)
            for place in region & self.friendly_places | {start}:
                self._regions[place, over_urals] = region
        return self._regions[start, over_urals]

    def ports_from(self, start: str) -> frozenset[str]:
        """Everywhere that a supplied fleet can deploy from a place."""
        if start not in self._ports:
            found: frozenset[str] = frozenset()
            for sea in self.open_seas.intersection(self._index.adjacent_seas[start]):
                found |= self._reach_by_sea(sea)
            self._ports[start] = found
        return self._ports[start]

    def _reach_by_sea(self, sea: str) -> frozenset[str]:
        if sea not in self._ports:
            reached = self._reach([sea], self.open_seas)
            self._ports.update(dict.fromkeys(reached & self.open_seas, reached))
        return self._ports[sea]

    def _seas_for_troops(self) -> frozenset[str]:
        """Soviet lines and troops use no sea. Otherwise they could sail round the delay at the Urals."""
        return frozenset() if self._power == SU else self.open_seas

    def _trace_lines(self) -> frozenset[str]:
        index = self._index
        restricted = index.restricted_areas(self._power, self._has_railroad) - self._logistics
        through = self.friendly_places.difference(index.bases, restricted) | self._seas_for_troops()
        supplied = self._reach(self._sources(), through) & self.friendly_places
        if self._power == SU and not self._has_railroad:
            return supplied.difference(index.landmarks.siberia)
        return supplied

    def _sources(self) -> list[str]:
        """Where lines start: friendly capitals and home industry or, failing those, what is left of its own home."""
        index = self._index
        sources = []
        for friend in self._friends:
            for area in self.friendly_places.intersection(index.homes[friend]):
                if index.lands[area].capital or territory.printed_industry(index, self._markers, area):
                    sources.append(area)
        return sources or [area for area in index.homes[self._power] if area in self._own_places]

    def _reach(self, starts: Iterable[str], through: frozenset[str], *, over_urals: bool = False) -> frozenset[str]:
        """The starts, and every friendly place and open sea that a path from one can enter.

        A path goes on only from the areas of `through`. It crosses the Urals only by the railroad, or if `over_urals`.
        """
        links = _links(self._index, self._has_railroad or over_urals, self._has_suez, US in self._friends)
        sources = frozenset(starts)
        passed = paths.reach_over(links, sources, sources | through)
        entered = paths.neighbours(links, passed) & (self.friendly_places | self.open_seas)
        return passed | entered


@lru_cache(16)
def _links(index: Index, over_urals: bool, has_suez: bool, has_panama: bool) -> paths.Borders:
    """The borders that a path can cross, with the canals that are open."""
    links = dict(index.borders)
    if not over_urals:
        for area in index.urals_crossing:
            links[area] = tuple(near for near in links[area] if near not in index.urals_crossing)
    for is_open, (sea, other_sea) in ((has_suez, index.landmarks.suez), (has_panama, index.landmarks.panama)):
        if is_open:
            links[sea] += (other_sea,)
            links[other_sea] += (sea,)
    return links


_kept_network = lru_cache(_NETWORKS_KEPT)(Network)


def network(index: Index, position: Position, power: str) -> Network:
    """A power's network in this position."""
    holdings = map_lookups.holdings(index, position.control)
    units = map_lookups.units(index, position.forces)
    friends = tuple(territory.friends(position, power))
    friendly = holdings.held_by(*friends)
    blocked = _covered_seas(units, position.cards[power].enemies)
    if blocked:
        blocked -= _covered_seas(units, friends)
    logistics = _NOWHERE
    for powers_units in units.values():
        if powers_units.logistics:
            logistics |= powers_units.logistics & friendly
    markers = position.markers & _MARKERS_THAT_MATTER
    return _kept_network(index, power, friends, holdings.held_by(power), friendly, blocked, logistics, markers)


def supplied_places(index: Index, position: Position, power: str) -> frozenset[str]:
    """The places to which a power has a line of communications."""
    return network(index, position, power).supplied


class Supply:
    """Answers questions of supply, tracing each power's lines only once. The position must not change meanwhile."""

    def __init__(self, index: Index, position: Position) -> None:
        self._index = index
        self._position = position
        self._supplied: dict[str, frozenset[str]] = {}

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

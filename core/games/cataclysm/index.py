"""The scenario, indexed for play.

An area is anything on the map: a land area, a base or a sea. A place is an area that can hold units, so not a sea.
"""

from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache

from maproom.core.engine.game import Options
from maproom.core.games.cataclysm.scenario import IDEOLOGIES, SU, CataclysmScenario
from maproom.core.maps.paths import distances

CAPITAL_CUBES = 2
SUPPORT_RANGE = 1
"""How far from a battle's target a unit may be, and still support it."""

_SETS_KEPT = 1024

Places = int
"""A set of places, with a bit for each, in the scenario's order."""

Ranges = dict[str, dict[str, int]]
"""The range from each place to each area that can be reached from it."""


class Index:
    """The lookups that the rules need, worked out once from a scenario and its options."""

    def __init__(self, scenario: CataclysmScenario, options: Options) -> None:
        self.scenario = scenario
        self.landmarks = scenario.landmarks
        self.japan_mobilizes_freely = bool(options.get("japan_mobilizes_freely"))
        self.powers = {power.id: power for power in scenario.powers}
        self.ideology = {power.id: power.side for power in scenario.powers}
        self.powers_of = {
            side: tuple(power.id for power in scenario.powers if power.side == side) for side in IDEOLOGIES
        }
        self.names = {area.id: area.name for area in scenario.map.areas}
        """The full name of each area and each power."""
        self.names.update({power.id: power.name for power in scenario.powers})

        self.lands = {land.id: land for land in scenario.lands}
        self.bases = {base.id: base for base in scenario.bases}
        self.seas = tuple(area.id for area in scenario.map.areas if area.sea)
        self.places = (*self.lands, *self.bases)
        self.place_numbers = {place: number for number, place in enumerate(self.places)}
        self.bit = {place: 1 << number for number, place in enumerate(self.places)}
        self.cube_values = {land.id: CAPITAL_CUBES if land.capital else 1 for land in scenario.lands}
        """How many cubes a foreign controller puts in each land area."""
        self.homes = {power: self._home_areas(power) for power in self.powers}
        self.capitals = {land.owner: land.id for land in scenario.lands if land.capital and land.home}
        self.urals_crossing = {self.landmarks.urals, self.landmarks.irkutsk}
        """The areas on either side of the border that the Trans-Siberian Railroad crosses."""

        self.borders = scenario.map.borders()
        self.adjacent_land = self._neighbours_among(self.lands)
        """The land areas beside each area."""
        self.adjacent_seas = self._neighbours_among(self.seas)
        """The seas beside each area. A base has only the one that it lies in."""
        self.coasts = {area: frozenset(self.coasts_across(area, self.seas)) for area in self.borders}
        """The land areas across one sea from each area."""

        self._measured_at = {area: self.adjacent_seas[area][0] if area in self.bases else area for area in self.borders}
        """For ranges, a base counts as the sea that it lies in."""

        # Ranges take longer than all the rest, so each is worked out when it is first needed.
        self.air_range = lru_cache(None)(self._air_range)
        self.in_support_range = lru_cache(None)(self._in_support_range)
        self.within_air_range = lru_cache(None)(self._within_air_range)
        self.within_sea_range = lru_cache(None)(self._within_sea_range)
        self.restricted_areas = lru_cache(None)(self._restricted_areas)
        self.by_distance_from = lru_cache(None)(self._by_distance_from)
        self._air_links = lru_cache(None)(self._find_air_links)

        self.mask = lru_cache(_SETS_KEPT)(self._mask)
        self.places_in = lru_cache(_SETS_KEPT)(self._places_in)

    @cached_property
    def sea_range(self) -> Ranges:
        return self._sea_ranges()

    def years(self, turn: int) -> str:
        """The two years of a turn, as in "1939-40"."""
        first = self.scenario.first_year + 2 * (turn - 1)
        return f"{first}-{(first + 1) % 100:02}"

    def coasts_across(self, place: str, seas: Collection[str]) -> list[str]:
        """The coasts of each of these seas that a place touches. An area comes once for each sea that it is on."""
        coasts: list[str] = []
        for sea in self.adjacent_seas[place]:
            if sea in seas:
                coasts += self.adjacent_land[sea]
        return coasts

    def in_order(self, places: Iterable[str]) -> list[str]:
        """Some places, in the scenario's order."""
        return sorted(places, key=self.place_numbers.__getitem__)

    def _mask(self, areas: frozenset[str] | tuple[str, ...]) -> Places:
        """The set of those of some areas that are places."""
        return sum([self.bit[place] for place in self.bit.keys() & areas])

    def _places_in(self, mask: Places) -> tuple[str, ...]:
        """The places of a set, in the scenario's order."""
        places = []
        while mask:
            lowest_bit = mask & -mask
            places.append(self.places[lowest_bit.bit_length() - 1])
            mask ^= lowest_bit
        return tuple(places)

    def _by_distance_from(self, place: str) -> tuple[str, ...]:
        """Every area that can be reached from a place, the nearest first."""
        return tuple(distances(self.borders, [place]))

    def _restricted_areas(self, power: str, has_railroad: bool) -> frozenset[str]:
        """The areas that are restricted for a power, unless they have logistics."""
        areas = {land.id for land in self.scenario.lands if land.restricted}
        if power == SU:
            remote = () if has_railroad else self.landmarks.siberia
            areas -= set(self.homes[SU]).difference(remote)
        return frozenset(areas)

    def _within_air_range(self, origin: str, most: int, has_railroad: bool) -> frozenset[str]:
        ranges = self.air_range(origin, has_railroad=has_railroad)
        return frozenset(area for area, away in ranges.items() if away <= most)

    def _within_sea_range(self, origin: str, most: int) -> frozenset[str]:
        return frozenset(area for area, away in self.sea_range[origin].items() if away <= most)

    def _home_areas(self, power: str) -> tuple[str, ...]:
        return tuple(land.id for land in self.scenario.lands if land.owner == power and land.home)

    def _neighbours_among(self, wanted: Collection[str]) -> dict[str, tuple[str, ...]]:
        return {area: tuple(near for near in neighbours if near in wanted) for area, neighbours in self.borders.items()}

    def _find_air_links(self, *, has_railroad: bool) -> dict[str, tuple[str, ...]]:
        links = {}
        for area, neighbours in self.borders.items():
            onward = [near for near in neighbours if near not in self.bases]
            if not has_railroad:
                onward = [near for near in onward if {area, near} != self.urals_crossing]
            links[area] = tuple(onward)
        return links

    def _air_range(self, origin: str, *, has_railroad: bool) -> dict[str, int]:
        """The range to each area that can be reached by air. It is the same both ways."""
        reached = distances(self._air_links(has_railroad=has_railroad), [self._measured_at[origin]])
        return {area: reached[site] for area, site in self._measured_at.items() if site in reached}

    def _sea_ranges(self) -> Ranges:
        ranges = {}
        for place in self.places:
            reached = distances(self.adjacent_seas, self.adjacent_seas[place])
            to_sea = 1 if place in self.lands else 0  # a base is in its sea already
            ranges[place] = {
                area: reached[site] + to_sea for area, site in self._measured_at.items() if site in reached
            }
        return ranges

    def _in_support_range(self, area: str) -> tuple[str, ...]:
        """The places that are near enough to support a battle in an area, at least with the railroad."""
        ranges = self.air_range(area, has_railroad=True)
        return tuple(place for place in self.places if place in ranges and ranges[place] <= SUPPORT_RANGE)

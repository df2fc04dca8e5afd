"""The map, with its sets of hexes as bits, and what it costs to cross."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import chain, compress, islice, permutations
from operator import or_
from typing import NamedTuple

from maproom.core.games.no_retreat.components import Terrain
from maproom.core.games.no_retreat.scenario import NoRetreatScenario
from maproom.core.maps import paths
from maproom.core.maps.area_map import SEA
from maproom.core.maps.hex_map import GROUNDS, City, around, hexsides, place_of

Hexes = int
"""A set of hexes, with a bit for each: row after row, from the north-west corner."""

Crossing = tuple[str, Hexes, int]
"""A neighbouring hex, its bit, and the MP to enter it."""

_FEW_HEXES = 8  # up to which it is quicker to pick out a set's bits one by one
_REACHES_KEPT = 512
_DIGIT_VALUES = bytes.maketrans(b"01", bytes([0, 1]))


class Hexsides(NamedTuple):
    """All the hexsides that cost the same to cross."""

    mp: int
    origins: Hexes
    """The hexes that have one."""
    by_direction: list[tuple[Hexes, int]]
    """The hexes that have one in some direction, and the shift that `Board.across` needs for it."""


@dataclass(frozen=True, eq=False)
class MovementCosts:
    """What a kind of unit pays to move, as sets of hexes, so that a search can take many steps at once."""

    hexes: list[tuple[int, Hexes]]
    """Each cost in MP, with the hexes that take so much to enter."""
    hexsides: list[Hexsides]


class _Neighbours(dict[str, tuple[str, ...]]):
    """Each hex's neighbours in play, clockwise from the east. They are found when they are first looked up."""

    def __init__(self, in_play: Container[str]) -> None:
        self._in_play = in_play

    def __missing__(self, place: str) -> tuple[str, ...]:
        self[place] = tuple(neighbour for neighbour in around(place) if neighbour in self._in_play)
        return self[place]


class Board:
    """The hexes that are in play. A single one is known by its four digits, and a set of them is a `Hexes`."""

    def __init__(self, scenario: NoRetreatScenario) -> None:
        hex_map = scenario.map
        cells = hex_map.cells()
        in_play = hex_map.in_play()

        # Geometry
        self._width = max(place_of(place)[0] for place in cells) + 1
        self._height = max(place_of(place)[1] for place in cells) + 1
        self._longest_step = self._width + 1  # in bits
        self._cells = cells
        self._hex_of_digit = [""] * (self._width * self._height)
        self.bit: dict[str, Hexes] = {}
        for place in in_play:
            digit = self._digit(place)
            self._hex_of_digit[digit] = place
            self.bit[place] = 1 << digit
        self.everywhere = self.mask(in_play)
        self.neighbours = _Neighbours(self.bit)

        # These include the gaps and the sea.
        whole_row = (1 << self._width) - 1
        self._not_first_column = self._in_rows(whole_row - 1, range(self._height))
        self._not_last_column = self._in_rows(whole_row >> 1, range(self._height))
        self._odd_rows = self._in_rows(whole_row, range(1, self._height, 2))
        self._even_rows = self._in_rows(whole_row, range(0, self._height, 2))

        # Cities
        self.cities = [city for city in hex_map.cities if all(place in self.bit for place in city.hexes)]
        self.city_at: dict[str, City] = {}
        for city in self.cities:
            self.city_at.update(dict.fromkeys(city.hexes, city))
        self.ports = self.mask(place for place, city in self.city_at.items() if city.port)
        self.capital = self.mask(place for place, city in self.city_at.items() if city.capital)

        # Hexes. The grid gives each as its land's letter, then its terrain's.
        self.terrain_chart: dict[str, Terrain] = {terrain.id: terrain for terrain in scenario.terrain}
        self.land_of = {place: letters[0] for place, letters in in_play.items()}
        self.terrain = {place: self._terrain(place, letters[1]) for place, letters in in_play.items()}

        # Hexsides. Major rivers come last, so that they prevail where two rivers share one.
        self.rivers: dict[frozenset[str], Terrain] = {}
        for river in sorted(hex_map.rivers, key=lambda river: river.major):
            terrain = self.terrain_chart["major-river" if river.major else "minor-river"]
            self.rivers.update(dict.fromkeys(hexsides(river.sides), terrain))
        self.fortified = set(hexsides(hex_map.fortified))
        self.by_river_or_fortification = self.mask(chain(*self.rivers, *self.fortified))

        # Cached for each board, so that the caches go when it does.
        self.lands = lru_cache(None)(self._lands)
        self.crossings = lru_cache(None)(self._crossings)
        self.near = lru_cache(None)(self._near)
        self.reach = lru_cache(_REACHES_KEPT)(self._reach)
        self.movement_costs = lru_cache(None)(self._movement_costs)

    # Checking a scenario needs neither of these.

    @cached_property
    def adjacent(self) -> dict[str, Hexes]:
        return {place: self.beside(bit) for place, bit in self.bit.items()}

    @cached_property
    def coast(self) -> Hexes:
        return self.beside(sum(1 << self._digit(place) for place, cell in self._cells.items() if cell == SEA))

    def mask(self, places: Iterable[str]) -> Hexes:
        """The set of these hexes, leaving out any that is not in play."""
        bit = self.bit
        found = 0
        for place in places:
            if place in bit:
                found |= bit[place]
        return found

    def hexes(self, mask: Hexes) -> Iterator[str]:
        """The hexes of a set, in reading order."""
        if mask.bit_count() <= _FEW_HEXES:
            return self._hexes_one_by_one(mask)
        first = (mask & -mask).bit_length() - 1
        digits = f"{mask >> first:b}"[::-1].encode().translate(_DIGIT_VALUES)
        return compress(self._hex_of_digit[first : first + len(digits)], digits)

    def _hexes_one_by_one(self, mask: Hexes) -> Iterator[str]:
        while mask:
            lowest_bit = mask & -mask
            yield self._hex_of_digit[lowest_bit.bit_length() - 1]
            mask ^= lowest_bit

    def across(self, mask: Hexes, hexsides: Hexsides) -> Hexes:
        """The hexes that lie across any of these hexsides from any of these hexes."""
        found = 0
        for origins, shift in hexsides.by_direction:
            found |= (mask & origins) << shift
        return found >> self._longest_step  # every shift is so much too long, so that none is negative

    def beside(self, mask: Hexes) -> Hexes:
        """Every hex that is adjacent to any of these."""
        east = (mask & self._not_last_column) << 1
        west = (mask & self._not_first_column) >> 1
        # In the rows above and below, a hex touches its own column and one more: east from an odd row, else west.
        columns = mask | (east & self._odd_rows) | (west & self._even_rows)
        return (east | west | columns << self._width | columns >> self._width) & self.everywhere

    def in_or_beside(self, mask: Hexes) -> Hexes:
        """These hexes, and those adjacent to them."""
        return mask | self.beside(mask)

    def within(self, mask: Hexes, distance: int, through: Hexes | None = None) -> Hexes:
        """The hexes no further than a distance from any of these, by paths that keep to `through` if it is given."""
        found = 0
        for ring in islice(self.rings(mask, through), distance + 1):
            found |= ring
        return found

    def rings(self, sources: Hexes, through: Hexes | None = None) -> Iterator[Hexes]:
        """The sources, then the hexes one step from them, two steps, and so on; only those in `through`, if given."""
        return paths.rings(sources, self.everywhere if through is None else through, self.beside)

    def terrain_in(self, place: str, *, forest_is_clear: bool) -> Terrain:
        """A hex's terrain, as it counts for a side that may or may not ignore forest."""
        terrain = self.terrain[place]
        if forest_is_clear and terrain.id == "forest":
            return self.terrain_chart["clear"]
        return terrain

    def _digit(self, place: str) -> int:
        """Which binary digit of a set stands for a hex."""
        column, row = place_of(place)
        return row * self._width + column

    def _in_rows(self, columns: int, rows: range) -> Hexes:
        return sum(columns << (row * self._width) for row in rows)

    def _terrain(self, place: str, letter: str) -> Terrain:
        if place in self.city_at:
            return self.terrain_chart[f"{self.city_at[place].size}-city"]
        return self.terrain_chart[GROUNDS[letter]]

    def _near(self, place: str, distance: int) -> Hexes:
        """The hexes no further than a distance from one."""
        return self.within(self.bit[place], distance)

    def _reach(self, sources: Hexes, through: Hexes) -> Hexes:
        """The hexes of `through` that a chain of them joins to a source among them."""
        return paths.reach(sources, through, self.beside)

    def _lands(self, letters: str) -> Hexes:
        """The hexes of the lands that have these letters."""
        return self.mask(place for place, land in self.land_of.items() if land in letters)

    def _crossings(self, mobile: bool, forest_is_clear: bool) -> dict[str, list[Crossing]]:
        """The ways out of each hex, for a unit that is mobile or not."""
        crossings = {}
        for origin in self.bit:
            neighbours = self.neighbours[origin]
            crossings[origin] = [
                (place, self.bit[place], self._cost(origin, place, mobile, forest_is_clear)) for place in neighbours
            ]
        return crossings

    def _movement_costs(self, mobile: bool, forest_is_clear: bool) -> MovementCosts:
        by_cost: dict[int, Hexes] = defaultdict(int)
        for example, hexes in self._hexes_by_terrain:
            by_cost[self._hex_cost(example, mobile, forest_is_clear)] |= hexes
        return MovementCosts(sorted(by_cost.items()), self._hexsides_by_cost(mobile))

    @cached_property
    def _hexes_by_terrain(self) -> list[tuple[str, Hexes]]:
        """For each terrain, one of its hexes and all of them."""
        by_terrain = defaultdict(list)
        for place, terrain in self.terrain.items():
            by_terrain[terrain.id].append(place)
        return [(places[0], self.mask(places)) for places in by_terrain.values()]

    def _hexsides_by_cost(self, mobile: bool) -> list[Hexsides]:
        free = self._origins_by_shift()
        by_cost: dict[int, dict[int, Hexes]] = {0: free}
        for hexside in self.fortified.union(self.rivers):
            cost = self._hexside_cost(hexside, mobile)
            if not cost:
                continue
            for origin, place in permutations(hexside, 2):
                if self.adjacent.get(origin, 0) & self.bit.get(place, 0):
                    shift = self._shift(origin, place)
                    free[shift] &= ~self.bit[origin]
                    by_cost.setdefault(cost, defaultdict(int))[shift] |= self.bit[origin]
        return [
            Hexsides(cost, reduce(or_, by_shift.values(), 0), [(origins, shift) for shift, origins in by_shift.items()])
            for cost, by_shift in by_cost.items()
        ]

    def _origins_by_shift(self) -> dict[int, Hexes]:
        """For each direction, the hexes from which it leads to another."""
        steps = [(1, self._not_last_column), (-1, self._not_first_column)]
        for other_row in (self._width, -self._width):
            steps.append((other_row, self.everywhere))
            steps.append((other_row + 1, self._not_last_column & self._odd_rows))
            steps.append((other_row - 1, self._not_first_column & self._even_rows))
        origins: dict[int, Hexes] = defaultdict(int)
        for step, hexes in steps:
            origins[self._longest_step + step] |= hexes
        return origins

    def _shift(self, origin: str, place: str) -> int:
        return self._longest_step + self.bit[place].bit_length() - self.bit[origin].bit_length()

    def _cost(self, origin: str, place: str, mobile: bool, forest_is_clear: bool) -> int:
        return self._hex_cost(place, mobile, forest_is_clear) + self._hexside_cost(frozenset((origin, place)), mobile)

    def _hex_cost(self, place: str, mobile: bool, forest_is_clear: bool) -> int:
        return _mp(self.terrain_in(place, forest_is_clear=forest_is_clear), mobile)

    def _hexside_cost(self, hexside: frozenset[str], mobile: bool) -> int:
        cost = 0
        if hexside in self.rivers:
            cost += _mp(self.rivers[hexside], mobile)
        if hexside in self.fortified:
            cost += _mp(self.terrain_chart["fortified"], mobile)
        return cost


def _mp(terrain: Terrain, mobile: bool) -> int:
    mobile_mp, other_mp = terrain.mp
    return mobile_mp if mobile else other_mp

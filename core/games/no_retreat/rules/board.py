"""The map, with its sets of hexes as bits, and what it costs to cross."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from maproom.core.games.no_retreat.scenario import NoRetreatScenario, Terrain
from maproom.core.maps import paths
from maproom.core.maps.area_map import SEA
from maproom.core.maps.hex_map import GROUNDS, City, around, hexsides, place_of

Hexes = int


class Board:
    def __init__(self, scenario: NoRetreatScenario) -> None:
        hex_map = scenario.map
        cells, self.words = hex_map.cells(), hex_map.in_play()
        self._width = width = max(place_of(each)[0] for each in cells) + 1
        self.bit = {each: 1 << (y * width + x) for each in self.words for x, y in [place_of(each)]}
        self._by_bit = {bit: each for each, bit in self.bit.items()}
        self.everywhere = self.mask(self.words)
        self.near = {each: tuple(other for other in around(each) if other in self.bit) for each in self.words}
        self.ring = {each: self.mask(near) for each, near in self.near.items()}
        self._west = self.mask(each for each in self.words if place_of(each)[0] > 0)
        self._east = self.mask(each for each in self.words if place_of(each)[0] < width - 1)
        self._odd = self.mask(each for each in self.words if place_of(each)[1] % 2)

        self.cities = [city for city in hex_map.cities if all(each in self.bit for each in city.hexes)]
        self.city_at: dict[str, City] = {each: city for city in self.cities for each in city.hexes}
        self.kinds: dict[str, Terrain] = {terrain.id: terrain for terrain in scenario.terrain}
        self.terrain = {
            each: self.kinds[f"{self.city_at[each].size}-city" if each in self.city_at else GROUNDS[word[1]]]
            for each, word in self.words.items()
        }
        rivers = sorted(hex_map.rivers, key=lambda river: river.major)
        self.rivers = {
            s: self.kinds["major-river" if r.major else "minor-river"] for r in rivers for s in hexsides(r.sides)
        }
        self.fortified = set(hexsides(hex_map.fortified))
        self.coast = self.mask(each for each in self.words if any(cells.get(other) == SEA for other in around(each)))
        self.ports = self.mask(each for each, city in self.city_at.items() if city.port)
        self.capital = self.mask(each for each, city in self.city_at.items() if city.capital)
        self.lands = lru_cache(None)(self._lands)
        self.steps = lru_cache(None)(self._steps)

    def mask(self, hexes: Iterable[str]) -> Hexes:
        found = 0
        for each in hexes:
            found |= self.bit.get(each, 0)
        return found

    def hexes(self, mask: Hexes) -> Iterator[str]:
        """In reading order."""
        while mask:
            low = mask & -mask
            yield self._by_bit[low]
            mask ^= low

    def beside(self, mask: Hexes) -> Hexes:
        east, west = (mask & self._east) << 1, (mask & self._west) >> 1
        leaning = mask | (mask & self._east & self._odd) << 1 | (mask & self._west & ~self._odd) >> 1
        return (east | west | leaning << self._width | leaning >> self._width) & self.everywhere

    def within(self, mask: Hexes, distance: int) -> Hexes:
        for _ in range(distance):
            mask |= self.beside(mask)
        return mask

    def rings(self, sources: Hexes, through: Hexes) -> list[Hexes]:
        """The hexes that are no step from a source, one step, two steps, and so on."""
        return list(paths.rings(sources, through, self.beside))

    def reach(self, sources: Hexes, through: Hexes) -> Hexes:
        return paths.reach(sources, through, self.beside)

    def _lands(self, letters: str) -> Hexes:
        return self.mask(each for each, word in self.words.items() if word[0] in letters)

    def _steps(self, mobile: bool, open_forest: bool) -> dict[str, tuple[tuple[str, Hexes, int], ...]]:
        """From each hex: each neighbour, and the MP to enter it."""

        def cost(one: str, other: str) -> int:
            ground, side = self.terrain[other], frozenset((one, other))
            ground = self.kinds["clear"] if open_forest and ground.id == "forest" else ground
            crossed = (ground, self.rivers.get(side), self.kinds["fortified"] if side in self.fortified else None)
            return sum(each.mp[not mobile] for each in crossed if each)

        return {
            one: tuple((other, self.bit[other], cost(one, other)) for other in near) for one, near in self.near.items()
        }

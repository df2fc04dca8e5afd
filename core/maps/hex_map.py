"""A hex map: pointy-top hexes, with odd rows set half a hex to the right. A hex's id is its column, then its row."""

from collections.abc import Container, Iterator
from itertools import product
from typing import Annotated, Final, Literal

from msgspec import Meta

from maproom.core.engine.scenario import Colour, Data, Id, Name
from maproom.core.engine.validation import Fault, KeyPath, repeated_ids, suggestion
from maproom.core.maps.area_map import SEA, Area, Caption
from maproom.core.maps.painted_grid import Grid, cells_by_point, cells_of

GRID_LIMIT: Final = 40
GROUNDS: Final = {".": "clear", "f": "forest", "w": "marsh", "m": "mountain"}

Hex = Annotated[str, Meta(pattern=r"^[0-9]{4}\Z")]
Words = Annotated[str, Meta(max_length=20_000)]
"""A long list, written with spaces between."""
Index = Annotated[int, Meta(ge=0, lt=GRID_LIMIT)]


# The most characters of a faulty word that a message repeats.
_HEX_WORD_QUOTED = 9
_HEXSIDE_QUOTED = 12


def hex_at(column: int, row: int) -> str:
    return f"{column:02}{row:02}"


def place_of(hex_id: str) -> tuple[int, int]:
    """The column and the row."""
    return int(hex_id[:2]), int(hex_id[2:])


def around(hex_id: str) -> list[str]:
    """The neighbouring hexes, clockwise from the east, whether or not they are on any map."""
    column, row = place_of(hex_id)
    # The columns of the two neighbours in the row above, and in the row below.
    right = column + row % 2
    left = right - 1
    steps = ((column + 1, row), (right, row + 1), (left, row + 1), (column - 1, row), (left, row - 1), (right, row - 1))
    return [hex_at(x, y) for x, y in steps if x >= 0 and y >= 0]


def distance(one: str, other: str) -> int:
    """The fewest steps between two hexes."""
    column, row = place_of(one)
    other_column, other_row = place_of(other)
    # In axial coordinates, whose columns slant with the rows.
    across = (other_column - other_row // 2) - (column - row // 2)
    down = other_row - row
    return max(abs(across), abs(down), abs(across + down))


def hexsides(words: str) -> list[frozenset[str]]:
    """Each is written as the two hexes that share it: "0712-0812"."""
    return [frozenset(word.split("-")) for word in words.split()]


class Land(Data, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^[A-Za-z]\Z")]
    name: Name
    colour: Colour | None = None
    """None for a country that takes no part, and can't be entered."""


class City(Data, frozen=True, kw_only=True):
    id: Id
    name: Name
    hexes: Annotated[tuple[Hex, ...], Meta(min_length=1, max_length=7)]
    size: Literal["minor", "major"] = "minor"
    capital: bool = False
    port: bool = False


class Town(Data, frozen=True, kw_only=True):
    """A name to find one's way by. It plays no part in the rules."""

    name: Name
    hex: Hex


class River(Data, frozen=True, kw_only=True):
    id: Id
    name: Name
    major: bool = False
    sides: Words


class Window(Data, frozen=True, kw_only=True):
    """The last column and row that a short scenario uses."""

    column: Index = GRID_LIMIT - 1
    row: Index = GRID_LIMIT - 1


class HexMap(Data, frozen=True, kw_only=True):
    grid: Words
    """A word for each hex: its land's letter, then its ground's. "Ff" is French forest, and "~" is sea."""
    lands: Annotated[tuple[Land, ...], Meta(max_length=26)]
    cities: Annotated[tuple[City, ...], Meta(max_length=99)]
    towns: Annotated[tuple[Town, ...], Meta(max_length=99)] = ()
    rivers: Annotated[tuple[River, ...], Meta(max_length=40)] = ()
    fortified: Words = ""
    """Hexsides."""
    captions: Annotated[tuple[Caption, ...], Meta(max_length=50)] = ()
    window: Window = Window()

    @property
    def scrolls(self) -> bool:
        """Whether it is too large to be shown whole on a small screen."""
        return True

    def landmarks(self) -> dict[str, str]:
        """The spaces that a player may ask for by name, with their names: towns, and the first hex of each city."""
        in_play = self.in_play()
        names = {city.hexes[0]: city.name for city in self.cities}
        for town in self.towns:
            names.setdefault(town.hex, town.name)
        return {hex_id: name for hex_id, name in names.items() if hex_id in in_play}

    def named_hexes(self) -> dict[str, str]:
        """The name of each hex that has a city or a town, cities first."""
        names: dict[str, str] = {}
        for city in self.cities:
            names.update(dict.fromkeys(city.hexes, city.name))
        for town in self.towns:
            names.setdefault(town.hex, town.name)
        return names

    def cells(self, *, whole: bool = False) -> dict[str, str]:
        """Each hex's word, in reading order: within the window, unless `whole`."""
        window = Window() if whole else self.window
        words = cells_by_point(cells_of(self.grid))
        return {hex_at(x, y): word for (x, y), word in words.items() if x <= window.column and y <= window.row}

    def nearest_name(self, hex_id: str) -> str | None:
        """The name of the city or the town that is nearest to a hex. None on a map that has none."""
        names = self.named_hexes()
        nearest = min(names, key=lambda named: distance(hex_id, named), default=None)
        return None if nearest is None else names[nearest]

    def distance(self, one: str, other: str) -> float:
        return distance(one, other)

    def in_play(self) -> dict[str, str]:
        """The hexes that can be entered."""
        playing = {land.id for land in self.lands if land.colour}
        return {hex_id: word for hex_id, word in self.cells().items() if word[0] in playing}

    @property
    def areas(self) -> tuple[Area, ...]:
        """The hexes in play, each named for its city or its ground."""
        city_names: dict[str, str] = {}
        for city in self.cities:
            city_names.update(dict.fromkeys(city.hexes, city.name))
        hexes = self.in_play().items()
        return tuple(Area(id=hex_id, name=city_names.get(hex_id) or GROUNDS[word[1]]) for hex_id, word in hexes)

    def faults(self) -> Iterator[Fault]:
        """What would make the map unusable."""
        rows = cells_of(self.grid)
        if not 0 < len(rows) <= GRID_LIMIT or any(len(row) > GRID_LIMIT for row in rows):
            yield Fault(("grid",), f"the grid must have from 1 to {GRID_LIMIT} rows and columns", "paint it to fit")
            return
        yield from repeated_ids(self, "land", "lands.id")
        yield from repeated_ids(self, "city", "cities.id")
        yield from self._grid_faults(rows)
        cells = self.cells(whole=True)
        for number, city in enumerate(self.cities):
            for hex_id in city.hexes:
                if cells.get(hex_id, SEA) == SEA:
                    problem = f"hex {hex_id} is not on land"
                    yield Fault(("cities", number, "hexes"), problem, "write its column, then its row")
        for number, river in enumerate(self.rivers):
            yield from _hexside_faults(("rivers", number, "sides"), river.sides, cells)
        yield from _hexside_faults(("fortified",), self.fortified, cells)

    def _grid_faults(self, rows: Grid) -> Iterator[Fault]:
        known = {SEA} | {land.id + ground for land, ground in product(self.lands, GROUNDS)}
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                problem = f"row {y} has {len(row)} hexes, but row 0 has {len(rows[0])}"
                yield Fault(("grid", y), problem, "make them alike")
            for x, word in enumerate(row):
                if word not in known:
                    problem = f"hex {hex_at(x, y)} is painted {word[:_HEX_WORD_QUOTED]}"
                    yield Fault(("grid", y), problem, suggestion(word, sorted(known)))

    def warnings(self) -> Iterator[Fault]:
        """A town is only a name, and one that a file includes may lie where the file has repainted the map."""
        cells = self.cells(whole=True)
        for number, town in enumerate(self.towns):
            if cells.get(town.hex, SEA) == SEA:
                problem = f"{town.name}'s hex {town.hex} is not on land"
                yield Fault(("towns", number, "hex"), problem, "write its column, then its row")


def _hexside_faults(place: KeyPath, words: str, hexes: Container[str]) -> Iterator[Fault]:
    for word in words.split():
        one, _, other = word.partition("-")
        if one not in hexes or other not in around(one):
            problem = f"{word[:_HEXSIDE_QUOTED]} is not a hexside"
            yield Fault(place, problem, "write two neighbouring hexes, as in 0712-0812")

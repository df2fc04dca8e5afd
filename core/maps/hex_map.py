"""A hex map: pointy-top hexes, with odd rows set half a hex to the right. A hex's id is its column, then its row."""

from collections.abc import Iterator
from typing import Annotated, Final, Literal

from msgspec import Meta

from maproom.core.engine.scenario import Colour, Data, Id, Name
from maproom.core.engine.validation import Fault, repeated_ids, suggestion
from maproom.core.maps.area_map import SEA, Area, Caption

GRID_LIMIT: Final = 40
GROUNDS: Final = {".": "clear", "f": "forest", "w": "marsh", "m": "mountain"}

Hex = Annotated[str, Meta(pattern=r"^[0-9]{4}\Z")]
Words = Annotated[str, Meta(max_length=20_000)]
"""A long list, written with spaces between."""
Index = Annotated[int, Meta(ge=0, lt=GRID_LIMIT)]


def hex_at(column: int, row: int) -> str:
    return f"{column:02}{row:02}"


def place_of(hex_id: str) -> tuple[int, int]:
    return int(hex_id[:2]), int(hex_id[2:])


def around(hex_id: str) -> list[str]:
    """Clockwise from the east, whether or not they are on any map."""
    column, row = place_of(hex_id)
    left, right = column - 1 + row % 2, column + row % 2
    steps = ((column + 1, row), (right, row + 1), (left, row + 1), (column - 1, row), (left, row - 1), (right, row - 1))
    return [hex_at(x, y) for x, y in steps if x >= 0 and y >= 0]


def distance(one: str, other: str) -> int:
    (x, y), (u, v) = place_of(one), place_of(other)
    across, down = (u - v // 2) - (x - y // 2), v - y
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
        """The spaces that a player may ask for by name, with their names: the first hex of each city in play."""
        in_play = self.in_play()
        return {city.hexes[0]: city.name for city in self.cities if city.hexes[0] in in_play}

    def cells(self, *, whole: bool = False) -> dict[str, str]:
        """Each hex's word, in reading order: within the window, unless `whole`."""
        rows = (line.split() for line in self.grid.splitlines() if line.strip())
        last = Window() if whole else self.window
        return {
            hex_at(x, y): word
            for y, row in enumerate(rows)
            for x, word in enumerate(row)
            if x <= last.column and y <= last.row
        }

    def distance(self, one: str, other: str) -> float:
        return distance(one, other)

    def in_play(self) -> dict[str, str]:
        """The hexes that can be entered."""
        playing = {land.id for land in self.lands if land.colour}
        return {hex_id: word for hex_id, word in self.cells().items() if word[0] in playing}

    @property
    def areas(self) -> tuple[Area, ...]:
        """The hexes in play, each named for its city or its ground."""
        cities = {hex_id: city.name for city in self.cities for hex_id in city.hexes}
        return tuple(Area(id=each, name=cities.get(each) or GROUNDS[word[1]]) for each, word in self.in_play().items())

    def faults(self) -> Iterator[Fault]:
        rows = [line.split() for line in self.grid.splitlines() if line.strip()]
        if not 0 < len(rows) <= GRID_LIMIT or any(len(row) > GRID_LIMIT for row in rows):
            yield Fault(("grid",), f"the grid must have from 1 to {GRID_LIMIT} rows and columns", "paint it to fit")
            return
        yield from repeated_ids(self, "land", "lands.id")
        yield from repeated_ids(self, "city", "cities.id")
        known = {SEA, *(land.id + ground for land in self.lands for ground in GROUNDS)}
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                yield Fault(
                    ("grid", y), f"row {y} has {len(row)} hexes, but row 0 has {len(rows[0])}", "make them alike"
                )
            for x, word in enumerate(row):
                if word not in known:
                    yield Fault(
                        ("grid", y), f"hex {hex_at(x, y)} is painted {word[:9]}", suggestion(word, sorted(known))
                    )
        cells = self.cells(whole=True)
        for index, city in enumerate(self.cities):
            for hex_id in (each for each in city.hexes if cells.get(each, SEA) == SEA):
                yield Fault(
                    ("cities", index, "hexes"), f"hex {hex_id} is not on land", "write its column, then its row"
                )
        lists = {("rivers", index, "sides"): river.sides for index, river in enumerate(self.rivers)}
        for place, words in (*lists.items(), (("fortified",), self.fortified)):
            for word in words.split():
                one, _, other = word.partition("-")
                if one not in cells or other not in around(one):
                    yield Fault(place, f"{word[:12]} is not a hexside", "write two neighbouring hexes, as in 0712-0812")

    def warnings(self) -> Iterator[Fault]:
        yield from ()

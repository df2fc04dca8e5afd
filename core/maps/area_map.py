"""An area map: a painted grid gives the borders, and is drawn wherever a finer picture isn't."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, pairwise, product
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from maproom.core.engine.english import counted
from maproom.core.engine.scenario import Data, Id, Name
from maproom.core.engine.validation import Fault, nested_under, repeated_ids, unknown_ids
from maproom.core.maps import painted_grid
from maproom.core.maps.geometry import Point
from maproom.core.maps.painted_grid import Grid, cells_by_point, cells_of
from maproom.core.maps.paths import Borders, reach_over
from maproom.core.maps.picture import Picture
from maproom.core.maps.pictures import shipped_picture

SEA = painted_grid.SEA
NEUTRAL = painted_grid.NEUTRAL
GRID_LIMIT = 100


class Area(Data, frozen=True, kw_only=True):
    id: Id
    name: Name
    short: Name | None = None
    """For where the name doesn't fit."""
    vp: Annotated[int, Meta(ge=0, le=999)] = 0
    scenery: Literal["forest", "hills", "marsh"] | None = None
    """Drawn on a large screen."""
    sea: bool = False


class Caption(Data, frozen=True, kw_only=True):
    """A name written across sea or neutral land, centred on a cell of the grid."""

    text: Name
    column: Annotated[int, Meta(ge=0, lt=GRID_LIMIT)]
    row: Annotated[int, Meta(ge=0, lt=GRID_LIMIT)]


class River(Data, frozen=True, kw_only=True):
    """It runs along every border between an area on one bank and an area on the other."""

    name: Name
    major: bool = False
    bank: tuple[Id, ...]
    other_bank: tuple[Id, ...]


class Theatre(Data, frozen=True, kw_only=True):
    """A part of the grid that is shown by itself: from this row down to the next theatre's."""

    name: Name
    row: Annotated[int, Meta(ge=0, lt=GRID_LIMIT)]


class AreaMap(Data, frozen=True, kw_only=True):
    grid: Annotated[str, Meta(max_length=100_000)]
    areas: Annotated[tuple[Area, ...], Meta(min_length=2, max_length=200)]
    captions: Annotated[tuple[Caption, ...], Meta(max_length=50)] = ()
    smooth_coast: bool = False
    """For a fine grid: draws steps of coast as a slope."""
    rivers: Annotated[tuple[River, ...], Meta(max_length=30)] = ()
    links: Annotated[tuple[tuple[Id, Id], ...], Meta(max_length=400)] = ()
    """Neighbours that don't touch on the grid: over a strait, or round the edge of the map."""
    barriers: Annotated[tuple[tuple[Id, Id], ...], Meta(max_length=400)] = ()
    """Areas that touch on the grid, but are not neighbours."""
    named: bool = False
    """Whether areas are labelled by name, and by id only where that won't fit."""
    least_cell: tuple[Annotated[int, Meta(ge=1, le=9)], Annotated[int, Meta(ge=1, le=5)]] | None = None
    """For a map too large for one screen: the columns and rows of a grid cell, below which it scrolls."""
    small_counters: bool = False
    """Whether counters always show just their face, on one row."""
    theatres: Annotated[tuple[Theatre, ...], Meta(max_length=9)] = ()
    """From west to east. Only links join one to another."""
    pictures: Annotated[tuple[Picture, ...], Meta(max_length=9)] = ()
    """The scenario's own finer pictures: one, or one for each theatre. To draw one, ask `picture`."""

    @property
    def scrolls(self) -> bool:
        """Whether it is too large to be shown whole on a small screen."""
        return self.least_cell is not None

    def landmarks(self) -> dict[str, str]:
        """The spaces that a player may ask for by name, with their names."""
        return {area.id: area.name for area in self.areas}

    def cells(self) -> Grid:
        return cells_of(self.grid)

    def picture(self) -> Picture | None:
        """The finer picture, if there is one: the scenario's own, or else the one that Maproom has for this very map.

        A map with theatres has none, but each of its `parts` may.
        """
        if self.theatres:
            return None
        if self.pictures:
            return self.pictures[0]
        return shipped_picture(self.digest())

    def digest(self) -> str:
        """Changes with anything that a picture must agree with: the grid, its seas and its rivers."""
        banks = [(river.bank, river.other_bank) for river in self.rivers]
        shape = (self.cells(), sorted(self.waters()), banks)
        return f"{zlib.crc32(repr(shape).encode()):08x}"

    def parts(self) -> dict[str, "AreaMap"]:
        """Each theatre as a map of its own, by name. Its links may lead off it."""
        if not self.theatres:
            return {"": self}
        return {theatre.name: self._part(number) for number, theatre in enumerate(self.theatres)}

    def _part(self, number: int) -> "AreaMap":
        rows = self.bands()[number]
        cells = self.cells()[rows.start : rows.stop]
        painted = set(chain.from_iterable(cells))
        captions = [caption for caption in self.captions if caption.row in rows]
        return replace(
            self,
            grid="\n".join(" ".join(row) for row in cells),
            areas=tuple(area for area in self.areas if area.id in painted),
            captions=tuple(replace(caption, row=caption.row - rows.start) for caption in captions),
            theatres=(),
            pictures=self.pictures[number : number + 1],
        )

    def bands(self) -> list[range]:
        """The rows of each theatre; of the whole grid, if it has none."""
        starts = [theatre.row for theatre in self.theatres] or [0]
        return [range(start, stop) for start, stop in pairwise([*starts, len(self.cells())])]

    def waters(self) -> frozenset[str]:
        """Every kind of cell that is sea, in play or not."""
        return frozenset((SEA, *(area.id for area in self.areas if area.sea)))

    def borders(self) -> Borders:
        """Each area's neighbours, in map order. Cells that share a side make a border."""
        cells = self.cells()
        lines = list(cells)
        for rows in self.bands():  # a column doesn't run on from one theatre into the next
            lines += zip(*cells[rows.start : rows.stop], strict=True)
        touching: set[tuple[str, str]] = set()
        for line in lines:
            touching.update(pairwise(line))
        joined = (_both_ways(touching) - _both_ways(self.barriers)) | _both_ways(self.links)
        ids = [area.id for area in self.areas]
        return {area: tuple(other for other in ids if other != area and (area, other) in joined) for area in ids}

    def crossings(self) -> dict[tuple[str, str], River]:
        """The borders that have a river, each way round."""
        borders = self.borders()
        found = {}
        for river in self.rivers:
            for one, other in product(river.bank, river.other_bank):
                if other in borders.get(one, ()):
                    found[one, other] = river
                    found[other, one] = river
        return found

    def centres(self) -> Mapping[str, complex]:
        """The middle of each kind of cell on the grid, as x + yj."""
        return _centres(self.grid)

    def distance(self, one: str, other: str) -> float:
        """In a straight line between two areas' centres, in grid cells."""
        return abs(self.centres()[one] - self.centres()[other])

    def headlands(self) -> dict[Point, list[Point]]:
        """The cells with a corner to cut off for a smooth coast, and each corner's direction."""
        found: dict[Point, list[Point]] = defaultdict(list)
        if not self.smooth_coast:
            return found
        cells = cells_by_point(self.cells())
        waters = self.waters()
        for (x, y), east, south in product(cells, (-1, 1), (-1, 1)):
            beside = cells.get((x + east, y))
            if cells[x, y] not in waters and beside in waters and beside == cells.get((x, y + south)):
                found[x, y].append((east, south))
        return found

    def faults(self) -> Iterator[Fault]:
        """What would make the map unusable."""
        yield from repeated_ids(self, "area", "areas.id")
        ids = [area.id for area in self.areas]
        yield from unknown_ids(self, "area", ids, "rivers.bank", "rivers.other_bank", "links", "barriers")
        cells = self.cells()
        if len(cells) > GRID_LIMIT or any(len(row) > GRID_LIMIT for row in cells):
            yield Fault(("grid",), f"the grid is larger than {GRID_LIMIT} by {GRID_LIMIT} cells", "paint it coarser")
            return
        grid_faults = [*painted_grid.faults(cells, ids), *self._theatre_faults()]
        yield from grid_faults or self._picture_faults()

    def _picture_faults(self) -> Iterator[Fault]:
        if not self.pictures:
            return
        parts = list(self.parts().values())
        if len(self.pictures) != len(parts):
            problem = f"the map has {counted(len(self.pictures), 'picture')}, but needs {len(parts)}"
            yield Fault(("pictures",), problem, "give it one, or one for each theatre")
            return
        for number, (picture, part) in enumerate(zip(self.pictures, parts, strict=True)):
            faults = picture.faults([area.id for area in part.areas])
            yield from nested_under("pictures", nested_under(number, faults))

    def _theatre_faults(self) -> Iterator[Fault]:
        yield from repeated_ids(self, "theatre", "theatres.name")
        if self.theatres and (self.theatres[0].row != 0 or not all(self.bands())):
            advice = "start the first at row 0, and each of the others further down the grid"
            yield Fault(("theatres",), "the theatres don't share out the grid's rows", advice)
            return
        parts = self.parts().values()
        theatres_of_area: Counter[str] = Counter()
        for part in parts:
            theatres_of_area.update({area.id for area in part.areas})
        for number, area in enumerate(self.areas):
            if theatres_of_area[area.id] > 1:
                yield Fault(("areas", number), f"area {area.id} is in two theatres", "keep it to one, and add links")
        for number, part in enumerate(parts):
            if not part.areas:
                yield Fault(("theatres", number), "the theatre has no areas", "paint some, or remove it")

    def warnings(self) -> Iterator[Fault]:
        """What can be played on, but looks like a mistake. The map must have no faults."""
        cells = self.cells()
        borders = self.borders()
        mainland = max((reach_over(borders, [area], borders) for area in borders), key=len)
        for number, area in enumerate(borders):
            if area not in mainland or not borders[area]:
                problem = "is cut off from the rest of the map" if borders[area] else "has no neighbour"
                advice = "let it share a side with another area, since corners don't count"
                yield Fault(("areas", number), f"area {area} {problem}", advice)
        yield from painted_grid.split_area_warnings(cells, borders)
        for number, caption in enumerate(self.captions):
            if caption.row >= len(cells) or caption.column >= len(cells[0]):
                advice = f"write a column up to {len(cells[0]) - 1} and a row up to {len(cells) - 1}"
                yield Fault(("captions", number), "the caption is off the grid", advice)


def _both_ways(pairs: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    found = set(pairs)
    return found | {(second, first) for first, second in found}


@lru_cache(8)
def _centres(grid: str) -> dict[str, complex]:
    points = defaultdict(list)
    for (x, y), cell in cells_by_point(cells_of(grid)).items():
        points[cell].append(complex(x, y))
    return {cell: sum(points[cell]) / len(points[cell]) for cell in points}

"""An area map: one painted grid gives both the picture and the borders."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import pairwise, product
from typing import Annotated, Literal

from msgspec import Meta

from maproom.core.geometry import Point
from maproom.core.scenario import Data, Id, Name, repeated

SEA = "~"
NEUTRAL = "."
GRID_LIMIT = 100

Grid = tuple[tuple[str, ...], ...]
Borders = Mapping[str, tuple[str, ...]]


class Area(Data, frozen=True, kw_only=True):
    id: Id
    name: Name
    short: Name | None = None
    """For where the name doesn't fit."""
    vp: Annotated[int, Meta(ge=0, le=999)] = 0
    scenery: Literal["forest", "hills", "marsh"] | None = None
    """Decoration on a large screen; no rule reads it."""


class Caption(Data, frozen=True, kw_only=True):
    """A name written across sea or neutral land, centred on a cell of the grid."""

    text: Name
    column: Annotated[int, Meta(ge=0, lt=GRID_LIMIT)]
    row: Annotated[int, Meta(ge=0, lt=GRID_LIMIT)]


class AreaMap(Data, frozen=True, kw_only=True):
    grid: Annotated[str, Meta(max_length=100_000)]
    areas: Annotated[tuple[Area, ...], Meta(min_length=2, max_length=200)]
    captions: Annotated[tuple[Caption, ...], Meta(max_length=50)] = ()
    smooth_coast: bool = False
    """For a fine grid: draws steps of coast as a slope."""

    def cells(self) -> Grid:
        return tuple(tuple(line.split()) for line in self.grid.splitlines() if line.strip())

    def borders(self) -> Borders:
        """Each area's neighbours, in map order. Cells that share a side make a border."""
        cells = self.cells()
        touching = {pair for line in (*cells, *zip(*cells, strict=True)) for pair in pairwise(line)}
        ids = [area.id for area in self.areas]
        return {a: tuple(b for b in ids if a != b and {(a, b), (b, a)} & touching) for a in ids}

    def headlands(self) -> dict[Point, list[Point]]:
        """The cells with a corner to cut off for a smooth coast, and each corner's direction."""
        cells = {(x, y): cell for y, row in enumerate(self.cells()) for x, cell in enumerate(row)}
        found = defaultdict(list)
        for (x, y), east, south in product(cells if self.smooth_coast else (), (-1, 1), (-1, 1)):
            if cells[x, y] != SEA == cells.get((x + east, y)) == cells.get((x, y + south)):
                found[x, y].append((east, south))
        return found

    def faults(self) -> Iterator[str]:
        cells = self.cells()
        ids = [area.id for area in self.areas]
        yield from repeated("area", ids)
        if len(cells) > GRID_LIMIT or any(len(row) > GRID_LIMIT for row in cells):
            yield f"the grid is larger than {GRID_LIMIT} by {GRID_LIMIT} cells"
            return
        for number, row in enumerate(cells, 1):
            if len(row) != len(cells[0]):
                yield f"grid row {number} has {len(row)} cells, but row 1 has {len(cells[0])}"
        painted = {cell for row in cells for cell in row} - {SEA, NEUTRAL}
        yield from (f"the grid paints {cell}, which is not an area" for cell in sorted(painted - set(ids)))
        yield from (f"area {area} is not painted on the grid" for area in ids if area not in painted)


def reach(borders: Borders, sources: Iterable[str], through: Set[str]) -> frozenset[str]:
    """The areas of `through` that a chain of them joins to a source among them."""
    frontier = [area for area in sources if area in through]
    found = set(frontier)
    while frontier:
        for area in borders[frontier.pop()]:
            if area in through and area not in found:
                found.add(area)
                frontier.append(area)
    return frozenset(found)

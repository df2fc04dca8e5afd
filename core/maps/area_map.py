"""An area map: one painted grid gives both the picture and the borders."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, product
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from maproom.core.engine.english import counted, series
from maproom.core.engine.scenario import Data, Id, Name
from maproom.core.engine.validation import Fault, repeated_ids, suggestion, unknown_ids
from maproom.core.maps.geometry import Point
from maproom.core.maps.paths import Borders, reach_over

SEA = "~"
NEUTRAL = "."
GRID_LIMIT = 100

Grid = tuple[tuple[str, ...], ...]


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

    @property
    def scrolls(self) -> bool:
        """Whether it is too large to be shown whole on a small screen."""
        return self.least_cell is not None

    def landmarks(self) -> dict[str, str]:
        """The spaces that a player may ask for by name, with their names."""
        return {area.id: area.name for area in self.areas}

    def cells(self) -> Grid:
        return tuple(tuple(line.split()) for line in self.grid.splitlines() if line.strip())

    def parts(self) -> dict[str, "AreaMap"]:
        """Each theatre as a map of its own, by name. Its links may lead off it."""
        cells, parts = self.cells(), {}
        for theatre, rows in zip(self.theatres, self._bands(), strict=False):
            painted = {cell for y in rows for cell in cells[y]}
            parts[theatre.name] = replace(
                self,
                grid="\n".join(" ".join(cells[y]) for y in rows),
                areas=tuple(area for area in self.areas if area.id in painted),
                captions=tuple(replace(each, row=each.row - rows.start) for each in self.captions if each.row in rows),
                theatres=(),
            )
        return parts or {"": self}

    def _bands(self) -> list[range]:
        starts = [theatre.row for theatre in self.theatres] or [0]
        return [range(start, stop) for start, stop in pairwise([*starts, len(self.cells())])]

    def waters(self) -> frozenset[str]:
        """Every kind of cell that is sea, in play or not."""
        return frozenset((SEA, *(area.id for area in self.areas if area.sea)))

    def borders(self) -> Borders:
        """Each area's neighbours, in map order. Cells that share a side make a border."""
        cells = self.cells()
        columns = (column for rows in self._bands() for column in zip(*cells[rows.start : rows.stop], strict=True))
        touching = {pair for line in (*cells, *columns) for pair in pairwise(line)}
        touching = touching.difference(self.barriers, (pair[::-1] for pair in self.barriers)).union(self.links)
        ids = [area.id for area in self.areas]
        return {a: tuple(b for b in ids if a != b and ((a, b) in touching or (b, a) in touching)) for a in ids}

    def crossings(self) -> dict[tuple[str, str], River]:
        """The borders that have a river, each way round."""
        borders = self.borders()
        return {
            link: river
            for river in self.rivers
            for one, other in product(river.bank, river.other_bank)
            if other in borders.get(one, ())
            for link in ((one, other), (other, one))
        }

    def centres(self) -> Mapping[str, complex]:
        return _centres(self.grid)

    def distance(self, one: str, other: str) -> float:
        """As the eye sees it."""
        return abs(self.centres()[one] - self.centres()[other])

    def headlands(self) -> dict[Point, list[Point]]:
        """The cells with a corner to cut off for a smooth coast, and each corner's direction."""
        cells = {(x, y): cell for y, row in enumerate(self.cells()) for x, cell in enumerate(row)}
        found, waters = defaultdict(list), self.waters()
        for (x, y), east, south in product(cells if self.smooth_coast else (), (-1, 1), (-1, 1)):
            beside = cells.get((x + east, y))
            if cells[x, y] not in waters and beside in waters and beside == cells.get((x, y + south)):
                found[x, y].append((east, south))
        return found

    def faults(self) -> Iterator[Fault]:
        cells = self.cells()
        ids = [area.id for area in self.areas]
        yield from repeated_ids(self, "area", "areas.id")
        yield from unknown_ids(self, "area", ids, "rivers.bank", "rivers.other_bank", "links", "barriers")
        if len(cells) > GRID_LIMIT or any(len(row) > GRID_LIMIT for row in cells):
            yield Fault(("grid",), f"the grid is larger than {GRID_LIMIT} by {GRID_LIMIT} cells", "paint it coarser")
            return
        widths = Counter(map(len, cells))
        usual = max(widths, key=widths.__getitem__, default=0)
        seen = {SEA, NEUTRAL}
        for y, row in enumerate(cells):
            if len(row) != usual:
                advice = f"{'add' if len(row) < usual else 'remove'} {counted(abs(usual - len(row)), 'cell')}"
                yield Fault(("grid", y), f"grid row {y + 1} has {len(row)} cells, but others have {usual}", advice)
            for x, cell in enumerate(row, 1):
                if cell not in seen and cell not in ids:
                    problem = f"column {x} paints {cell}, which is not an area"
                    yield Fault(("grid", y), problem, f"add it to the areas, or {suggestion(cell, ids)}")
                seen.add(cell)
        for index, area in enumerate(ids):
            if area not in seen:
                yield Fault(("areas", index), f"area {area} is not painted on the grid", "paint it, or remove it")
        yield from self._theatre_faults()

    def _theatre_faults(self) -> Iterator[Fault]:
        yield from repeated_ids(self, "theatre", "theatres.name")
        if self.theatres and (self.theatres[0].row or not all(self._bands())):
            advice = "start the first at row 0, and each of the others further down the grid"
            yield Fault(("theatres",), "the theatres don't share out the grid's rows", advice)
            return
        homes = Counter(area for part in self.parts().values() for area in {each.id for each in part.areas})
        for index, area in enumerate(self.areas):
            if homes[area.id] > 1:
                yield Fault(("areas", index), f"area {area.id} is in two theatres", "keep it to one, and add links")
        for index, part in enumerate(self.parts().values()):
            if not part.areas:
                yield Fault(("theatres", index), "the theatre has no areas", "paint some, or remove it")

    def warnings(self) -> Iterator[Fault]:
        cells, borders = self.cells(), self.borders()
        mainland = max((reach_over(borders, [area], borders.keys()) for area in borders), key=len)
        for index, area in enumerate(borders):
            if area not in mainland or not borders[area]:
                problem = "is cut off from the rest of the map" if borders[area] else "has no neighbour"
                advice = "let it share a side with another area, since corners don't count"
                yield Fault(("areas", index), f"area {area} {problem}", advice)
        for area, pieces in _pieces(cells).items():
            if area in borders and len(pieces) > 1:
                starts = series(f"row {y + 1} column {x + 1}" for x, y in pieces[:3])
                problem = f"area {area} is in {len(pieces)} pieces, at {starts}"
                yield Fault(("grid", pieces[1][1]), problem, "join them, or repaint the stray cells")
        for index, caption in enumerate(self.captions):
            if caption.row >= len(cells) or caption.column >= len(cells[0]):
                advice = f"write a column up to {len(cells[0]) - 1} and a row up to {len(cells) - 1}"
                yield Fault(("captions", index), "the caption is off the grid", advice)


@lru_cache(8)
def _centres(grid: str) -> dict[str, complex]:
    cells = defaultdict(list)
    for y, line in enumerate(filter(str.strip, grid.splitlines())):
        for x, cell in enumerate(line.split()):
            cells[cell].append(complex(x, y))
    return {cell: sum(points) / len(points) for cell, points in cells.items()}


def _pieces(cells: Grid) -> dict[str, list[Point]]:
    """For each kind of ground, the first cell of each patch of it, the largest patch first."""
    unseen = {(x, y): cell for y, row in enumerate(cells) for x, cell in enumerate(row)}
    patches = []
    for first in list(unseen):
        if ground := unseen.pop(first, None):
            patch = [first]
            for x, y in patch:
                beside = [p for p in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if unseen.get(p) == ground]
                patch += beside
                for point in beside:
                    del unseen[point]
            patches.append((-len(patch), ground, first))
    pieces = defaultdict(list)
    for _, ground, first in sorted(patches):
        pieces[ground].append(first)
    return pieces

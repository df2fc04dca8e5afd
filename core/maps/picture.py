"""A finer picture of an area map, for large screens and print. The rules never read it.

Places are measured in pixels from the top left corner, so the middle of the first pixel is at 0.5, 0.5.
"""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from maproom.core.engine.scenario import Data, Name
from maproom.core.engine.user_text import quoted
from maproom.core.engine.validation import Fault, suggestion
from maproom.core.maps.painted_grid import NEUTRAL, SEA, Grid

PICTURE_LIMIT = 600
"""The most pixels across, and down."""
POINT_LIMIT = 5000
"""The most points in all of a picture's rivers and frontiers."""
TIMES = "*"
"""Stands between what a run of pixels is painted with and its length: "F4*12"."""

_RUN = re.compile(r"[^*]+(\*[1-9][0-9]{0,2})?")
_NUMBER = r"[0-9]{1,3}(\.[0-9]{1,2})?"
_POINT = f"{_NUMBER},{_NUMBER}"
_PATH = re.compile(f"{_POINT}( {_POINT})+")

Coordinate = Annotated[float, Meta(ge=0, le=PICTURE_LIMIT)]


class Place(Data, frozen=True, kw_only=True):
    """A city, or the middle of a caption."""

    name: Name
    x: Coordinate
    y: Coordinate
    major: bool = False
    """Whether it is among the first to be shown, where there isn't room for all."""


class Line(Data, frozen=True, kw_only=True):
    """A stretch of a river or of a national frontier. Several may share a name."""

    name: Name
    path: Annotated[str, Meta(max_length=10_000)]
    """Its points, as "x,y x,y x,y"."""
    major: bool = False
    """Whether it is drawn more boldly, and among the first to be shown."""

    def points(self) -> list[tuple[float, float]]:
        pairs = (point.split(",") for point in self.path.split())
        return [(float(x), float(y)) for x, y in pairs]


class Picture(Data, frozen=True, kw_only=True):
    """One theatre, or the whole of a map that has none. Its areas have the neighbours that the grid gives them."""

    pixels: Annotated[str, Meta(max_length=100_000)]
    """Square pixels, painted as the grid is, with a row on each line. "F4*12" is a run of twelve."""
    cities: Annotated[tuple[Place, ...], Meta(max_length=300)] = ()
    """The more important come first."""
    rivers: Annotated[tuple[Line, ...], Meta(max_length=200)] = ()
    """Scenery. The borders that have a river in the rules are still those of `AreaMap.crossings`."""
    frontiers: Annotated[tuple[Line, ...], Meta(max_length=200)] = ()
    """Between nations. They may run along borders, through areas, or over land outside the game."""
    captions: Annotated[tuple[Place, ...], Meta(max_length=50)] = ()
    """Names written across sea or neutral land, in place of the grid's."""

    def cells(self) -> Grid:
        """What each pixel is painted with, by row and then column: an area's id, SEA or NEUTRAL."""
        return _cells(self.pixels)

    def size(self) -> tuple[int, int]:
        """Its width and height, found without unpacking it."""
        rows = self.pixels.strip().splitlines()
        return sum(length for _, length in runs_of(rows[0])), len(rows)

    def runs(self) -> list[list[tuple[str, int]]]:
        """Each row's runs: what each is painted with, and its length."""
        return [runs_of(row) for row in self.pixels.strip().splitlines()]

    def faults(self, areas: Collection[str]) -> Iterator[Fault]:
        """What would keep it from being drawn with these areas. `picture_check.py` compares its borders."""
        unreadable = next(self._size_faults(), None)
        if unreadable is not None:
            yield unreadable
            return
        yield from self._paint_faults(areas)
        yield from self._position_faults()

    def _size_faults(self) -> Iterator[Fault]:
        """Only the first counts, as each check relies on those before it."""
        rows = self.pixels.strip().splitlines()
        if not rows:
            yield Fault(("pixels",), "the picture has no pixels", "paint some, or remove it")
        for y, row in enumerate(rows):
            for word in row.split():
                if not _RUN.fullmatch(word):
                    advice = f"write an id and then any length from 1 to {PICTURE_LIMIT}, as in F4*12"
                    yield Fault(("pixels", y), f"{quoted(word)} is not a run of pixels", advice)
        widths = [sum(length for _, length in runs) for runs in self.runs()]
        if max(len(rows), *widths) > PICTURE_LIMIT:
            problem = f"the picture is larger than {PICTURE_LIMIT} by {PICTURE_LIMIT} pixels"
            yield Fault(("pixels",), problem, "paint it coarser")
        for y, width in enumerate(widths):
            if width != widths[0]:
                problem = f"picture row {y + 1} has {width} pixels, but the first has {widths[0]}"
                yield Fault(("pixels", y), problem, "make them alike")

    def _paint_faults(self, areas: Collection[str]) -> Iterator[Fault]:
        seen = {SEA, NEUTRAL}
        for y, runs in enumerate(self.runs()):
            for paint, _ in runs:
                if paint not in seen and paint not in areas:
                    problem = f"picture row {y + 1} paints {quoted(paint)}, which is not one of its areas"
                    yield Fault(("pixels", y), problem, suggestion(paint, areas))
                    return
                seen.add(paint)
        for area in areas:
            if area not in seen:
                yield Fault(("pixels",), f"area {area} is not in the picture", "paint it, or remove the picture")

    def _position_faults(self) -> Iterator[Fault]:
        width, height = self.size()
        advice = f"write an x up to {width} and a y up to {height}"
        for key, places in (("cities", self.cities), ("captions", self.captions)):
            for number, place in enumerate(places):
                if place.x > width or place.y > height:
                    yield Fault((key, number), f"{place.name} is off the picture", advice)
        point_count = 0
        for key, lines in (("rivers", self.rivers), ("frontiers", self.frontiers)):
            for number, line in enumerate(lines):
                if not _PATH.fullmatch(line.path):
                    example = 'write two points or more, as in "10,20 12.5,31"'
                    yield Fault((key, number, "path"), f"{quoted(line.path)} is not a path", example)
                    continue
                points = line.points()
                point_count += len(points)
                if any(x > width or y > height for x, y in points):
                    yield Fault((key, number), f"{line.name} runs off the picture", advice)
        if point_count > POINT_LIMIT:
            yield Fault((), f"the rivers and frontiers have more than {POINT_LIMIT} points", "draw them with fewer")


def runs_of(row: str) -> list[tuple[str, int]]:
    runs = (word.partition(TIMES) for word in row.split())
    return [(paint, int(length or 1)) for paint, _, length in runs]


@lru_cache(4)
def _cells(pixels: str) -> Grid:
    rows = []
    for line in pixels.strip().splitlines():
        row: list[str] = []
        for paint, length in runs_of(line):
            row += [paint] * length
        rows.append(tuple(row))
    return tuple(rows)

"""A finer picture of an area map, for large screens and print. The rules never read it.

Places are measured in pixels from the top left corner, so the middle of the first pixel is at 0.5, 0.5.
"""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from maproom.core.engine.scenario import Data, Name
from maproom.core.maps.painted_grid import Grid

PICTURE_LIMIT = 600
"""The most pixels across, and down."""
TIMES = "*"
"""Stands between what a run of pixels is painted with and its length: "F4*12"."""

_NUMBER = r"[0-9]{1,3}(\.[0-9]{1,2})?"
_POINT = f"{_NUMBER},{_NUMBER}"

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
    path: Annotated[str, Meta(pattern=rf"^{_POINT}( {_POINT})+\Z", max_length=10_000)]
    """Its points, as "x,y x,y x,y"."""
    major: bool = False
    """Whether it is drawn more boldly, and among the first to be shown."""

    def points(self) -> list[tuple[float, float]]:
        pairs = (point.split(",") for point in self.path.split())
        return [(float(x), float(y)) for x, y in pairs]


class Picture(Data, frozen=True, kw_only=True):
    """One theatre, or the whole of a map that has none. Its areas have the neighbours that the grid gives them."""

    pixels: Annotated[str, Meta(max_length=200_000)]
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

"""Finds room on the map for the names of cities and seas."""

from collections.abc import Iterable, Mapping, Set

from rich.cells import cell_len

from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.hex_map import City
from maproom.tui.maps.hex.lattice import Lattice
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.look import Look
from maproom.tui.render.palette import Ink

CITY_SIGNS = {"city": ("●", "o"), "major city": ("■", "O"), "capital": ("★", "@")}


def city_sign(city: City, look: Look) -> str:
    return CITY_SIGNS["capital" if city.capital else "major city" if city.size == "major" else "city"][look.ascii]


def by_rank(cities: Iterable[City]) -> list[City]:
    return sorted(cities, key=lambda city: (not city.capital, city.size != "major"))


def places_for(name: str, body: Rect, lattice: Lattice) -> list[Point]:
    """Where a hex's name might start, the best first."""
    size, (middle, row) = cell_len(name), body.centre
    centred, under = middle - size // 2, body.y + body.height
    within = [(centred, y) for y in (under - 1, body.y) if lattice.down > 2]
    return [*within, (centred, under), (centred, body.y - 1), (body.x + body.width, row), (body.x - size, row)]


class Lettering:
    """Writes each name where it hides least, and leaves it out rather than cover anything that is `taken`."""

    def __init__(self, grid: CellGrid, taken: set[Point], precious: Set[Point] = frozenset()) -> None:
        self._grid, self._taken, self._precious = grid, taken, precious

    def write(self, name: str, places: Iterable[Point], colour: int = palette.LABEL, *, bold: bool = False) -> None:
        size, grid = cell_len(name), self._grid
        runs = [[(x + step, y) for step in range(size)] for x, y in places if 0 <= x <= grid.width - size]
        free = [run for run in runs if 0 <= run[0][1] < grid.height and self._taken.isdisjoint(run)]
        if not free:
            return
        run = min(free, key=lambda cells: sum(cell in self._precious for cell in cells))
        x, y = run[0]
        papers = [grid.rows[y][at][1].back for at, _ in run]
        paper = max(papers, key=papers.count)
        at_sea = colour == palette.CAPTION and paper == palette.SEA.back
        grid.write(x, y, [(name, palette.SEA_NAME if at_sea else Ink(colour, paper, bold))])
        self._taken.update([(x - 1, y), *run, (x + size, y)])

    def captions(self, spots: Mapping[str, Point]) -> None:
        for text, (x, y) in spots.items():
            start = max(0, min(x - cell_len(text) // 2, self._grid.width - cell_len(text)))
            self.write(text, [(start, y + down) for down in (0, 1, -1)], palette.CAPTION)

"""Puts cities where they stand, with their names where there is room."""

from collections.abc import Iterator, Set

from rich.cells import cell_len

from maproom.core.maps.area_map import NEUTRAL
from maproom.core.maps.geometry import Point, Rect
from maproom.tui.maps.area.fine.outline import FineOutline
from maproom.tui.maps.area.labels import Labels
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.palette import TEXT

CITY = "•"

_CELLS_FOR_EACH_NAME = 60  # of an area, so that names never crowd its title
_CLOSE = (4, 2)  # columns and rows
_BESIDE = ((-2, 0), (2, 0), (0, -1), (0, 1))


def city_characters(outline: FineOutline, labels: Labels) -> dict[Point, str]:
    """The cells of the cities and their names. One whose name would only repeat a title is a dot alone."""
    characters: dict[Point, str] = {}
    taken = set(labels.reserved)
    # A name that touched a label would be read as a part of it.
    near_labels = {(x + across, y + down) for x, y in labels.written for across, down in _BESIDE}
    names_left = {area: len(cells) // _CELLS_FOR_EACH_NAME for area, cells in outline.inside.items()}
    for city in sorted(outline.picture.cities, key=lambda city: not city.major):
        x, y = outline.cell_of(city)
        ground = outline.grounds_at(x, y).north_west
        if (x, y) in taken or (x, y) in outline.edges or ground in outline.waters or ground == NEUTRAL:
            continue
        if city.name in labels.text_of(ground):
            if not outline.is_roomy:
                continue
            characters[x, y] = CITY
            taken.add((x, y))
            if outline.map.named or _is_close(labels.blocks[ground], x, y):
                continue
        if not (city.major or names_left[ground] > 0):
            continue
        name = _characters(city.name)
        start = next(_places_for_name(outline, (x, y), len(name), taken, near_labels), None)
        if start is None:
            continue
        names_left[ground] -= 1
        left, top = start
        characters[x, y] = CITY
        characters |= {(left + offset, top): char for offset, char in enumerate(name)}
        taken.add((x, y))
        taken.update((column, top) for column in range(left - 1, left + len(name) + 1))
    return characters


def _is_close(label: Rect, x: int, y: int) -> bool:
    across, down = _CLOSE
    return Rect(label.x - across, label.y - down, label.width + 2 * across, label.height + 2 * down).holds(x, y)


def _characters(name: str) -> list[str]:
    """What each cell of a name holds."""
    (row,) = CellGrid.of([[(name, TEXT)]], cell_len(name), 1).rows
    return [char for char, _ in row]


def _places_for_name(
    outline: FineOutline, city: Point, width: int, taken: Set[Point], near_labels: Set[Point]
) -> Iterator[Point]:
    """Where a name could start, clear of borders and other words: to the right, to the left, below or above."""
    x, y = city
    centred = x - width // 2
    for left, top in ((x + 1, y), (x - width, y), (centred, y + 1), (centred, y - 1)):
        if left < 0 or left + width > outline.width or not 0 <= top < outline.height:
            continue
        cells = [(column, top) for column in range(left, left + width)]
        if taken.isdisjoint(cells) and near_labels.isdisjoint(cells) and outline.edges.keys().isdisjoint(cells):
            yield left, top

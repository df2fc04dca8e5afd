"""Proves that a finer picture gives its areas the same neighbours as the painted grid does.

It unpacks every pixel. So a scenario's own pictures are proved whenever they are read, but Maproom's only by tests and
by `scenario check`.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise

from maproom.core.engine.validation import Fault, nested_under
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.geometry import Point
from maproom.core.maps.picture import Picture

Pair = frozenset[str]

_OTHER_ADVICE = "or remove map.pictures to play on the grid alone"


def faults(area_map: AreaMap) -> Iterator[Fault]:
    """Where the picture of any theatre disagrees with the grid. The map must have no other faults."""
    for number, part in enumerate(area_map.parts().values()):
        picture = part.picture()
        if picture is not None:
            yield from nested_under("pictures", nested_under(number, faults_against(picture, part)))


def faults_against(picture: Picture, area_map: AreaMap) -> Iterator[Fault]:
    """A link or a barrier overrules the picture as it does the grid, so its areas may touch or not."""
    borders = area_map.borders()
    contacts = contacts_in(picture)
    overruled = {frozenset(pair) for pair in area_map.links + area_map.barriers}
    for one, other in combinations(borders, 2):
        pair = frozenset((one, other))
        if pair in overruled:
            continue
        if other in borders[one] and pair not in contacts:
            problem = f"{one} and {other} are neighbours on the grid, but don't touch in the picture"
            yield Fault(("pixels",), problem, f"let them share a side, {_OTHER_ADVICE}")
        if other not in borders[one] and pair in contacts:
            x, y = contacts[pair][0]
            problem = f"{one} and {other} touch at row {y + 1} column {x + 1} of the picture, but not on the grid"
            yield Fault(("pixels", y), problem, f"part them, {_OTHER_ADVICE}")


def contacts_in(picture: Picture) -> dict[Pair, list[Point]]:
    """For each two paints that touch, the pixels of one that have the other to their left or above them."""
    contacts: dict[Pair, list[Point]] = {}
    rows = picture.cells()
    for y, (row_above, row) in enumerate(pairwise([rows[0], *rows])):
        left = row[0]
        for x, (above, paint) in enumerate(zip(row_above, row, strict=True)):
            if paint != left:
                contacts.setdefault(frozenset((paint, left)), []).append((x, y))
            if paint != above:
                contacts.setdefault(frozenset((paint, above)), []).append((x, y))
            left = paint
    return contacts

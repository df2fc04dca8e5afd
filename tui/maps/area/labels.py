"""Fits an area's title and counters into the room that it has, giving up detail only as it must."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from rich.cells import cell_len

from maproom.core.display.scene import Counter
from maproom.core.maps.area_map import Area
from maproom.core.maps.geometry import Rect
from maproom.tui.maps.counters import Face, cardboard, chip, pip, square, stub, tab
from maproom.tui.render.look import Look


class Placed(NamedTuple):
    counter: Counter
    box: Rect
    rows: tuple[str, ...]


class Placard(NamedTuple):
    title: Rect
    """The row for the id, points and marks."""
    name: Rect | None
    """A row of its own for the name, where one is spare."""
    counters: list[Placed]
    hidden: Sequence[Counter] = ()
    more: Rect | None = None
    """Where to say how many are hidden."""


Size = Literal["large", "usual", "small"]
"""Of the counters. Small ones keep their faces whole, however crowded they are."""


def arrange(room: Rect, least_title: int, counters: Sequence[Counter], look: Look, size: Size) -> Placard:
    large = size == "large"
    for face, title_rows, by_side, most_shelves in _layouts(size):
        indent = 0 if title_rows else least_title + 1
        faces = [(counter, face(counter, look)) for counter in counters]
        shelves = _shelve(faces, room.width, indent, by_side)
        tall = len(faces[0][1]) if faces else 1
        needed = title_rows + tall * len(shelves)
        fits = needed <= room.height and all(_width(shelf) <= room.width for shelf in shelves)
        if fits and (title_rows or indent + _width(shelves[0]) <= room.width) and len(shelves) <= most_shelves:
            break
    else:
        return _crowded(room, counters, look)
    # Titles stay put whether or not troops are there.
    top = room.y + max(0, min(room.height - needed, (room.height - (3 if large else 2)) // 2))
    placed = []
    for index, shelf in enumerate(shelves):
        beside_title = index == 0 and not title_rows
        x = room.x + (room.width - _width(shelf)) // (1 if beside_title else 2)
        for counter, rows in shelf:
            box = Rect(x, top + title_rows + index * tall, cell_len(rows[0]), tall)
            placed.append(Placed(counter, box, rows))
            x += box.width + 1
    title_width = room.width if title_rows or not shelves[0] else room.width - _width(shelves[0]) - 1
    spare = top + needed < room.y + room.height
    name = Rect(room.x, top + needed, room.width, 1) if spare else None
    return Placard(Rect(room.x, top, title_width, 1), name, placed)


def _crowded(room: Rect, counters: Sequence[Counter], look: Look) -> Placard:
    """As many as fit, in their order, and then a count of the rest."""
    title = room._replace(height=1)
    if not counters:
        return Placard(title, None, [])
    right, last = room.x + room.width, room.y + max(room.height - 1, 0)
    count = min(len(f"+{len(counters)}"), room.width)
    x, y = room.x, room.y + 1
    placed: list[Placed] = []
    for counter in counters:
        rows = stub(counter, look)
        width = cell_len(rows[0])
        if x + width > right and y < last:
            x, y = room.x, y + 1
        if y > last or x + width > right - count * (y == last):
            break
        placed.append(Placed(counter, Rect(x, y, width, 1), rows))
        x += width + 1
    if room.height < 2:
        title = title._replace(width=room.width - count)
    hidden = counters[len(placed) :]
    return Placard(title, None, placed, hidden, Rect(right - count, last, count, 1) if hidden else None)


def best_name(area: Area, width: int) -> str:
    """The fullest name that fits, if any does."""
    return next((name for name in (area.name, area.short or "") if cell_len(name) <= width), "")


_Faced = tuple[Counter, tuple[str, ...]]


class _Layout(NamedTuple):
    face: Face
    title_rows: int = 1
    """With none, counters share the title's row."""
    by_side: bool = False
    most_shelves: int = 9


def _layouts(size: Size) -> Iterator[_Layout]:
    """The best first."""
    if size == "small":
        yield from (_Layout(tab, most_shelves=1), _Layout(stub, by_side=True), _Layout(stub))
        return
    if size == "large":
        yield from (_Layout(cardboard, most_shelves=1), _Layout(square, most_shelves=1))
        yield from (_Layout(cardboard, by_side=True), _Layout(square), _Layout(tab, by_side=True), _Layout(tab))
    yield from (_Layout(chip, by_side=True), _Layout(chip), _Layout(chip, title_rows=0))
    yield from (_Layout(stub), _Layout(stub, title_rows=0), _Layout(pip), _Layout(pip, title_rows=0))


def _shelve(faces: Sequence[_Faced], width: int, indent: int, by_side: bool) -> list[list[_Faced]]:
    """Each counter goes on the first row with room for it."""
    shelves: list[list[_Faced]] = [[]] if indent else []
    for _, group in groupby(faces, key=lambda faced: by_side and faced[0].side):
        first = len(shelves) if by_side else 0
        for faced in sorted(group, key=lambda faced: -cell_len(faced[1][0]) * bool(indent)):
            for index, shelf in enumerate(shelves[first:], first):
                if _width([*shelf, faced]) <= width - (0 if index else indent):
                    shelf.append(faced)
                    break
            else:
                shelves.append([faced])
    return shelves


def _width(shelf: Sequence[_Faced]) -> int:
    return sum(cell_len(rows[0]) + 1 for _, rows in shelf) - 1

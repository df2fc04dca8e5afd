"""A grid of character cells to draw on, and the lines of text that go on it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment

from maproom.core.engine.user_text import printable
from maproom.core.maps.geometry import Rect
from maproom.tui.render import palette
from maproom.tui.render.palette import Ink

Span = tuple[str, Ink]
Line = Sequence[Span]
Cell = tuple[str, Ink]
"""The cell to the right of a double-width character holds an empty string."""

_text_of = itemgetter(0)


class CellGrid:
    def __init__(self, width: int, height: int, ink: Ink = palette.TEXT) -> None:
        self.width, self.height = width, height
        self.rows: list[list[Cell]] = [[(" ", ink)] * width for _ in range(height)]

    @classmethod
    def of(cls, lines: Iterable[Line], width: int, height: int) -> "CellGrid":
        grid = cls(width, height)
        for y, line in enumerate(lines):
            grid.write(0, y, line)
        return grid

    def write(self, x: int, y: int, line: Line) -> None:
        """Whatever falls off the sheet is dropped."""
        cells: list[Cell] = []
        for text, ink in line:
            cells += _cells(text, ink)
        self._put(x, y, cells)

    def paste(self, x: int, y: int, other: "CellGrid") -> None:
        for offset, row in enumerate(other.rows):
            self._put(x, y + offset, row)

    def cut(self, box: Rect) -> "CellGrid":
        """A copy of a part of it."""
        grid = CellGrid(box.width, box.height)
        for y, row in enumerate(self.rows[box.y : box.y + box.height]):
            grid._put(-box.x, y, row)
        return grid

    def _put(self, x: int, y: int, cells: list[Cell]) -> None:
        start, stop = max(x, 0), min(x + len(cells), self.width)
        if not 0 <= y < self.height or start >= stop:
            return
        row = self.rows[y]
        # Half of a double-width character can't be shown, so the other half goes too.
        if not row[start][0]:
            row[start - 1] = (" ", row[start - 1][1])
        row[start:stop] = cells[start - x : stop - x]
        for edge in (start, stop):
            if edge < self.width and not row[edge][0]:
                row[edge] = (" ", row[edge][1])
        if stop - x < len(cells) and not cells[stop - x][0]:
            row[stop - 1] = (" ", row[stop - 1][1])


@lru_cache(maxsize=1024)  # a frame has about 400 spans, nearly all the same as the last frame's
def _cells(text: str, ink: Ink) -> tuple[Cell, ...]:
    text = printable(text)
    if text.isascii():
        return tuple((char, ink) for char in text)
    cells: list[Cell] = []
    for char in text:
        size = cell_len(char)
        if size:
            cells += [(char, ink), ("", ink)][:size]
        elif cells and cells[-1][0] and char not in "\ufe0f\u200d":  # those two would change its width
            cells[-1] = (cells[-1][0] + char, ink)
    return tuple(cells)


def segments(row: Sequence[Cell], colour: bool) -> list[Segment]:
    runs = groupby(row, key=itemgetter(1))
    return [Segment("".join(map(_text_of, run)), palette.style(ink, colour)) for ink, run in runs]


def width_of(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def clipped(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def spread(left: Line, right: Line, width: int, ink: Ink = palette.TEXT) -> Line:
    """One line, with `right` against its right edge."""
    return [*left, (" " * (width - width_of(left) - width_of(right)), ink), *right]

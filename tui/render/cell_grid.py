"""A grid of character cells to draw on, and the lines of styled text that go on it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment

from maproom.core.engine.user_text import printable
from maproom.core.maps.geometry import Rect
from maproom.tui.render import basic_colours, palette
from maproom.tui.render.palette import CellStyle

# Spans and cells are plain tuples, because a frame makes thousands of them.
Span = tuple[str, CellStyle]
"""Some text and its style."""
Line = Sequence[Span]
Cell = tuple[str, CellStyle]
"""A character and its style."""

CONTINUATION = ""
"""What the cell to the right of a double-width character holds."""

# The emoji variation selector and the zero-width joiner, which would change the width of the character before them.
_WIDTH_CHANGERS = "\ufe0f\u200d"

_char_of = itemgetter(0)
_style_of = itemgetter(1)


class Size(NamedTuple):
    """A width and a height, in cells."""

    width: int
    height: int


class CellGrid:
    """A rectangle of cells, blank at first. Whatever is written or pasted beyond its edges is dropped."""

    def __init__(self, width: int, height: int, style: CellStyle = palette.TEXT) -> None:
        self.width = width
        self.height = height
        self.rows: list[list[Cell]] = [[(" ", style)] * width for _ in range(height)]

    @classmethod
    def of(cls, lines: Iterable[Line], width: int, height: int) -> "CellGrid":
        """A grid with these lines written on it, from the top left."""
        grid = cls(width, height)
        for y, line in enumerate(lines):
            grid.write(0, y, line)
        return grid

    def write(self, x: int, y: int, line: Line) -> None:
        """Writes a line rightwards from a cell."""
        cells: list[Cell] = []
        for text, style in line:
            cells += _split_into_cells(text, style)
        self._put(x, y, cells)

    def paste(self, x: int, y: int, other: "CellGrid") -> None:
        """Copies another grid on to this one, with its top left at a cell."""
        for offset, row in enumerate(other.rows):
            self._put(x, y + offset, row)

    def cropped(self, box: Rect) -> "CellGrid":
        """A copy of a part of the grid."""
        grid = CellGrid(box.width, box.height)
        for y, row in enumerate(self.rows[box.y : box.y + box.height]):
            grid._put(-box.x, y, row)
        return grid

    def copy(self) -> "CellGrid":
        return self.cropped(Rect(0, 0, self.width, self.height))

    def background_at(self, x: int, y: int) -> int:
        """The background colour of a cell."""
        _, style = self.rows[y][x]
        return style.background

    def _put(self, x: int, y: int, cells: list[Cell]) -> None:
        """Replaces a run of cells. Where that cuts a double-width character in two, the half that is left goes too."""
        start = max(x, 0)
        stop = min(x + len(cells), self.width)
        if not 0 <= y < self.height or start >= stop:
            return
        row = self.rows[y]
        if row[start][0] == CONTINUATION:  # an old character loses its right half
            _erase(row, start - 1)
        row[start:stop] = cells[start - x : stop - x]
        if row[start][0] == CONTINUATION:  # a new character's left half is off the grid
            _erase(row, start)
        if stop < self.width and row[stop][0] == CONTINUATION:  # an old character has lost its left half
            _erase(row, stop)
        if stop - x < len(cells) and cells[stop - x][0] == CONTINUATION:  # a new one's right half is off the grid
            _erase(row, stop - 1)


def _erase(row: list[Cell], x: int) -> None:
    _, style = row[x]
    row[x] = (" ", style)


@lru_cache(maxsize=1024)  # a frame has about 400 spans, nearly all the same as the last frame's
def _split_into_cells(text: str, style: CellStyle) -> tuple[Cell, ...]:
    text = printable(text)
    if text.isascii():
        return tuple((char, style) for char in text)
    cells: list[Cell] = []
    for char in text:
        width = cell_len(char)
        if width == 1:
            cells.append((char, style))
        elif width == 2:
            cells += [(char, style), (CONTINUATION, style)]
        elif cells and char not in _WIDTH_CHANGERS:
            # A combining mark shares the cell of the character before it.
            previous, _ = cells[-1]
            if previous != CONTINUATION:
                cells[-1] = (previous + char, style)
    return tuple(cells)


def segments(row: Sequence[Cell], colour: bool, *, tinted: bool = False) -> list[Segment]:
    """A row of cells as Rich's segments, one for each run of a style. `tinted` keeps to the basic colours."""
    runs = groupby(row, key=_style_of)
    if tinted:
        return [Segment("".join(map(_char_of, run)), basic_colours.rich_style(style)) for style, run in runs]
    return [Segment("".join(map(_char_of, run)), palette.rich_style(style, colour)) for style, run in runs]


def width_of(line: Line) -> int:
    """The number of cells that a line takes."""
    return sum(cell_len(text) for text, _ in line)


def clipped(text: str, width: int) -> str:
    """The text, cut short with "…" if it is wider than this."""
    if cell_len(text) <= width:
        return text
    if width <= 0:
        return ""
    return set_cell_size(text, width - 1) + "…"


def justified(left: Line, right: Line, width: int, style: CellStyle = palette.TEXT) -> Line:
    """A line of this width, with `left` at its left edge, `right` at its right edge, and spaces in `style` between."""
    gap = width - width_of(left) - width_of(right)
    return [*left, (" " * gap, style), *right]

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

NARROW_WIDTH = 64
"""A window with fewer columns, such as a phone's, has no room for a map or for two panels side by side."""

CONTINUATION = ""
"""What the cell to the right of a double-width character holds."""

# The emoji variation selector and the zero-width joiner, which would change the width of the character before them.
_WIDTH_CHANGERS = "\ufe0f\u200d"

_text_of = itemgetter(0)
_style_of = itemgetter(1)
_text_width = lru_cache(maxsize=4096)(cell_len)  # Rich has a cache too, but behind a call that costs more than it


class Size(NamedTuple):
    """A width and a height, in cells."""

    width: int
    height: int


class CellGrid:
    """A rectangle of cells, blank at first. Whatever is written or pasted beyond its edges is dropped."""

    def __init__(self, width: int, height: int, style: CellStyle = palette.TEXT) -> None:
        self.width = width
        self.height = height
        blank_row: list[Cell] = [(" ", style)] * width
        self.rows = [blank_row.copy() for _ in range(height)]

    @classmethod
    def of(cls, lines: Iterable[Line], width: int, height: int) -> "CellGrid":
        """A grid with these lines written on it, from the top left."""
        grid = cls(width, height)
        for y, line in enumerate(lines):
            if line:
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
        grid = CellGrid(self.width, 0)
        grid.height = self.height
        grid.rows = [row.copy() for row in self.rows]
        return grid

    def background_at(self, x: int, y: int) -> int:
        """The background colour of a cell."""
        _, style = self.rows[y][x]
        return style.background

    def _put(self, x: int, y: int, cells: list[Cell]) -> None:
        """Replaces a run of cells. Where that cuts a double-width character in two, the half that is left goes too."""
        if not 0 <= y < self.height:
            return
        stop = x + len(cells)
        if x < 0 or stop > self.width:
            cells = _slice(cells, max(-x, 0), self.width - x)
            x = max(x, 0)
            stop = x + len(cells)
        if not cells:
            return
        row = self.rows[y]
        if row[x][0] == CONTINUATION:  # an old character loses its right half
            _erase(row, x - 1)
        row[x:stop] = cells
        if stop < self.width and row[stop][0] == CONTINUATION:  # an old character has lost its left half
            _erase(row, stop)


def _slice(cells: list[Cell], start: int, stop: int) -> list[Cell]:
    """A part of a run, with a blank for the half of a double-width character at either end."""
    if stop <= start or start >= len(cells):
        return []
    part = cells[start:stop]
    if part[0][0] == CONTINUATION:
        _erase(part, 0)
    if stop < len(cells) and cells[stop][0] == CONTINUATION:
        _erase(part, -1)
    return part


def _erase(row: list[Cell], x: int) -> None:
    _, style = row[x]
    row[x] = (" ", style)


@lru_cache(maxsize=4096)  # a large frame has about a thousand spans, nearly all the same as the last frame's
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
        return [Segment("".join(map(_text_of, run)), basic_colours.rich_style(style)) for style, run in runs]
    return [Segment("".join(map(_text_of, run)), palette.rich_style(style, colour)) for style, run in runs]


def width_of(line: Line) -> int:
    """The number of cells that a line takes."""
    return sum(map(_text_width, map(_text_of, line)))


def clipped(text: str, width: int) -> str:
    """The text, cut short with "…" if it is wider than this."""
    if _text_width(text) <= width:
        return text
    if width <= 0:
        return ""
    return set_cell_size(text, width - 1) + "…"


def justified(left: Line, right: Line, width: int, style: CellStyle = palette.TEXT) -> Line:
    """A line of this width, with `left` at its left edge, `right` at its right edge, and spaces in `style` between."""
    gap = width - width_of(left) - width_of(right)
    return [*left, (" " * gap, style), *right]

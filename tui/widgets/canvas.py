"""A widget that shows a sheet, and sends the terminal only the cells that have changed."""

from collections.abc import Callable, Iterator, Sequence

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from maproom.tui.render.cell_grid import Cell, CellGrid, segments

Painter = Callable[[int, int], CellGrid]

_WORTH_SKIPPING = 8  # cells; jumping a shorter gap costs more bytes than drawing it


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, painter: Painter, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._painter = painter
        self._grid = CellGrid(0, 0)

    def repaint(self) -> None:
        old = self._grid
        if (old.width, old.height) != self.size or not self.size:
            self._grid = CellGrid(0, 0)
            self.refresh()
            return
        self._grid = self._painter(*self.size)
        rows = enumerate(zip(old.rows, self._grid.rows, strict=True))
        if regions := [region for y, (was, now) in rows if was != now for region in _changes(y, was, now)]:
            self.refresh(*regions)

    def render_line(self, y: int) -> Strip:
        if (self._grid.width, self._grid.height) != self.size:
            self._grid = self._painter(*self.size)
        if y >= self._grid.height:
            return Strip.blank(self._grid.width)
        return Strip(segments(self._grid.rows[y], not self.app.no_color), self._grid.width)


def _changes(y: int, was: Sequence[Cell], now: Sequence[Cell]) -> Iterator[Region]:
    changed = [x for x, (old, new) in enumerate(zip(was, now, strict=True)) if old != new]
    start = changed[0]
    for x, following in zip(changed, [*changed[1:], None], strict=True):
        if following is None or following - x > _WORTH_SKIPPING:
            # A double-width character is redrawn whole.
            stop = x + 1 + (x + 1 < len(now) and not now[x + 1][0])
            yield Region(start, y, stop - start, 1)
            start = following or 0

"""Paints the hexes of a scene in their colours, with the scenery and the lines on them."""

from collections.abc import Mapping
from functools import cache

from maproom.core.maps.geometry import Point, Rect
from maproom.tui.maps.hex.background import Cover, HexBackground
from maproom.tui.maps.hex.colours import Ink
from maproom.tui.render.cell_grid import Cell, CellGrid
from maproom.tui.render.palette import CellStyle


class Ground:
    """Each row is painted once, when it is first seen. After that, only highlighted hexes are painted again."""

    def __init__(self, background: HexBackground, styles: dict[str, CellStyle], ink: Mapping[Point, Ink]) -> None:
        self._background = background
        self._styles = styles
        self._ink = ink
        self._has_blocks = background.display_options.has_graphics
        self._plain_row = cache(self._paint_row)

    def paint(self, window: Rect, highlighted: Mapping[str, CellStyle]) -> CellGrid:
        """What is in a window, with other styles for some hexes."""
        right = window.x + window.width
        bottom = window.y + window.height
        grid = CellGrid(window.width, window.height)
        grid.rows = [self._plain_row(y)[window.x : right] for y in range(window.y, bottom)]

        styles = self._styles | dict(highlighted)
        for hex_id in highlighted:
            box = self._background.size.shape(hex_id).box
            columns = range(max(box.x, window.x), min(box.x + box.width, right))
            for y in range(max(box.y, window.y), min(box.y + box.height, bottom)):
                covers = self._background.covers(y)
                for x in columns:
                    grid.rows[y - window.y][x - window.x] = self._cell(covers[x], self._ink.get((x, y)), styles)
        return grid

    def _paint_row(self, y: int) -> list[Cell]:
        covers = self._background.covers(y)
        return [self._cell(cover, self._ink.get((x, y)), self._styles) for x, cover in enumerate(covers)]

    def _cell(self, cover: Cover, ink: Ink | None, styles: Mapping[str, CellStyle]) -> Cell:
        main, block, front, back = cover
        is_edge = self._has_blocks and styles[front] != styles[back]
        if is_edge and (ink is None or ink.foreground is None):
            return block, CellStyle(styles[front].background, styles[back].background)
        if ink:
            return ink.char, ink.style_on(styles[main])
        return " ", styles[main]

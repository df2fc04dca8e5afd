"""Chooses the size to draw an area map at.

A scale is the number of the screen's columns, or rows, for each cell of the map's painted grid. Borders run through
the middle of screen cells, so a picture is one cell narrower and shorter than its scale alone would make it.
"""

from maproom.core.maps.area_map import AreaMap
from maproom.tui.maps.cursor_movement import CELL_ASPECT
from maproom.tui.render.cell_grid import Size

_LEAST_SCALE = Size(2, 1)
_GREATEST_SCALE = Size(9, 5)
_GREATEST_STRETCH = 1.45  # how far out of proportion a map may be pulled to fill its room


def drawing_size(area_map: AreaMap, width: int, height: int, *, whole: bool = False) -> Size:
    """The size to draw a map at in this much room.

    A map shrinks only so far, and is then larger than the room and must scroll. With `whole`, it always fits.
    """
    columns, rows = _grid_size(area_map)
    room_across = min((width + 1) / columns, _GREATEST_SCALE.width)
    room_down = min((height + 1) / rows, _GREATEST_SCALE.height)
    across = min(room_across, CELL_ASPECT * room_down * _GREATEST_STRETCH)
    down = min(room_down, room_across / CELL_ASPECT * _GREATEST_STRETCH)
    if not whole:
        least_across, least_down = area_map.least_cell or _LEAST_SCALE
        across = max(across, least_across)
        down = max(down, least_down)
    return Size(max(round(across * columns) - 1, 1), max(round(down * rows) - 1, 1))


def is_too_small_for_borders(area_map: AreaMap, size: Size) -> bool:
    """Whether a picture of this size has less than a row, or a column, for each of the painted grid's."""
    columns, rows = _grid_size(area_map)
    return size.width + 1 < columns or size.height + 1 < rows


def _grid_size(area_map: AreaMap) -> Size:
    cells = area_map.cells()
    return Size(len(cells[0]), len(cells))

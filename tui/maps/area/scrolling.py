"""Where the top left of a window lies on an area map that is larger than it.

A scroll redraws every cell, so it is rare and goes far.
"""

from maproom.core.maps.geometry import Point, Rect
from maproom.tui.render.cell_grid import Size

_BRACKET_WIDTH = 1  # of the cursor, on either side of a title


def middle(window: Size, whole: Size) -> Point:
    return max(0, whole.width // 2 - window.width // 2), max(0, whole.height // 2 - window.height // 2)


def following(label: Rect, scroll: Point | None, window: Size, whole: Size) -> Point:
    """The window stays until a part of the cursor's label is out of sight. Then it centres the label, both ways."""
    columns = range(max(label.x - _BRACKET_WIDTH, 0), min(label.x + label.width + _BRACKET_WIDTH, whole.width))
    rows = range(label.y, label.y + label.height)
    if scroll:
        left, top = scroll
        if _is_in_sight(columns, left, window.width) and _is_in_sight(rows, top, window.height):
            return scroll
    return _centred_offset(columns, window.width, whole.width), _centred_offset(rows, window.height, whole.height)


def showing(box: Rect, scroll: Point, window: Size, whole: Size) -> Point:
    """The window moves to hold a box, along each axis on which it must and can."""
    left, top = scroll
    return (
        _offset_showing(range(box.x, box.x + box.width), left, window.width, whole.width),
        _offset_showing(range(box.y, box.y + box.height), top, window.height, whole.height),
    )


# Along one axis


def _is_in_sight(cells: range, offset: int, window: int) -> bool:
    return offset <= cells.start and cells.stop <= offset + window


def _centred_offset(cells: range, window: int, whole: int) -> int:
    return max(0, min(cells.start - (window - len(cells)) // 2, whole - window))


def _offset_showing(cells: range, offset: int, window: int, whole: int) -> int:
    if _is_in_sight(cells, offset, window) or len(cells) > window:
        return offset
    return _centred_offset(cells, window, whole)

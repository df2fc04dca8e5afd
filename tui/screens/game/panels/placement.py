"""Divides the room that the map leaves among the panels."""

from typing import NamedTuple

from maproom.core.maps.geometry import Rect
from maproom.tui.render.cell_grid import Size

COLUMN_GAP = 2

_SMALL_TERMINAL_WIDTH = 80
_NARROWEST_SIDEBAR = 24
_WIDEST_SIDEBAR = 50
_COLUMNS_PER_SIDEBAR_COLUMN = 4  # of those that a terminal has beyond a small one's
_NARROWEST_BESIDE_LOG = 31  # for a sidebar that has a second column beyond it
_NARROWEST_SECOND_COLUMN = 40  # enough for the log in full
_SHORTEST_STRIP = 2


class Placement(NamedTuple):
    """The rooms for panels, within the rows between the bars. Where they can, they keep a column off the edges."""

    sidebar: Rect
    """Beside the map."""
    second_column: Rect | None
    """Beyond the sidebar."""
    strip: Rect | None
    """Under the map."""


def room_for_map(body: Size) -> Size:
    """All the rows between the bars, and the columns that a sidebar doesn't need."""
    growth = max(body.width - _SMALL_TERMINAL_WIDTH, 0) // _COLUMNS_PER_SIDEBAR_COLUMN
    sidebar_width = min(_NARROWEST_SIDEBAR + growth, _WIDEST_SIDEBAR)
    return Size(max(body.width - sidebar_width - 1, 1), body.height)


def place_panels(map_size: Size, body: Size) -> Placement:
    left = map_size.width + 1
    width = body.width - left
    if width > _NARROWEST_SIDEBAR:
        width -= 1

    strip = None
    spare_rows = body.height - map_size.height
    if spare_rows >= _SHORTEST_STRIP and map_size.width > _NARROWEST_SIDEBAR:
        strip = Rect(1, map_size.height, map_size.width - COLUMN_GAP, spare_rows)

    shared_width = width - COLUMN_GAP
    sidebar_width = min(shared_width // 2, shared_width - _NARROWEST_SECOND_COLUMN, _WIDEST_SIDEBAR)
    if sidebar_width < _NARROWEST_BESIDE_LOG:
        return Placement(Rect(left, 0, width, body.height), None, strip)
    sidebar = Rect(left, 0, sidebar_width, body.height)
    offset = sidebar.width + COLUMN_GAP
    return Placement(sidebar, Rect(left + offset, 0, width - offset, body.height), strip)

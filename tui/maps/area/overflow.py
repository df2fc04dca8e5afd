"""Lets the title and counters of a small area overflow its borders, where that hides no other label."""

from collections.abc import Callable, Iterator, Mapping
from itertools import product

from maproom.core.maps.geometry import Point, Rect, rect_around
from maproom.tui.maps.area.layout import AreaLayout
from maproom.tui.maps.area.outline import Outline

_MOST_EXTRA_COLUMNS = 8
_MOST_EXTRA_TITLE_COLUMNS = 4
_HEIGHTS = (2, 3, 4)

Arrange = Callable[[str, Rect], AreaLayout]
"""Lays out an area in a box."""


def with_overflow(outline: Outline, layouts: Mapping[str, AreaLayout], arrange: Arrange) -> dict[str, AreaLayout]:
    """The layouts, with a larger box for each cramped one that can have it."""
    layouts = dict(layouts)
    cramped = [area for area, layout in layouts.items() if layout.is_cramped]
    if not cramped:
        return layouts
    used = {area: _cells_used(layout) for area, layout in layouts.items()}
    for area in cramped:
        taken = set[Point]().union(*(cells for other, cells in used.items() if other != area))
        for box in _larger_boxes(outline, area, layouts[area].box):
            if not taken.isdisjoint(box.cells()):
                continue
            layout = arrange(area, box)
            if not layout.is_cramped:
                layouts[area] = layout._replace(spare_row=None)
                used[area] = _cells_used(layouts[area])
                break
    overflowing = set[Point]().union(*(used[area] for area in cramped))
    for area, layout in layouts.items():
        if layout.spare_row and area not in cramped and not overflowing.isdisjoint(layout.spare_row.cells()):
            layouts[area] = layout._replace(spare_row=None)
    return layouts


def with_wider_rows(
    outline: Outline, layouts: Mapping[str, AreaLayout], titles: Mapping[str, int], spare_rows: Mapping[str, int]
) -> dict[str, AreaLayout]:
    """The layouts, with their titles and spare rows nearer these widths. Each takes a column in turn."""
    layouts = dict(layouts)
    room = _FreeRoom(outline, layouts)
    for turn in range(_MOST_EXTRA_TITLE_COLUMNS):
        eastward = 1 if turn % 2 == 0 else -1
        for area, layout in layouts.items():
            title = layout.title
            spare_row = layout.spare_row
            if title.width < titles[area]:
                title = room.widen(title, eastward)
            if spare_row and spare_row.width < spare_rows.get(area, 0):
                spare_row = room.widen(spare_row, eastward)
            if title is not layout.title or spare_row is not layout.spare_row:
                layouts[area] = layout._replace(title=title, spare_row=spare_row)
    return layouts


class _FreeRoom:
    """The cells that no label uses."""

    def __init__(self, outline: Outline, layouts: Mapping[str, AreaLayout]) -> None:
        self._width = outline.width
        self._taken: set[Point] = set()
        for layout in layouts.values():
            for box in _boxes_used(layout):
                self._taken.update(box.cells())
            if layout.spare_row:
                self._taken.update(layout.spare_row.cells())

    def widen(self, row: Rect, eastward: int) -> Rect:
        """Gives a row one more cell, at the end preferred or else at the other, if a gap is still left beyond it."""
        for outward in (eastward, -eastward):
            x = row.x + row.width if outward > 0 else row.x - 1
            if 0 <= x < self._width and self._taken.isdisjoint([(x, row.y), (x + outward, row.y)]):
                self._taken.add((x, row.y))
                return Rect(min(x, row.x), row.y, row.width + 1, 1)
        return row


def _boxes_used(layout: AreaLayout) -> list[Rect]:
    boxes = [layout.title, *(placed.box for placed in layout.counters)]
    if layout.hidden_count:
        boxes.append(layout.hidden_count)
    return boxes


def _cells_used(layout: AreaLayout) -> set[Point]:
    """Those of the title's row and the counters, with one to spare on either side."""
    widened = [box._replace(x=box.x - 1, width=box.width + 2) for box in _boxes_used(layout)]
    return {cell for box in widened for cell in box.cells()}


def _larger_boxes(outline: Outline, area: str, box: Rect) -> list[Rect]:
    """Boxes that hold the middle of this one, starting with those that have the fewest cells outside the area."""
    larger_boxes = [larger for larger in _boxes_round(box) if _is_on_map(larger, outline)]
    cells = rect_around([box, *larger_boxes]).cells()
    own = {cell for cell in cells if area in outline.grounds_at(*cell)}

    def drawbacks(larger: Rect) -> tuple[int, int]:
        size = larger.width * larger.height
        return size - len(own.intersection(larger.cells())), size

    return sorted(larger_boxes, key=drawbacks)


def _is_on_map(box: Rect, outline: Outline) -> bool:
    return 0 <= box.x <= outline.width - box.width and 0 <= box.y <= outline.height - box.height


def _boxes_round(box: Rect) -> Iterator[Rect]:
    _, middle_y = box.centre
    for extra, height in product(range(0, _MOST_EXTRA_COLUMNS + 1, 2), _HEIGHTS):
        for x, y in product({box.x - extra, box.x - extra // 2, box.x}, range(middle_y - height + 1, middle_y + 1)):
            yield Rect(x, y, box.width + extra, height)

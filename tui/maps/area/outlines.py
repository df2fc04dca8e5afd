"""Chooses how to draw a theatre in some room: from its finer picture if every label fits, or else from its grid."""

from collections.abc import Iterator
from functools import cached_property

from maproom.core.maps.area_map import AreaMap
from maproom.tui.maps.area.fine.label_boxes import COUNTERS_BOX, TITLE_BOX, has_room, writable_patches
from maproom.tui.maps.area.fine.outline import FineOutline
from maproom.tui.maps.area.fine.pixels import Pixels
from maproom.tui.maps.area.painted.outline import PaintedOutline
from maproom.tui.maps.area.scale import drawing_size
from maproom.tui.maps.cursor_movement import CELL_ASPECT
from maproom.tui.render.cell_grid import Size

_MOST_OVERFLOWING = 0.1  # the share of the areas that may have room for a title alone
_LEAST_CELLS_FOR_EACH_LABEL_CELL = 4  # with fewer on the whole map, the picture isn't worth loading to measure
_STRETCHES = (1.15, 1.3, 1.45)  # how far out of proportion a picture may be pulled to fill its room; the best first
_ENLARGEMENTS = (1.0, 1.1, 1.2, 1.3, 1.4)  # of a map that scrolls, over the size of its grid's drawing
_GREATEST_SIZE = Size(240, 90)


class Outlines:
    """Makes the outlines of one theatre."""

    def __init__(self, theatre: AreaMap) -> None:
        self._theatre = theatre

    @cached_property
    def pixels(self) -> Pixels | None:
        """The finer picture, if there is one."""
        picture = self._theatre.picture()
        return Pixels(self._theatre, picture) if picture else None

    def best(self, room: Size, *, whole: bool, has_counters: bool) -> PaintedOutline | FineOutline:
        """It is larger than the room only if the map may scroll, or the room is very small; never with `whole`."""
        painted_size = drawing_size(self._theatre, *room, whole=whole)
        usual_box = COUNTERS_BOX if has_counters else TITLE_BOX
        may_scroll = self._theatre.scrolls and not whole
        label_cells = len(self._theatre.areas) * usual_box.width * usual_box.height
        least_cells = _LEAST_CELLS_FOR_EACH_LABEL_CELL * label_cells
        if (may_scroll or room.width * room.height >= least_cells) and self.pixels:
            for size in dict.fromkeys(_fine_sizes(self.pixels.size, room, painted_size if may_scroll else None)):
                if size.width * size.height >= least_cells and _labels_fit(self.pixels, size, usual_box):
                    return FineOutline(self.pixels, size, usual_box)
        return PaintedOutline(self._theatre, *painted_size)


def _fine_sizes(picture: Size, room: Size, scrolled: Size | None) -> Iterator[Size]:
    """The sizes to try, the best first. `scrolled` is that of the grid's drawing, if the map may outgrow the room."""
    shape = CELL_ASPECT * picture.width / picture.height  # columns for each row, in true proportion
    width = min(room.width, _GREATEST_SIZE.width)
    height = min(room.height, _GREATEST_SIZE.height)
    for stretch in _STRETCHES:
        yield Size(min(width, round(height * shape * stretch)), min(height, round(width / shape * stretch)))
    if scrolled:
        rows = (scrolled.width * scrolled.height / shape) ** 0.5
        for enlargement in _ENLARGEMENTS:
            yield Size(round(rows * enlargement * shape), round(rows * enlargement))


def _labels_fit(pixels: Pixels, size: Size, usual_box: Size) -> bool:
    patches = writable_patches(pixels, size)
    areas = pixels.map.areas
    small = [patches[area.id] for area in areas if not has_room(patches[area.id], usual_box)]
    return len(small) <= _MOST_OVERFLOWING * len(areas) and all(has_room(patch, TITLE_BOX) for patch in small)

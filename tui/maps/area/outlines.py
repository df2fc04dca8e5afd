"""Chooses how to draw a theatre in some room: from its finer picture if every label fits, or else from its grid."""

from functools import cached_property
from math import sqrt

from maproom.core.maps.area_map import AreaMap
from maproom.tui.maps.area.dots import DOTS_ACROSS
from maproom.tui.maps.area.fine.label_boxes import COUNTERS_BOX, LEAST_BOX, TITLE_BOX, has_room, writable_patches
from maproom.tui.maps.area.fine.outline import FineOutline
from maproom.tui.maps.area.fine.pixels import Pixels
from maproom.tui.maps.area.painted.outline import PaintedOutline
from maproom.tui.maps.area.scale import drawing_size
from maproom.tui.maps.cursor_movement import CELL_ASPECT
from maproom.tui.render.cell_grid import Size
from maproom.tui.render.display_options import DisplayOptions

_MOST_OVERFLOWING = 0.2  # the share of the areas whose labels may lack room
# The cells that a picture needs for each area, on average. With fewer, its labels would hide its borders.
_CELLS_FOR_ID = 28
_CELLS_FOR_NAME_AND_COUNTERS = 56
_CELLS_FOR_ID_AND_COUNTERS = 88  # such a title has its points too, and such counters their ids
_CELLS_FOR_LINES = 56  # where coasts and the front are lines, as borders are
_CELLS_FOR_SCROLLING_LINES = 72  # a map that must scroll anyway can be given more
_CELLS_FOR_PUNCTUATION = 120  # where it is all that tells a border from a coast, a river or a mark

_STRETCHES = (1.15, 1.3, 1.45)  # how far out of proportion a picture may be pulled to fill its room; the best first
_ENLARGEMENTS = (1.0, 1.1, 1.2, 1.3, 1.4)  # of a map that scrolls, over the size of its grid's drawing
_GREATEST_SCROLLING_STRETCH = 1.25
_LEAST_SHARE_OF_SCROLLED = 0.8
_LEAST_LENGTH = 8
_GREATEST_SIZE = Size(240, 90)


class Outlines:
    """Makes the outlines of one theatre."""

    def __init__(self, theatre: AreaMap, display_options: DisplayOptions) -> None:
        self._theatre = theatre
        self._display_options = display_options

    @cached_property
    def pixels(self) -> Pixels | None:
        """The finer picture, if there is one."""
        picture = self._theatre.picture()
        return Pixels(self._theatre, picture) if picture else None

    def painted(self, room: Size, *, whole: bool) -> PaintedOutline:
        return PaintedOutline(self._theatre, *drawing_size(self._theatre, *room, whole=whole))

    def unlabelled(self, room: Size) -> FineOutline | None:
        """The whole of the finer picture, if there is one, however small the room."""
        if self.pixels is None or min(room) < _LEAST_LENGTH:
            return None
        return FineOutline(self.pixels, _sizes_within(self.pixels.size, room)[-1], None)

    def best(self, room: Size, *, whole: bool, has_counters: bool) -> PaintedOutline | FineOutline:
        """It is larger than the room only if the map may scroll, or the room is very small; never with `whole`."""
        painted_size = drawing_size(self._theatre, *room, whole=whole)
        usual_box = COUNTERS_BOX if has_counters else TITLE_BOX
        may_scroll = self._theatre.scrolls and not whole
        least_cells = len(self._theatre.areas) * self._cells_for_each_area(has_counters)
        if self._display_options.ascii and not self._display_options.colour:
            may_scroll = False  # a part of a picture can't be made out from punctuation alone
            least_cells = len(self._theatre.areas) * _CELLS_FOR_PUNCTUATION
        if may_scroll:  # it is no use measuring a picture that is much smaller than the grid's drawing
            least_cells = max(least_cells, int(_LEAST_SHARE_OF_SCROLLED * painted_size.width * painted_size.height))
        if (may_scroll or room.width * room.height >= least_cells) and self.pixels:
            sizes = _sizes_within(self.pixels.size, room)
            if may_scroll:
                sizes += self._scrolling_sizes(self.pixels.size, painted_size)
            for size in dict.fromkeys(sizes):
                if size.width * size.height >= least_cells and _labels_fit(self.pixels, size, usual_box):
                    return FineOutline(self.pixels, size, usual_box)
        return self.painted(room, whole=whole)

    def _cells_for_each_area(self, has_counters: bool) -> int:
        if not has_counters:
            return _CELLS_FOR_ID if self._display_options.has_graphics else _CELLS_FOR_LINES
        return _CELLS_FOR_NAME_AND_COUNTERS if self._theatre.named else _CELLS_FOR_ID_AND_COUNTERS

    def _scrolling_sizes(self, picture: Size, painted: Size) -> list[Size]:
        """From about that of the grid's drawing upwards, and stretched towards its shape: fewer rows scroll less."""
        true_shape = _shape(picture)
        shape = min(max(painted.width / painted.height, true_shape), true_shape * _GREATEST_SCROLLING_STRETCH)
        rows = sqrt(painted.width * painted.height / shape)
        sizes = [Size(round(rows * enlargement * shape), round(rows * enlargement)) for enlargement in _ENLARGEMENTS]
        if self._display_options.has_graphics:
            return sizes
        least_cells = _CELLS_FOR_SCROLLING_LINES * len(self._theatre.areas)
        return [size for size in sizes if size.width * size.height >= least_cells]


def _shape(picture: Size) -> float:
    """The columns for each row, in true proportion."""
    return CELL_ASPECT * picture.width / picture.height


def _sizes_within(picture: Size, room: Size) -> list[Size]:
    """Sizes that show the whole picture, the truest first."""
    shape = _shape(picture)
    width = min(room.width, _GREATEST_SIZE.width)
    height = min(room.height, _GREATEST_SIZE.height)
    sizes = []
    for stretch in _STRETCHES:
        columns = min(width, round(height * shape * stretch))
        rows = min(height, round(width / shape * stretch))
        sizes.append(Size(max(columns, DOTS_ACROSS), max(rows, 1)))
    return sizes


def _labels_fit(pixels: Pixels, size: Size, usual_box: Size) -> bool:
    patches = writable_patches(pixels, size)
    areas = pixels.map.areas
    small = [patches[area.id] for area in areas if not has_room(patches[area.id], usual_box)]
    return len(small) <= _MOST_OVERFLOWING * len(areas) and all(has_room(patch, LEAST_BOX) for patch in small)

"""Makes natural-looking outlines from a painted grid, by rounding its corners and warping it a little."""

from itertools import chain
from math import ceil, sin
from typing import NamedTuple

from maproom.core.maps.area_map import SEA, AreaMap
from maproom.core.maps.geometry import largest_rect
from maproom.core.maps.painted_grid import cells_by_point
from maproom.saves.printouts.outlines import MAP_WIDTH, Box, Mesh, Outlines, cell_size_of

_LONGEST_SEGMENT = 13
_SMOOTHING_PASSES = 3
_COAST_SMOOTHING_PASSES = 30
_WIDE_ENOUGH_FOR_LABEL = 220


class _Wave(NamedTuple):
    """A sine wave across the map. Its scales are the distances over which it advances by one radian."""

    amplitude: float
    x_scale: float
    y_scale: float
    phase: float = 0


# The warp is a long, a middling and a short wave along each axis. The numbers are only chosen to look irregular.
_X_WAVES = (_Wave(7, 190, 47), _Wave(2.5, 53, 15, phase=1), _Wave(1, 11, 6))
_Y_WAVES = (_Wave(7, 59, -170, phase=2), _Wave(2.5, 17, -43), _Wave(1, 7, -13))
_WARP_MARGIN = 40
"""The warp fades out over this distance from the frame."""


def grid_outlines(area_map: AreaMap) -> Outlines:
    cells = area_map.cells()
    cell_size = cell_size_of(cells)
    height = cell_size.imag * len(cells)
    mesh = Mesh(cells, segments_per_cell=ceil(cell_size.real / _LONGEST_SEGMENT))
    points = mesh.unmoved(cell_size)
    if area_map.smooth_coast:
        coasts = (segments for regions, segments in mesh.segments.items() if SEA in regions)
        mesh.smooth(points, (start for start, _ in chain.from_iterable(coasts)), _COAST_SMOOTHING_PASSES)
    mesh.smooth(points, mesh.movable, _SMOOTHING_PASSES)
    warped = {vertex: _warp(point, height) for vertex, point in points.items()}

    label_boxes = {}
    regions = cells_by_point(cells)
    for area in area_map.areas:
        inside = (cell for cell, region in regions.items() if region == area.id)
        box = Box.of(largest_rect(inside, ceil(_WIDE_ENOUGH_FOR_LABEL / cell_size.real)), cell_size)
        label_boxes[area.id] = box._replace(centre=_warp(box.centre, height))
    return Outlines(mesh, warped, set(warped), cell_size, height, label_boxes)


def _warp(point: complex, map_height: float) -> complex:
    """Moves a point a little, so that no border is straight. The frame stays straight."""
    x = point.real
    y = point.imag
    x_strength = min(1, x / _WARP_MARGIN, (MAP_WIDTH - x) / _WARP_MARGIN)
    y_strength = min(1, y / _WARP_MARGIN, (map_height - y) / _WARP_MARGIN)
    return point + complex(_sum_waves(_X_WAVES, x, y) * x_strength, _sum_waves(_Y_WAVES, x, y) * y_strength)


def _sum_waves(waves: tuple[_Wave, ...], x: float, y: float) -> float:
    total = 0.0
    for amplitude, x_scale, y_scale, phase in waves:
        total += amplitude * sin(x / x_scale + y / y_scale + phase)
    return total

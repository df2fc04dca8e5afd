"""Makes outlines from a finer picture: smooth, and with few enough points to keep a page small."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil

from maproom.core.maps.geometry import Point, Rect, maximal_rects
from maproom.core.maps.painted_grid import Grid, cells_by_point
from maproom.core.maps.picture import Picture
from maproom.saves.printouts.outlines import Box, Mesh, Outlines, cell_size_of

_SMOOTHING_PASSES = 4
_LONGEST_SEGMENT = 13
_TOLERANCE = 0.7  # how far a drawn border may stray from the smoothed one
_LABEL_SEARCH_STEP = 10
_LABEL_SHAPE = 1.9  # a usual label's width, over its height


def picture_outlines(picture: Picture, areas: Sequence[str]) -> Outlines:
    cells = picture.cells()
    cell_size = cell_size_of(cells)
    mesh = Mesh(cells, segments_per_cell=ceil(cell_size.real / _LONGEST_SEGMENT))
    points = mesh.unmoved(cell_size)
    mesh.smooth(points, mesh.movable, _SMOOTHING_PASSES)

    drawn: set[Point] = set()
    for region, neighbour in mesh.segments:
        if region < neighbour:  # each border once, so that both of its sides are drawn alike
            for line in mesh.lines({region}, {neighbour}):
                drawn.update(_needed_vertices(line, points))
    label_boxes = _label_boxes(cells, cell_size, areas)
    return Outlines(mesh, points, drawn, cell_size, cell_size.imag * len(cells), label_boxes)


def _needed_vertices(line: Sequence[Point], points: Mapping[Point, complex]) -> Iterator[Point]:
    """The Douglas-Peucker method: keeps the vertex furthest from a stretch's chord, until none is far."""
    ends = (0, len(line) // 2, len(line) - 1)  # a closed line has no chord until it is halved
    yield from (line[end] for end in ends)
    stretches = list(pairwise(ends))
    while stretches:
        first, last = stretches.pop()
        chord = (points[line[first]], points[line[last]])
        distances = {index: _distance_from(chord, points[line[index]]) for index in range(first + 1, last)}
        furthest = max(distances, key=distances.__getitem__, default=None)
        if furthest is not None and distances[furthest] > _TOLERANCE:
            yield line[furthest]
            stretches += [(first, furthest), (furthest, last)]


def _distance_from(chord: tuple[complex, complex], point: complex) -> float:
    start, end = chord
    if start == end:
        return abs(point - start)
    return abs(((point - start) / (end - start)).imag) * abs(end - start)


def _label_boxes(cells: Grid, cell_size: complex, areas: Sequence[str]) -> dict[str, Box]:
    """Searches a sample of the pixels, for speed. An area that is too small to be in it is searched whole."""
    step = ceil(_LABEL_SEARCH_STEP / cell_size.real)
    sample = tuple(row[step // 2 :: step] for row in cells[step // 2 :: step])
    boxes = _roomiest_boxes(sample, cell_size * step, areas)
    missed = [area for area in areas if area not in boxes]
    if missed:
        boxes |= _roomiest_boxes(cells, cell_size, missed)
    return boxes


def _roomiest_boxes(cells: Grid, cell_size: complex, areas: Sequence[str]) -> dict[str, Box]:
    def roominess(rect: Rect) -> tuple[float, int]:
        return min(rect.width / _LABEL_SHAPE, rect.height), rect.width * rect.height

    inside: dict[str, list[Point]] = defaultdict(list)
    for cell, region in cells_by_point(cells).items():
        inside[region].append(cell)
    rects = {area: max(maximal_rects(inside[area]), key=roominess) for area in areas if area in inside}
    return {area: Box.of(rect, cell_size) for area, rect in rects.items()}

"""The grid that a scenario's author paints a map with: rows of words, one for each cell."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from maproom.core.engine.english import counted, series
from maproom.core.engine.validation import Fault, suggestion
from maproom.core.maps import paths
from maproom.core.maps.geometry import Point

SEA = "~"
NEUTRAL = "."

Grid = tuple[tuple[str, ...], ...]

_MOST_PIECES_LISTED = 3


def cells_of(text: str) -> Grid:
    """Blank lines are left out."""
    return tuple(tuple(line.split()) for line in text.splitlines() if line.strip())


def cells_by_point(grid: Grid) -> dict[Point, str]:
    """In reading order."""
    cells = {}
    for y, row in enumerate(grid):
        for x, cell in enumerate(row):
            cells[x, y] = cell
    return cells


def faults(grid: Grid, areas: Sequence[str]) -> Iterator[Fault]:
    """Rows of the wrong length, cells that name no area, and areas that have no cell."""
    widths = Counter(map(len, grid))
    usual_width = widths.most_common(1)[0][0] if grid else 0
    seen = {SEA, NEUTRAL}
    for y, row in enumerate(grid):
        if len(row) != usual_width:
            verb = "add" if len(row) < usual_width else "remove"
            advice = f"{verb} {counted(abs(usual_width - len(row)), 'cell')}"
            yield Fault(("grid", y), f"grid row {y + 1} has {len(row)} cells, but others have {usual_width}", advice)
        for column, cell in enumerate(row, 1):
            if cell not in seen and cell not in areas:
                problem = f"column {column} paints {cell}, which is not an area"
                yield Fault(("grid", y), problem, f"add it to the areas, or {suggestion(cell, areas)}")
            seen.add(cell)
    for number, area in enumerate(areas):
        if area not in seen:
            yield Fault(("areas", number), f"area {area} is not painted on the grid", "paint it, or remove it")


def split_area_warnings(grid: Grid, areas: Collection[str]) -> Iterator[Fault]:
    for area, starts in _pieces(grid).items():
        if area in areas and len(starts) > 1:
            listed = series(f"row {y + 1} column {x + 1}" for x, y in starts[:_MOST_PIECES_LISTED])
            _, stray_row = starts[1]
            problem = f"area {area} is in {len(starts)} pieces, at {listed}"
            yield Fault(("grid", stray_row), problem, "join them, or repaint the stray cells")


def _pieces(grid: Grid) -> dict[str, list[Point]]:
    """For each kind of cell, the first point of each unbroken piece of it, the largest piece first."""
    cells = cells_by_point(grid)
    points_of: dict[str, list[Point]] = defaultdict(list)
    for point, cell in cells.items():
        points_of[cell].append(point)
    pieces = []
    for cell, points in points_of.items():
        alike = frozenset(points)
        seen: set[Point] = set()
        for start in points:
            if start not in seen:
                piece = paths.reach(frozenset([start]), alike, _side_by_side)
                seen |= piece
                pieces.append((-len(piece), cell, start))
    starts = defaultdict(list)
    for _, cell, start in sorted(pieces):
        starts[cell].append(start)
    return starts


def _side_by_side(points: frozenset[Point]) -> frozenset[Point]:
    found: set[Point] = set()
    for x, y in points:
        found.update([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])
    return frozenset(found)

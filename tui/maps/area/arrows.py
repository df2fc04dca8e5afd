"""Draws arrows on the borders that they cross."""

from collections import Counter

from maproom.core.maps.geometry import Point
from maproom.tui.maps.area.outline import Outline
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.palette import Ink

_SHAFTS = {"►": "━► ", "◄": " ◄━", "▲": " ▲ ", "▼": " ▼ "}


def draw_arrow(grid: CellGrid, outline: Outline, arrow: tuple[str, str], ink: Ink, taken: set[Point]) -> None:
    """As near the middle of the border as the cells `taken` by other arrows allow."""
    crossings = outline.between.get(arrow)
    if not crossings:
        return
    # A cell that is listed twice has the border running straight through it.
    listed = Counter(crossings)
    (middle_x, middle_y), _ = crossings[len(crossings) // 2]

    def drawbacks(spot: tuple[Point, str]) -> tuple[bool, int, int]:
        (x, y), _ = spot
        return (x, y) in taken, -listed[spot], abs(x - middle_x) + abs(y - middle_y)

    (x, y), head = min(listed, key=drawbacks)
    for cell, char in zip(range(x - 1, x + 2), _SHAFTS[head], strict=True):
        along_border = listed[(cell, y), head] == 2
        over_blank = 0 <= cell < grid.width and head in "►◄" and _is_bare(grid, outline, cell, y)
        if cell == x or ((along_border or over_blank) and (cell, y) not in taken):
            grid.write(cell, y, [(char, ink)])
            taken.add((cell, y))


def _is_bare(grid: CellGrid, outline: Outline, x: int, y: int) -> bool:
    char, ink = grid.rows[y][x]
    return char == " " and not ink.mono and len(set(outline.corners[y][x])) == 1

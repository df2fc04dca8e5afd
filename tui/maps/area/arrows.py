"""Draws arrows on the borders that they cross."""

from collections import Counter

from maproom.core.maps.geometry import Point
from maproom.tui.maps.area.outline import BorderCell, Outline
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.palette import CellStyle

# For each arrowhead: the cell to its left, its own cell on the border, and the cell to its right.
_ARROWS = {"►": "━► ", "◄": " ◄━", "▲": " ▲ ", "▼": " ▼ "}
_STRAIGHT = 2  # the times that a border lists a cell which it runs straight through


def draw_arrow(grid: CellGrid, outline: Outline, areas: tuple[str, str], style: CellStyle, taken: set[Point]) -> None:
    """Draws an arrow from one area to another, if they touch.

    It goes as near the middle of their border as the cells `taken` by other arrows allow, and adds its own to them.
    """
    border = outline.borders.get(areas)
    if not border:
        return
    times_listed = Counter(border)
    middle = border[len(border) // 2]

    def drawbacks(cell: BorderCell) -> tuple[bool, int, int]:
        distance = abs(cell.x - middle.x) + abs(cell.y - middle.y)
        return (cell.x, cell.y) in taken, -times_listed[cell], distance

    centre, y, arrowhead = min(times_listed, key=drawbacks)

    def has_room_at(x: int) -> bool:
        if (x, y) in taken:
            return False
        if times_listed[BorderCell(x, y, arrowhead)] == _STRAIGHT:
            return True
        return arrowhead in "►◄" and _is_blank(grid, outline, x, y)

    for x, char in enumerate(_ARROWS[arrowhead], start=centre - 1):
        if x == centre or has_room_at(x):
            grid.write(x, y, [(char, style)])
            taken.add((x, y))


def _is_blank(grid: CellGrid, outline: Outline, x: int, y: int) -> bool:
    """Whether a cell is inside an area with nothing on it, not even the padding of a counter."""
    if not 0 <= x < grid.width:
        return False
    char, style = grid.rows[y][x]
    return char == " " and not style.monochrome and len(set(outline.corners[y][x])) == 1

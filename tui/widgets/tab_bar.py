"""The bar at the top of a screen: its title, and a tab for each of its pages."""

from collections.abc import Sequence

from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, justified, width_of


def tab_bar(title: str, names: Sequence[str], open_tab: str, width: int, right: Line = ()) -> CellGrid:
    """`right` is set against the right edge. Tabs before the open one are dropped until it fits."""
    bar = palette.TEXT.on(palette.BAR)
    tabs = [(f"[{name}]", palette.CURSOR) if name == open_tab else (f" {name} ", bar) for name in names]
    left = [(f" {title}  " if title else " ", palette.TITLE.on(palette.BAR)), *tabs]
    while len(left) > 2 and width_of(left) > width and left[1][0] != f"[{open_tab}]":
        del left[1]
    return CellGrid.of([justified(left, right, width, bar)], width, 1)

"""A bar for each game, as tall as the chances that the player gave up in it."""

import math
from collections.abc import Sequence

from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line

_TITLE = "Chances given up in each game"
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS_WIDTH = 6
_SCALE_STEP = 0.1
_WIDEST_BAR = 2


def error_chart(errors: Sequence[float], width: int, height: int, *, is_ascii: bool) -> list[Line]:
    """As many of the latest games as fit, the oldest on the left, under a title and over an axis."""
    room = max(width - _AXIS_WIDTH, 1)
    shown = errors[-room:]
    columns_each = min(room // len(shown), _WIDEST_BAR + 1)
    bar_width = max(columns_each - 1, 1)
    top = max(math.ceil(max(shown) / _SCALE_STEP), 1) * _SCALE_STEP
    rows = max(height - 2, 1)

    lines: list[Line] = [[(_TITLE, palette.QUIET)]]
    for row in reversed(range(rows)):
        label = f"{top:.0%}" if row == rows - 1 else ""
        bars = ""
        for error in shown:
            cell = _cell(error / top * rows - row, is_lowest=row == 0, is_ascii=is_ascii)
            bars += (cell * bar_width).ljust(columns_each)
        lines.append([(f"{label:>4} │", palette.QUIET), (bars, palette.TITLE)])
    lines.append([("  0% └" + " oldest to latest ".center(room, "─"), palette.QUIET)])
    return lines


def _cell(filled: float, *, is_lowest: bool, is_ascii: bool) -> str:
    """The character for a cell that a bar fills by that share. Even a faultless game shows at the foot."""
    whole = len(_EIGHTHS) - 1
    eighths = min(max(round(filled * whole), 1 if is_lowest else 0), whole)
    if is_ascii and eighths:
        return "#" if eighths > whole / 2 else "_"
    return _EIGHTHS[eighths]

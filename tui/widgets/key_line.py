"""The line of keys at the foot of every screen."""

from collections.abc import Sequence
from functools import lru_cache

from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, Span, width_of
from maproom.tui.widgets.canvas import Canvas

Keys = Sequence[tuple[str, str]]
"""Each key, and what it does."""

_ALWAYS_SHOWN = 2  # the last keys are help and the way out


def key_line(keys: Keys, width: int) -> Line:
    """Keys that don't fit are dropped from the middle."""
    return _key_line(tuple(keys), width)


@lru_cache(maxsize=16)  # every frame asks for it
def _key_line(all_keys: Keys, width: int) -> Line:
    keys = list(all_keys)
    while True:
        line: list[Span] = []
        for key, does in keys:
            line += [(f" {key}", palette.KEY), (f" {does} ", palette.QUIET)]
        if width_of(line) <= width + 1 or len(keys) <= _ALWAYS_SHOWN:
            return tuple(line)
        del keys[-_ALWAYS_SHOWN - 1]


class KeyLine(Canvas):
    def __init__(self, keys: Keys) -> None:
        super().__init__(lambda width, height: CellGrid.of([key_line(keys, width)], width, height))

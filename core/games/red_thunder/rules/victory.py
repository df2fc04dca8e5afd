"""Victory points, and who wins by them."""

from maproom.core.engine.game import Result, Side
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import control
from maproom.core.games.red_thunder.scenario import SIDES
from maproom.core.games.red_thunder.state import State

STALEMATE = "stalemate"


def score(index: Index, state: State) -> dict[Side, int]:
    """The VP of the areas that each side holds."""
    points: dict[Side, int] = dict.fromkeys(SIDES, 0)
    for area in index.areas.values():
        points[control.controller(state, area.id)] += area.vp
    return points


def standing(index: Index, state: State) -> Result:
    """The result if the campaign were to end now."""
    points = score(index, state)
    for band in index.scenario.bands:
        if points[band.side] >= band.vp:
            return Result(band.side, band.level, points)
    return Result(None, STALEMATE, points)

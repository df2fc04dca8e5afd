"""Chooses the viewport for a kind of map."""

from maproom.core.areamap import AreaMap
from maproom.core.hexmap import HexMap
from maproom.core.scenario import Scenario
from maproom.tui.board.areaview import AreaView
from maproom.tui.board.viewport import Viewport
from maproom.tui.palette import Look


def viewport_for(chart: AreaMap | HexMap, scenario: Scenario, look: Look) -> Viewport:
    if isinstance(chart, AreaMap):
        return AreaView(chart, scenario, look)
    from maproom.tui.board.hexes.view import HexView  # the home screen opens sooner without it

    return HexView(chart, scenario, look)

"""Chooses the viewport for a kind of map."""

from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.hex_map import HexMap
from maproom.tui.maps.area.view import AreaView
from maproom.tui.maps.viewport import Viewport
from maproom.tui.render.look import Look


def viewport_for(chart: AreaMap | HexMap, scenario: Scenario, look: Look) -> Viewport:
    if isinstance(chart, AreaMap):
        return AreaView(chart, scenario, look)
    from maproom.tui.maps.hex.view import HexView  # the home screen opens sooner without it

    return HexView(chart, scenario, look)

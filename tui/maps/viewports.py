"""Chooses the viewport for a map. Nothing else in the interface asks what kind a map is."""

from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.hex_map import HexMap
from maproom.tui.maps.viewport import Viewport
from maproom.tui.render.display_options import DisplayOptions


def viewport_for(game_map: AreaMap | HexMap, scenario: Scenario, display_options: DisplayOptions) -> Viewport:
    """A new viewport on a map, with the colours and emblems of a scenario's sides."""
    # Each is imported here to keep start-up quick: a game draws only one kind.
    if isinstance(game_map, AreaMap):
        from maproom.tui.maps.area.viewport import AreaViewport

        return AreaViewport(game_map, scenario, display_options)
    from maproom.tui.maps.hex.viewport import HexViewport

    return HexViewport(game_map, scenario, display_options)

"""The colours of an area map's areas in a scene."""

from maproom.core.display.scene import Scene, Space
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import AreaMap
from maproom.tui.render import palette
from maproom.tui.render.palette import SideColours


def land_colours(area_map: AreaMap, scenario: Scenario, scene: Scene) -> dict[str, SideColours]:
    """The colours of each land area, in map order."""
    spaces = {space.id: space for space in scene.spaces}
    waters = area_map.waters()
    return {area.id: _colours_of(spaces[area.id], scenario) for area in area_map.areas if area.id not in waters}


def _colours_of(space: Space, scenario: Scenario) -> SideColours:
    if space.colour:
        return palette.SIDE_COLOURS[space.colour]
    if space.owner:
        return palette.SIDE_COLOURS[scenario.side(space.owner).colour]
    return palette.UNOWNED


def highlighted(background: int, highlight: int) -> int:
    """What an area's background becomes under a highlight, such as `palette.LIT_GROUND`."""
    if background == palette.SEA.background:
        return palette.SEA_HIGHLIGHTS.get(highlight, highlight)
    if highlight == palette.LIT_GROUND:
        return palette.LIT_GROUNDS[background]
    return highlight


def label_colour(background: int) -> int:
    """The colour of an area's id or name on this background."""
    return palette.SEA_TITLE if background == palette.SEA.background else palette.LABEL

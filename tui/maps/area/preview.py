"""What a scenario's author is shown of an area map, to check it by."""

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import printable
from maproom.core.engine.validation import Fault
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.geometry import Rect
from maproom.tui.maps.area.fine.outline import FineOutline
from maproom.tui.maps.area.outlines import Outlines
from maproom.tui.maps.area.painted.outline import PaintedOutline
from maproom.tui.maps.area.picture import AreaPicture
from maproom.tui.maps.area.scale import drawing_size
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render.cell_grid import CellGrid, Size
from maproom.tui.render.display_options import DisplayOptions

_PREVIEW_HEIGHT = 32
_LEAST_ROOM = Size(55, 21)  # what an 80 by 24 screen gives the map


def draw_theatre(
    theatre: AreaMap, scenario: Scenario, scene: Scene, display_options: DisplayOptions, width: int
) -> list[CellGrid]:
    """The whole of one theatre's grid; and then the author's own finer picture, if there is one and its labels fit."""
    outlines = Outlines(theatre, display_options)
    shown: list[PaintedOutline | FineOutline] = [outlines.painted(Size(width, _PREVIEW_HEIGHT), whole=False)]
    if theatre.pictures:
        best = outlines.best(Size(width, width), whole=False, has_counters=bool(scene.counters))
        if isinstance(best, FineOutline):
            shown.append(best)
    return [AreaPicture(outline, scenario, scene, display_options).draw(Highlights()) for outline in shown]


def border_list(area_map: AreaMap) -> list[str]:
    """A line for each area, with its id, its name and its neighbours."""
    borders = area_map.borders()
    id_width = max(len(area.id) for area in area_map.areas)
    lines = []
    for area in area_map.areas:
        neighbours = " ".join(borders[area.id]) or "none"
        lines.append(printable(f"  {area.id:{id_width}}  {area.name}: {neighbours}"))
    return lines


def cramped_areas(area_map: AreaMap) -> list[Fault]:
    """A warning for each area that has no room for its id and its owner's emblem on the smallest screen."""
    boxes: dict[str, Rect] = {}
    for theatre in area_map.parts().values():
        boxes |= PaintedOutline(theatre, *drawing_size(theatre, *_LEAST_ROOM)).label_boxes
    warnings = []
    for index, area in enumerate(area_map.areas):
        if boxes[area.id].width < len(area.id) + 1:
            problem = f"area {area.id} is too small for its label on an 80x24 screen"
            warnings.append(Fault(("areas", index), problem, "paint it wider and taller, or shorten its id"))
    return warnings

"""A proof of a map for its author: the picture as text, its borders, and what won't fit."""

import os
import shutil
import sys
from collections.abc import Iterator

from rich.console import Console
from rich.segment import Segments

from maproom.core.display.scene import Card, Progress, Scene, Space
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import printable
from maproom.core.engine.validation import Fault
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.hex_map import GRID_LIMIT, HexMap
from maproom.core.registry import game_for, presenter_for
from maproom.tui.maps.area.outline import Outline, fitted
from maproom.tui.maps.area.picture import Picture
from maproom.tui.maps.hex.lattice import SIZES
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import palette
from maproom.tui.render.asciify import asciify
from maproom.tui.render.cell_grid import CellGrid, segments
from maproom.tui.render.look import Look

_LEAST_ROOM = (55, 21)  # what an 80 by 24 screen gives the map
_TALLEST = 32
_NO_SIDES = Scenario(id="draft", game="draft", name="Draft", sides=())


def draw(chart: AreaMap | HexMap, scenario: Scenario | None, *, ascii_only: bool) -> None:
    """With a scenario, as its games start; without, the bare ground."""
    styled = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    look = Look(colour=styled and not os.environ.get("NO_COLOR"), ascii=ascii_only)
    chart, scene = _opening(scenario) if scenario else (chart, _bare(chart))
    if isinstance(chart, AreaMap):
        grids = [_theatre(part, scenario or _NO_SIDES, scene, look) for part in chart.parts().values()]
    else:
        viewport = viewport_for(chart, scenario or _NO_SIDES, look)
        viewport.zoom(0)  # holds it at the least size, however much room it is given
        grids = [_numbered(viewport.draw(scene, Highlights(), *SIZES[0].extent(GRID_LIMIT, GRID_LIMIT)))]
    console = Console(color_system="256", force_terminal=True)
    for row in (row for grid in grids for row in grid.rows):
        cells = [(asciify(text) if ascii_only else text, ink) for text, ink in row]
        if look.colour:
            console.print(Segments(segments(cells, colour=True)), crop=False, end="")
            print()
        else:
            print("".join(text for text, _ in cells).rstrip())


def borders(area_map: AreaMap | HexMap) -> list[str]:
    if isinstance(area_map, HexMap):
        return []
    neighbours, width = area_map.borders(), max(len(area.id) for area in area_map.areas)
    return [
        printable(f"  {area.id:{width}}  {area.name}: {' '.join(neighbours[area.id]) or 'none'}")
        for area in area_map.areas
    ]


def cramped(area_map: AreaMap | HexMap) -> Iterator[Fault]:
    if isinstance(area_map, HexMap):
        return
    outlines = (Outline(part, *fitted(part, *_LEAST_ROOM)) for part in area_map.parts().values())
    rooms = {area: room for outline in outlines for area, room in outline.rooms.items()}
    for index, area in enumerate(area_map.areas):
        if rooms[area.id].width <= len(area.id):  # its side's emblem needs a cell too
            problem = f"area {area.id} is too small for its label on an 80x24 screen"
            yield Fault(("areas", index), problem, "paint it wider and taller, or shorten its id")


def _theatre(part: AreaMap, scenario: Scenario, scene: Scene, look: Look) -> CellGrid:
    outline = Outline(part, *fitted(part, shutil.get_terminal_size().columns, _TALLEST))
    return Picture(outline, scenario, scene, look).draw(Highlights())


def _numbered(board: CellGrid) -> CellGrid:
    """A hex map, with the numbers of its columns and rows."""
    across, down = SIZES[0]
    grid = CellGrid(board.width + 2, board.height + 1)
    grid.paste(2, 1, board)
    for column in range(board.width // across):
        grid.write(3 + column * across, 0, [(f"{column:02}", palette.QUIET)])
    for row in range(board.height // down):
        grid.write(0, 2 + row * down, [(f"{row:02}", palette.QUIET)])
    return grid


def _opening(scenario: Scenario) -> tuple[AreaMap | HexMap, Scene]:
    """A scene fits its presenter's map, which need not be the scenario's."""
    game = game_for(scenario)
    presenter = presenter_for(game)
    return presenter.map, presenter.scene(game.view(game.opening(), None))


def _bare(chart: AreaMap | HexMap) -> Scene:
    spaces = tuple(Space(area.id, None) for area in chart.areas)
    return Scene(
        progress=Progress(turns=(), turn=0, score={}),
        phase="",
        spaces=spaces,
        arrows=(),
        spotlight=None,
        hand=Card("", ()),
        panels=(),
    )

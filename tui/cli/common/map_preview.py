"""What `maproom scenario check` shows of a map: its picture, its borders, and the areas that are too small."""

import shutil
import sys
from collections.abc import Iterator

from rich.console import Console
from rich.segment import Segments

from maproom.core.display.scene import Card, Progress, Scene, Space
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.validation import Fault
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.hex_map import HexMap
from maproom.core.registry import game_for, presenter_for
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import terminal_kind
from maproom.tui.render.asciify import asciify
from maproom.tui.render.cell_grid import CellGrid, segments
from maproom.tui.render.display_options import DisplayOptions

_NO_SIDES = Scenario(id="draft", game="draft", name="Draft", sides=())


def draw(game_map: AreaMap | HexMap, scenario: Scenario | None, *, ascii_only: bool) -> None:
    """Prints the whole map: with a scenario, as its games start; without one, empty."""
    colours = terminal_kind.colours() if sys.stdout.isatty() else "none"
    display_options = DisplayOptions(colour=colours == "full", basic_colours=colours == "basic", ascii=ascii_only)
    if scenario:
        game = game_for(scenario)
        presenter = presenter_for(game)
        game_map = presenter.map  # the scene fits this map, which need not be the scenario's
        scene = presenter.scene(game.view(game.opening(), None))
    else:
        scene = _empty_scene(game_map)
    viewport = viewport_for(game_map, scenario or _NO_SIDES, display_options)
    for grid in viewport.preview(scene, shutil.get_terminal_size().columns):
        _print_grid(grid, display_options)


def borders(game_map: AreaMap | HexMap) -> list[str]:
    """A line for each area that names its neighbours. A hex map has none."""
    return viewport_for(game_map, _NO_SIDES, DisplayOptions()).border_list()


def cramped(game_map: AreaMap | HexMap) -> Iterator[Fault]:
    """A warning for each area that is too small for its label. A hex map has none."""
    yield from viewport_for(game_map, _NO_SIDES, DisplayOptions()).cramped_areas()


def _print_grid(grid: CellGrid, display_options: DisplayOptions) -> None:
    console = Console(color_system="256", force_terminal=True)
    for row in grid.rows:
        if display_options.ascii:
            row = [(asciify(char), style) for char, style in row]
        if display_options.colour or display_options.basic_colours:
            styled = segments(row, display_options.colour, tinted=display_options.basic_colours)
            console.print(Segments(styled), crop=False, end="")
            print()
        else:
            print("".join(char for char, _ in row).rstrip())


def _empty_scene(game_map: AreaMap | HexMap) -> Scene:
    """A scene with no counters, in which nobody holds any space."""
    return Scene(
        progress=Progress(turns=(), turn=0, score={}),
        phase="",
        spaces=tuple(Space(area.id, None) for area in game_map.areas),
        arrows=(),
        spotlight=None,
        hand=Card("", ()),
        panels=(),
    )

"""The whole of a hex map, shrunk to fit, with a frame round the part that the full map shows."""

from collections.abc import Mapping
from itertools import pairwise

from rich.cells import cell_len

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.hex_map import hex_at, place_of
from maproom.tui.maps.hex import colours
from maproom.tui.maps.hex.cities import by_importance, city_symbol
from maproom.tui.maps.hex.labels import Label, LabelPlacer
from maproom.tui.maps.hex.stacks import stacks_of
from maproom.tui.maps.hex.terrain import Terrain, scenery
from maproom.tui.maps.hex.trails import TRAIL_DOTS, dots_between
from maproom.tui.maps.highlights import Highlights, counter_style
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Cell, CellGrid, Size
from maproom.tui.render.display_options import DisplayOptions, Symbol
from maproom.tui.render.palette import CellStyle

_HEX_ASPECT = 2.3  # columns of the screen to a hex's width, for each row to its height
_GREATEST_STRETCH = 1.3  # how far out of proportion a map may be pulled to fill its room
_WIDTH_FOR_ALL_NAMES = 3  # cells to a hex. With fewer, only major cities are named
_FRONT = Symbol("▪", "#")


class HexOverview:
    """A map shrunk to one room. A hex may be less than a cell, and a stack is only its total strength."""

    def __init__(self, terrain: Terrain, scenario: Scenario, display_options: DisplayOptions, room: Size) -> None:
        self.room = room
        self._terrain = terrain
        self._scenario = scenario
        self._display_options = display_options

        columns = terrain.columns + 0.5  # odd rows stick out
        room_across = room.width / columns
        room_down = room.height / terrain.rows
        self._hex_width = min(room_across, room_down * _HEX_ASPECT * _GREATEST_STRETCH)
        self._hex_height = min(room_down, room_across / _HEX_ASPECT * _GREATEST_STRETCH)
        width = max(1, int(self._hex_width * columns))
        height = max(1, int(self._hex_height * terrain.rows))
        self._size = Size(width, height)
        self._ground: tuple[Scene, CellGrid] | None = None

    def hex_under(self, x: float, y: float) -> str:
        """The id of the hex at a place in the overview, or of the nearest one."""
        row = min(int(y / self._hex_height), self._terrain.rows - 1)
        column = int(x / self._hex_width - _indent(row))
        return hex_at(max(0, min(column, self._terrain.columns - 1)), row)

    def draw(self, scene: Scene, highlights: Highlights, window: Rect, map_size: Size) -> CellGrid:
        """Draws a scene, and frames the `window` that is shown of the full map, whose size is `map_size`."""
        grid = CellGrid(*self.room)
        grid.paste(0, 0, self._ground_of(scene))
        self._draw_frame(grid, window, map_size)
        self._draw_trails(grid, highlights)
        taken: set[Point] = set()
        self._draw_cities(grid, taken)
        self._draw_stacks(grid, scene, highlights, taken)
        self._write_names(grid, taken)
        if highlights.cursor in self._terrain.hexes:
            x, y = self._centre_of(highlights.cursor)
            grid.write(x - 2, y, [("[", palette.CURSOR)])
            grid.write(x + 1, y, [("]", palette.CURSOR)])
        return grid

    def _centre_of(self, hex_id: str) -> Point:
        column, row = place_of(hex_id)
        return int((column + 0.5 + _indent(row)) * self._hex_width), int((row + 0.5) * self._hex_height)

    def _ground_of(self, scene: Scene) -> CellGrid:
        """The land and the sea, and the front. It is kept for as long as the scene lasts."""
        if self._ground is None or self._ground[0] is not scene:
            grounds = self._terrain.grounds_in(scene)
            grid = CellGrid(*self._size)
            for y in range(grid.height):
                grid.rows[y] = [self._ground_cell(grounds, x, y) for x in range(grid.width)]
            self._draw_front(grid, scene)
            self._ground = (scene, grid)
        return self._ground[1]

    def _ground_cell(self, grounds: Mapping[str, CellStyle], x: int, y: int) -> Cell:
        upper = grounds[self.hex_under(x + 0.5, y + 0.25)]
        lower = grounds[self.hex_under(x + 0.5, y + 0.75)]
        if upper != lower and self._display_options.has_graphics:
            return "▄", CellStyle(lower.background, upper.background)
        hex_id = self.hex_under(x + 0.5, y + 0.5)
        style = grounds[hex_id]
        if self._terrain.is_sea(hex_id):
            return (" " if self._display_options.colour else "~"), style
        ground = self._terrain.ground(hex_id)
        if ground in colours.SCENERY and (x, y) == self._centre_of(hex_id):
            return scenery(ground, self._display_options), CellStyle(colours.SCENERY[ground], style.background)
        return " ", style

    def _draw_front(self, grid: CellGrid, scene: Scene) -> None:
        char = _FRONT.text(self._display_options)
        for one, other in scene.fronts or ():
            one_x, one_y = self._centre_of(one)
            other_x, other_y = self._centre_of(other)
            Label((one_x + other_x) // 2, (one_y + other_y + 1) // 2, char, palette.FRONT, bold=True).write_on(grid)

    def _draw_trails(self, grid: CellGrid, highlights: Highlights) -> None:
        for trail in highlights.trails:
            dot = TRAIL_DOTS[trail.kind].text(self._display_options)
            for origin, target in pairwise(trail.spaces):
                for x, y in dots_between(self._centre_of(origin), self._centre_of(target)):
                    Label(x, y, dot, palette.SIDE_COLOURS[trail.colour].counter, bold=True).write_on(grid)

    def _draw_frame(self, grid: CellGrid, window: Rect, map_size: Size) -> None:
        last_x = self._size.width - 1
        last_y = self._size.height - 1
        left = round(window.x / map_size.width * last_x)
        right = round((window.x + window.width) / map_size.width * last_x)
        top = round(window.y / map_size.height * last_y)
        bottom = round((window.y + window.height) / map_size.height * last_y)

        chars: dict[Point, str] = {}
        for x in range(left, right + 1):
            chars[x, top] = chars[x, bottom] = "─"
        for y in range(top, bottom + 1):
            chars[left, y] = chars[right, y] = "│"
        # In a frame so thin that its corners coincide, the top and the left ones show.
        chars[right, bottom] = "┘"
        chars[left, bottom] = "└"
        chars[right, top] = "┐"
        chars[left, top] = "┌"
        for (x, y), char in chars.items():
            Label(x, y, char, palette.LABEL).write_on(grid)

    def _draw_cities(self, grid: CellGrid, taken: set[Point]) -> None:
        for hex_id, city in self._terrain.cities.items():
            x, y = self._centre_of(hex_id)
            Label(x, y, city_symbol(city, self._display_options), palette.PLACE_NAME).write_on(grid)
            taken.add((x, y))

    def _draw_stacks(self, grid: CellGrid, scene: Scene, highlights: Highlights, taken: set[Point]) -> None:
        for hex_id, stack in stacks_of(scene).items():
            x, y = self._centre_of(hex_id)
            strength = sum(counter.value for counter in stack)
            grid.write(x - 1, y, [(f"{strength:2}", counter_style(self._scenario, stack[0], highlights))])
            taken.update([(x - 1, y), (x, y)])

    def _write_names(self, grid: CellGrid, taken: set[Point]) -> None:
        """Names cities to the right if there is room, or else to the left, below or above."""
        placer = LabelPlacer(self._size, taken, costs={})
        names_all = self._hex_width >= _WIDTH_FOR_ALL_NAMES
        for city in by_importance(self._terrain.map.cities):
            if (names_all or city.size == "major") and city.hexes[0] in self._terrain.hexes:
                x, y = self._centre_of(city.hexes[0])
                width = cell_len(city.name)
                centred = x - width // 2
                starts = [(x + 1, y), (x - width - 1, y), (centred, y + 1), (centred, y - 1)]
                placer.place(city.name, starts, palette.LABEL, bold=city.size == "major")
        for label in placer.labels:
            label.write_on(grid)


def _indent(row: int) -> float:
    """How far to the right a row starts, in hexes."""
    return 0.5 if row % 2 == 1 else 0

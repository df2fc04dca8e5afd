"""The whole of a hex map, shrunk to fit, with a frame round the part that the full map shows."""

from rich.cells import cell_len

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.hex_map import hex_at, place_of
from maproom.tui.maps.hex.labels import Lettering, by_rank, city_sign
from maproom.tui.maps.hex.picture import stacks_of
from maproom.tui.maps.hex.terrain import Terrain, scenery
from maproom.tui.maps.highlights import Highlights, counter_ink
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Cell, CellGrid
from maproom.tui.render.look import Look
from maproom.tui.render.palette import Ink

_ASPECT = 2.3  # columns of the screen to a hex's width, for each row to its height


class Overview:
    def __init__(self, terrain: Terrain, scenario: Scenario, look: Look, room: Point) -> None:
        self._terrain, self._scenario, self._look, self.room = terrain, scenario, look, room
        across, down = room[0] / (terrain.columns + 0.5), room[1] / terrain.rows
        self._across, self._down = min(across, down * _ASPECT * 1.3), min(down, across / _ASPECT * 1.3)
        size = max(1, int(self._across * (terrain.columns + 0.5))), max(1, int(self._down * terrain.rows))
        self._ground = CellGrid(*size)
        self._ground.rows = [[self._cell(x, y) for x in range(size[0])] for y in range(size[1])]

    def hex_under(self, x: float, y: float) -> str:
        row = min(int(y / self._down), self._terrain.rows - 1)
        return hex_at(max(0, min(int(x / self._across - row % 2 / 2), self._terrain.columns - 1)), row)

    def draw(self, scene: Scene, highlights: Highlights, frame: tuple[float, float, float, float]) -> CellGrid:
        """`frame` is its left, top, right and bottom, each as a share of the map."""
        grid, taken = CellGrid(*self.room), set[Point]()
        grid.paste(0, 0, self._ground)
        self._frame(grid, frame)
        for hex_id, city in self._terrain.cities.items():
            x, y = self._point(hex_id)
            grid.write(x, y, [(city_sign(city, self._look), Ink(palette.LABEL, self._terrain.ink(hex_id).back))])
            taken.add((x, y))
        for hex_id, stack in stacks_of(scene).items():
            x, y = self._point(hex_id)
            strength = f"{sum(counter.value for counter in stack):2}"
            grid.write(x - 1, y, [(strength, counter_ink(self._scenario, stack[0], highlights))])
            taken.update([(x - 1, y), (x, y)])
        lettering = Lettering(grid, taken)
        for city in by_rank(self._terrain.map.cities):
            if city.size == "major" and city.hexes[0] in self._terrain.cells:
                (x, y), size = self._point(city.hexes[0]), cell_len(city.name)
                places = [(x + 1, y), (x - size - 1, y), (x - size // 2, y + 1), (x - size // 2, y - 1)]
                lettering.write(city.name, places, bold=True)
        if highlights.cursor in self._terrain.cells:
            x, y = self._point(highlights.cursor)
            grid.write(x - 2, y, [("[", palette.CURSOR)])
            grid.write(x + 1, y, [("]", palette.CURSOR)])
        return grid

    def _point(self, hex_id: str) -> Point:
        column, row = place_of(hex_id)
        return int((column + 0.5 + row % 2 / 2) * self._across), int((row + 0.5) * self._down)

    def _cell(self, x: int, y: int) -> Cell:
        terrain, hex_id = self._terrain, self.hex_under(x + 0.5, y + 0.5)
        glyph = "~" if terrain.is_sea(hex_id) else scenery(terrain.ground(hex_id), self._look)
        return glyph if (x, y) == self._point(hex_id) else " ", terrain.ink(hex_id)

    def _frame(self, grid: CellGrid, frame: tuple[float, float, float, float]) -> None:
        width, height = self._ground.width - 1, self._ground.height - 1
        left, top, right, bottom = (round(a * b) for a, b in zip(frame, (width, height) * 2, strict=True))
        box = Rect(left, top, right - left + 1, bottom - top + 1)
        for y in range(top, bottom + 1):
            first, fill, last = "┏━┓" if y == top else "┗━┛" if y == bottom else "┃ ┃"
            for x, char in enumerate((first + fill * (box.width - 2) + last)[: box.width], left):
                if char != " ":
                    grid.write(x, y, [(char, Ink(palette.FRONT, self._ground.rows[y][x][1].back, bold=True))])

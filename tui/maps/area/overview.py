"""A whole area map in too little room for its labels: patches of colour, each with its id."""

from collections import defaultdict
from collections.abc import Mapping, Set

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import NEUTRAL, AreaMap
from maproom.core.maps.geometry import Point
from maproom.tui.maps.area.colours import highlighted, label_colour, land_colours
from maproom.tui.maps.area.fine.background import FineBackground
from maproom.tui.maps.area.fine.outline import FineOutline
from maproom.tui.maps.cursor_movement import CELL_ASPECT
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Cell, CellGrid, Size
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle


class AreaOverview:
    """A map shrunk to one size. Each cell has two pixels, an upper and a lower."""

    def __init__(
        self, area_map: AreaMap, scenario: Scenario, display_options: DisplayOptions, shape: Size | FineOutline
    ) -> None:
        """`shape` is an outline of the finer picture, or else the size at which to draw the painted grid."""
        self.map = area_map
        self._scenario = scenario
        self._display_options = display_options
        self._waters = area_map.waters()
        self._outline = shape if isinstance(shape, FineOutline) else None
        self.size = Size(shape.width, shape.height)
        pixels = _pixels_of(self._outline) if self._outline else _sample(area_map, shape.width, 2 * shape.height)
        self._upper = pixels[0::2]
        self._lower = pixels[1::2]
        self._background: tuple[Scene, FineBackground] | None = None
        self._labels = self._place_labels(pixels)

    def names_at(self, x: int, y: int) -> list[str]:
        """The id of the area under a cell, if there is one."""
        if not (0 <= x < self.size.width and 0 <= y < self.size.height):
            return []
        return [area.id for area in self.map.areas if area.id == self._upper[y][x]]

    def draw(self, scene: Scene, highlights: Highlights, neighbours: Set[str]) -> CellGrid:
        """Draws the map, and marks some areas as the `neighbours` of the one under the cursor."""
        if self._outline and self._display_options.has_graphics:  # lines alone would be a tangle
            colours = self._ground_colours(scene, None)
            grid = self._background_of(self._outline, scene).draw({})
        else:
            colours = self._ground_colours(scene, highlights.cursor)
            grid = self._draw_patches(colours)
        self._draw_labels(grid, scene, colours, neighbours)
        if highlights.cursor in self._labels:
            x, y = self._labels[highlights.cursor]
            grid.write(x - 1, y, [(f"[{highlights.cursor}]", palette.CURSOR)])
        return grid

    def _background_of(self, outline: FineOutline, scene: Scene) -> FineBackground:
        if self._background is None or self._background[0] is not scene:
            colours = land_colours(self.map, self._scenario, scene)
            self._background = (scene, FineBackground(outline, colours, scene, self._display_options, None))
        return self._background[1]

    def _draw_patches(self, colours: Mapping[str, int]) -> CellGrid:
        grid = CellGrid(*self.size)
        for y in range(grid.height):
            pairs = list(zip(self._upper[y], self._lower[y], strict=True))
            cells = {(upper, lower): self._cell(upper, lower, colours) for upper, lower in set(pairs)}
            grid.rows[y] = [cells[pair] for pair in pairs]
        return grid

    def _ground_colours(self, scene: Scene, cursor: str | None) -> dict[str, int]:
        colours = {area: shades.ground for area, shades in land_colours(self.map, self._scenario, scene).items()}
        for water in self._waters:
            colours[water] = palette.SEA.background
        colours[NEUTRAL] = palette.NEUTRAL.background
        if cursor in colours:
            colours[cursor] = highlighted(colours[cursor], palette.CURSOR_GROUND)
        return colours

    def _cell(self, upper: str, lower: str, colours: Mapping[str, int]) -> Cell:
        if not self._display_options.colour:
            is_sea = upper in self._waters and lower in self._waters
            return ("·" if is_sea else " "), palette.SEA
        char = " " if self._display_options.ascii or colours[upper] == colours[lower] else "▄"
        return char, CellStyle(colours[lower], colours[upper])

    def _draw_labels(self, grid: CellGrid, scene: Scene, colours: Mapping[str, int], neighbours: Set[str]) -> None:
        """An area with troops has its id in their colour. Without colour, an emblem shows who holds it."""
        troop_colours = {counter.space: palette.SIDE_COLOURS[counter.colour].counter for counter in scene.counters}
        emblems = {space.id: self._scenario.side(space.owner).emblem for space in scene.spaces if space.owner}
        for area, (x, y) in self._labels.items():
            if area in neighbours:
                style = palette.NEIGHBOUR
            elif area in troop_colours:
                style = CellStyle(palette.COUNTER_TEXT, troop_colours[area], monochrome="bold")
            else:
                style = CellStyle(label_colour(colours[area]), colours[area])
            if area in emblems and not self._display_options.colour:
                grid.write(x - 1, y, [(emblems[area], style)])
            grid.write(x, y, [(area, style)])

    def _place_labels(self, pixels: list[list[str]]) -> dict[str, Point]:
        """Where each area's id starts. The smallest areas choose first, and one with no pixel has no label."""
        patches: dict[str, list[Point]] = defaultdict(list)  # the cell of each of an area's pixels
        for pixel_y, row in enumerate(pixels):
            for x, ground in enumerate(row):
                patches[ground].append((x, pixel_y // 2))
        labels: dict[str, Point] = {}
        taken: set[Point] = set()
        visible = [area.id for area in self.map.areas if area.id in patches]
        for area in sorted(visible, key=lambda area: len(patches[area])):
            x, y = self._best_start(area, patches[area], taken)
            labels[area] = (x, y)
            taken.update((x + offset, y) for offset in range(len(area)))
        return labels

    def _best_start(self, area: str, patch: list[Point], taken: Set[Point]) -> Point:
        """The place for an id that is most clear of other ids, then most on its own area, then most central."""
        width = len(area)
        middle = sum(complex(x, CELL_ASPECT * y) for x, y in patch) / len(patch)

        def drawbacks(start: Point) -> tuple[int, int, float, Point]:
            x, y = start
            touching = sum((column, y) in taken for column in range(x - 1, x + width + 1))
            covered = self._upper[y][x : x + width] + self._lower[y][x : x + width]
            astray = len(covered) - covered.count(area)
            distance = abs(complex(x + width // 2, CELL_ASPECT * y) - middle)
            return touching, astray, distance, start

        last_start = self.size.width - width
        starts = {(max(min(x - width // 2, last_start), 0), y) for x, y in patch}
        return min(starts, key=drawbacks)


def _pixels_of(outline: FineOutline) -> list[list[str]]:
    """The ground in the upper and the lower half of each cell, by row and then column."""
    pixels = []
    for y in range(outline.height):
        quarters = [outline.grounds_at(x, y) for x in range(outline.width)]
        pixels.append([each.north_west for each in quarters])
        pixels.append([each.south_east for each in quarters])
    return pixels


def _sample(area_map: AreaMap, width: int, height: int) -> list[list[str]]:
    """The ground at the middle of each pixel of a picture of this size, by row and then column."""
    painted = area_map.cells()
    columns = [int((x + 0.5) * len(painted[0]) / width) for x in range(width)]
    pixels = []
    for y in range(height):
        row = painted[int((y + 0.5) * len(painted) / height)]
        pixels.append([row[column] for column in columns])
    return pixels

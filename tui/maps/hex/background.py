"""Draws what never changes on a hex map: sea and land, scenery, the grid, borders, rivers and fortified sides."""

from maproom.core.maps.geometry import Point
from maproom.core.maps.hex_map import place_of
from maproom.tui.maps.hex.shapes import (
    DIRECTIONS,
    NORTH_EAST,
    NORTH_WEST,
    SMALLEST,
    SOUTH_EAST,
    SOUTH_WEST,
    WEST,
    HexSize,
    neighbours,
)
from maproom.tui.maps.hex.strokes import Feature, stroke_for
from maproom.tui.maps.hex.terrain import Terrain, scenery
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle

# A hex draws these of its sides. Its neighbours draw the others, except at the edge of the map.
_OWN_SIDES = (WEST, NORTH_WEST, NORTH_EAST)

# For a coast along each of those sides, by its length: blocks that fill the part that belongs to the hex.
_COASTS = {
    WEST: {1: "▐", 2: "▐▐", 3: "▐▐▐"},
    NORTH_WEST: {1: "▗", 2: "▗█", 3: " ▄█"},
    NORTH_EAST: {1: "▖", 2: "█▖", 3: "█▄ "},
}

_SCENERY_SPACING = 4
_SCENERY_STAGGER = 2  # how far each row of scenery is set along from the last

_UNDRAWN = palette.TEXT  # the style of a new grid's cells


class HexBackground:
    """The whole of a map's terrain, drawn at one size."""

    def __init__(self, terrain: Terrain, size: HexSize, display_options: DisplayOptions) -> None:
        self.terrain = terrain
        self.size = size
        self.display_options = display_options
        self.grid = CellGrid(*size.map_size(terrain.columns, terrain.rows), _UNDRAWN)
        self.feature_cells: set[Point] = set()
        """The cells of rivers, borders and fortified sides, which a name should not be written over."""
        for hex_id in terrain.hexes:
            self._fill_hex(hex_id)
        for hex_id in terrain.hexes:
            self._draw_edges(hex_id)
        self._fill_notches()

    def _fill_hex(self, hex_id: str) -> None:
        style = self.terrain.style(hex_id)
        shape = self.size.shape(hex_id)
        for x, y in shape.inside:
            self.grid.rows[y][x] = (" ", style)
        if self.terrain.is_sea(hex_id):
            x, y = shape.body.centre
            self.grid.rows[y][x] = ("~", style)
        elif hex_id in self.terrain.in_play:
            char = scenery(self.terrain.ground(hex_id), self.display_options)
            for x, y in shape.body_cells:
                if self._has_scenery(x - shape.body.x, y - shape.body.y):
                    self.grid.rows[y][x] = (char, style)

    def _has_scenery(self, across: int, down: int) -> bool:
        """Whether scenery goes in this cell of a hex's body."""
        if self.size == SMALLEST:
            return across % 2 == 0
        return (across + _SCENERY_STAGGER * down) % _SCENERY_SPACING == 1

    def _draw_edges(self, hex_id: str) -> None:
        """Draws a hex's own sides, and both of its points."""
        around = neighbours(hex_id)
        features = [self.terrain.features(hex_id, other) for other in around]
        for direction in DIRECTIONS:
            if direction in _OWN_SIDES or around[direction] not in self.terrain.hexes:
                self._draw_side(hex_id, around[direction], direction, features[direction])

        top_line = self._line_through_point(features[NORTH_WEST], features[NORTH_EAST])
        self._draw_point(hex_id, [around[NORTH_WEST], around[NORTH_EAST]], top_line, at_top=True)
        bottom_line = self._line_through_point(features[SOUTH_EAST], features[SOUTH_WEST])
        self._draw_point(hex_id, [around[SOUTH_EAST], around[SOUTH_WEST]], bottom_line, at_top=False)

    def _draw_side(self, hex_id: str, other: str, direction: int, features: list[Feature]) -> None:
        terrain = self.terrain
        cells = self.size.shape(hex_id).sides[direction]
        is_coast = other in terrain.hexes and terrain.is_sea(hex_id) != terrain.is_sea(other)
        if is_coast and self.display_options.has_graphics:
            self._draw_coast(cells, direction, terrain.style(hex_id), terrain.style(other))
            return
        style = self._ground_under_side(hex_id, other)
        text = " " * len(cells)
        if features:
            style = _line_style(features, style)
            text = stroke_for(features[0], self.display_options).side(self.size, direction)
            if features[0] != "grid":
                self.feature_cells.update(cells)
        for (x, y), char in zip(cells, text, strict=True):
            self.grid.rows[y][x] = (char, style)

    def _draw_coast(self, cells: tuple[Point, ...], direction: int, own: CellStyle, other: CellStyle) -> None:
        for (x, y), char in zip(cells, _COASTS[direction][len(cells)], strict=True):
            if char == "█":
                self.grid.rows[y][x] = (" ", own)
            else:
                self.grid.rows[y][x] = (char, CellStyle(own.background, other.background))

    def _line_through_point(self, one_slope: list[Feature], other_slope: list[Feature]) -> Feature:
        """A line runs through a point if it is drawn along the slopes on both sides, and there is room."""
        if self.size != SMALLEST and one_slope and other_slope and one_slope[0] == other_slope[0]:
            return one_slope[0]
        return "grid"

    def _draw_point(self, hex_id: str, touching: list[str], line: Feature, *, at_top: bool) -> None:
        """Draws the top or the bottom point of a hex, where two others are `touching` it. The coast has none."""
        terrain = self.terrain
        touching = [other for other in touching if other in terrain.hexes]
        if terrain.is_sea(hex_id) or any(terrain.is_sea(other) for other in touching):
            return
        ground = terrain.style(hex_id)
        slopes = [self._ground_under_side(hex_id, other) for other in touching]
        if slopes and ground not in slopes:
            ground = slopes[0]  # alone in a colour of its own, the point would stick out like a spike

        shows_points = self.size != SMALLEST or not self.display_options.colour
        char = " "
        if shows_points and (line != "grid" or hex_id in terrain.in_play):
            stroke = stroke_for(line, self.display_options)
            char = stroke.top if at_top else stroke.bottom
        shape = self.size.shape(hex_id)
        x, y = shape.top if at_top else shape.bottom
        self.grid.rows[y][x] = (char, _line_style([line], ground))

    def _ground_under_side(self, hex_id: str, other: str) -> CellStyle:
        """The style of the two hexes if they are alike. If not, that of the country further south, or else east."""
        terrain = self.terrain
        style = terrain.style(hex_id)
        if other not in terrain.hexes or terrain.style(other) == style:
            return style

        def precedence(candidate: str) -> tuple[bool, int, int]:
            column, row = place_of(candidate)
            return not terrain.is_sea(candidate), row, column

        return terrain.country_style(max(hex_id, other, key=precedence))

    def _fill_notches(self) -> None:
        """Carries the ground on into the cells at the map's edges that belong to no hex."""
        for row in self.grid.rows:
            nearest = next(style for _, style in row if style != _UNDRAWN)
            for x, (_, style) in enumerate(row):
                if style == _UNDRAWN:
                    row[x] = (" ", CellStyle(nearest.foreground, nearest.background))
                else:
                    nearest = style


def _line_style(features: list[Feature], ground: CellStyle) -> CellStyle:
    """The first feature is drawn as a line. A second, on the same hexside, shows as the colour behind it."""
    if features[0] == "grid":
        return CellStyle(palette.ROUGH_GRID.get(ground.background, ground.foreground), ground.background)
    background = palette.HEXSIDE_BACKGROUNDS[features[1]] if len(features) > 1 else ground.background
    return CellStyle(palette.HEXSIDES[features[0]], background, bold=True)

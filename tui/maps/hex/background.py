"""What never changes on a hex map of one size: which hexes share each cell, and the scenery and lines upon them."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.hex_map import hex_at
from maproom.tui.maps.hex import colours
from maproom.tui.maps.hex.colours import Ink
from maproom.tui.maps.hex.lines import Feature, Hexside, line_ink
from maproom.tui.maps.hex.shapes import SMALLEST, HexSize
from maproom.tui.maps.hex.terrain import Terrain, scenery
from maproom.tui.render import palette
from maproom.tui.render.display_options import DisplayOptions

_LOWER_EIGHTHS = " ▁▂▃▄▅▆▇█"
_SCENERY_SPACING = 4
_SCENERY_STAGGER = 2  # how far each row of scenery is set along from the last
_WINDOWS_KEPT = 8
_WAVE = Ink("~", palette.SEA.foreground)
_CENTRE_DOT = Ink("·")


class Cover(NamedTuple):
    """The one or two hexes that a cell lies in."""

    main: str
    """The one that has most of it."""
    block: str
    """The part of the cell that is in `front`. The rest is in `back`."""
    front: str
    back: str


class HexBackground:
    """A map's terrain at one size."""

    def __init__(self, terrain: Terrain, size: HexSize, display_options: DisplayOptions) -> None:
        self.terrain = terrain
        self.size = size
        self.display_options = display_options
        self.width, self.height = size.map_size(terrain.columns, terrain.rows)
        self.covers = cache(self._covers)
        """For a row of the screen, the `Cover` of each cell."""

        self.hexes_in = lru_cache(_WINDOWS_KEPT)(self._hexes_in)

        self.ink: dict[Point, Ink] = {}
        for hex_id in terrain.hexes:
            self._add_scenery(hex_id)
        if size != SMALLEST and display_options.has_graphics:
            self.ink |= self.line("grid", terrain.land_hexsides)
        if size != SMALLEST and not display_options.colour:  # with colour, each country has its own
            self.ink |= self.line("frontier", terrain.frontiers())

        self.rivers: dict[Point, Ink] = {}
        for feature in ("river", "major river"):
            self.rivers |= self.line(feature, [side for side, kind in terrain.rivers.items() if kind == feature])
        self.ink |= self.rivers
        self.ink |= self.line_over_rivers("fortified", terrain.fortified)

    def line(self, feature: Feature, hexsides: Iterable[Hexside]) -> dict[Point, Ink]:
        return line_ink(feature, hexsides, self.size, self.display_options)

    def line_over_rivers(self, feature: Feature, hexsides: set[Hexside]) -> dict[Point, Ink]:
        """A line that shows any river under it as its background, since a river changes the odds."""
        ink = self.line(feature, hexsides)
        for point in self.line(feature, hexsides & self.terrain.rivers.keys()):
            ink[point] = ink[point]._replace(background=colours.RIVER_BEHIND_LINE)
        return ink

    def _hexes_in(self, window: Rect) -> list[str]:
        """The hexes in play that may have a cell in a window, in reading order."""
        first_column = max(window.x // self.size.across - 1, 0)
        last_column = (window.x + window.width) // self.size.across
        first_row = max((window.y - 1) // self.size.down, 0)
        last_row = (window.y + window.height) // self.size.down
        hexes = []
        for row in range(first_row, last_row + 1):
            hexes += [hex_at(column, row) for column in range(first_column, last_column + 1)]
        return [hex_id for hex_id in hexes if hex_id in self.terrain.in_play]

    def _add_scenery(self, hex_id: str) -> None:
        shape = self.size.shape(hex_id)
        if self.terrain.is_sea(hex_id):
            # Without colour, only the waves say where the land ends.
            cells = [shape.body.centre] if self.display_options.colour else shape.inside
            self.ink.update(dict.fromkeys(cells, _WAVE))
        elif hex_id in self.terrain.in_play:
            ground = self.terrain.ground(hex_id)
            if ground in colours.SCENERY:
                ink = Ink(scenery(ground, self.display_options), colours.SCENERY[ground])
                self.ink.update(dict.fromkeys(self._scenery_cells(hex_id), ink))
            elif self.size == SMALLEST or not self.display_options.has_graphics:
                self.ink[shape.body.centre] = _CENTRE_DOT  # in place of a grid

    def _scenery_cells(self, hex_id: str) -> list[Point]:
        shape = self.size.shape(hex_id)
        if self.size == SMALLEST:
            return [shape.body.centre]
        cells = []
        for x, y in shape.body_cells:
            along = x - shape.body.x + _SCENERY_STAGGER * (y - shape.body.y)
            if along % _SCENERY_SPACING == 1:
                cells.append((x, y))
        return cells

    def _covers(self, y: int) -> list[Cover]:
        row, depth = divmod(y, self.size.down)
        half = self.size.across // 2
        covers = []
        for x in range(self.width):
            along = (x - self.size.indent(row)) % self.size.across
            own = self._nearest_hex(x, row)
            if depth == 0 and self.size == SMALLEST:
                # Slopes this short would be saw teeth, so the ground is level, as the lines are.
                covers.append(Cover(own, "▄", own, self._nearest_hex(x, row - 1)))
            elif depth == 0:
                # The row of slopes, where this row of hexes rises into the one above.
                eighths = round((len(_LOWER_EIGHTHS) - 1) * (1 - abs(along - half) / half))
                above = self._nearest_hex(x, row - 1)
                main = own if 2 * abs(along - half) <= half else above
                if along in (0, half):
                    covers.append(Cover(main, " ", main, main))
                else:
                    covers.append(Cover(main, _LOWER_EIGHTHS[eighths], own, above))
            elif along == 0:
                covers.append(Cover(own, "▐", own, self._nearest_hex(x - 1, row)))
            else:
                covers.append(Cover(own, " ", own, own))
        return covers

    def _nearest_hex(self, x: int, row: int) -> str:
        """The hex of a row at a column of the screen. Those at the edges of the map reach on beyond them."""
        row = max(0, min(row, self.terrain.rows - 1))
        column = (x - self.size.indent(row)) // self.size.across
        return hex_at(max(0, min(column, self.terrain.columns - 1)), row)

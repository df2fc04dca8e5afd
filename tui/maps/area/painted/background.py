"""Draws what lies under the labels from the painted grid: coasts, borders, rivers and the front line."""

from collections.abc import Mapping, Set

from maproom.core.display.scene import Scene
from maproom.tui.maps.area import background
from maproom.tui.maps.area.background import Background
from maproom.tui.maps.area.colours import highlighted
from maproom.tui.maps.area.dots import block_cell
from maproom.tui.maps.area.labels import Labels
from maproom.tui.maps.area.layout import CounterSize
from maproom.tui.maps.area.outline import Corners
from maproom.tui.maps.area.painted.outline import PaintedOutline
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Cell, CellGrid
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle, SideColours

# The weights of a line.
_NO_LINE = 0
_LIGHT = 1
_HEAVY = 2
# Indexed by the weights of the arms up, right, down and left, as the digits of a number in base 3.
_JUNCTIONS = " ╴╸╷╮┑╻┒┓╶─╾╭┬┭┎┰┱╺╼━┍┮┯┏┲┳╵╯┙│┤┥╽┧┪╰┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋"
_WALLS = {"━": "═", "─": "═", "┃": "║", "│": "║"}
_DASHED = {"━": "╍", "┃": "╏"}

# The cells from one piece of scenery to the next, by the size of the counters. Areas of the usual size have no room.
_SCENERY_SPACING: dict[CounterSize, int] = {"small": 4, "large": 7}

_NEUTRAL_LAND = palette.UNOWNED._replace(ground=palette.NEUTRAL.background, border=palette.NEUTRAL.foreground)


class PaintedBackground(Background):
    """A highlight fills the inside of an area, and leaves its borders as they are."""

    def __init__(
        self,
        outline: PaintedOutline,
        colours: Mapping[str, SideColours],
        scene: Scene,
        display_options: DisplayOptions,
        labels: Labels,
    ) -> None:
        super().__init__(outline, colours, scene, display_options)
        self._outline = outline
        painter = _CellPainter(outline.waters, colours, self._fronts, self._walls, display_options)
        _draw_ground(self._grid, outline, painter, display_options)
        _draw_rivers(self._grid, outline, display_options)
        self._draw_waves_and_scenery(labels)
        for caption in outline.map.captions:
            middle = outline.centre_of(caption.column, caption.row)
            background.write_caption(self._grid, outline, caption.text, middle)
        self._unlit = self._grid.copy()

    def _draw_waves_and_scenery(self, labels: Labels) -> None:
        rows = self._grid.rows
        for x, y in background.waves(self._outline, self._display_options):
            if (x, y) not in labels.reserved:
                rows[y][x] = (background.WAVE, palette.SEA)
        spacing = _SCENERY_SPACING.get(labels.counter_size)
        if spacing and self._display_options.has_graphics:
            for (x, y), char, colour in background.scenery(self._outline, spacing):
                if (x, y) not in labels.reserved:
                    rows[y][x] = (char, CellStyle(colour, self._grid.background_at(x, y)))

    def _repaint(self, grounds: Set[str]) -> None:
        rows = self._grid.rows
        for area in grounds:
            if area in self._highlights:
                usual = self._colours[area].ground if area in self._colours else palette.SEA.background
                cell = (self._filling(area), CellStyle(palette.PLACE_NAME, highlighted(usual, self._highlights[area])))
                for x, y in self._outline.inside[area]:
                    rows[y][x] = cell
            else:
                for x, y in self._outline.inside[area]:
                    rows[y][x] = self._unlit.rows[y][x]


class _CellPainter:
    """Chooses a cell's character and style from the ground in it."""

    def __init__(
        self,
        waters: Set[str],
        colours: Mapping[str, SideColours],
        fronts: Set[frozenset[str]],
        walls: Set[frozenset[str]],
        display_options: DisplayOptions,
    ) -> None:
        self._waters = waters
        self._colours = colours
        self._fronts = fronts
        self._walls = walls
        self._display_options = display_options

    def coast(self, quarters: Corners) -> Cell:
        """A cell of land and sea, as a block character."""
        land = [ground for ground in quarters if ground not in self._waters]
        land_colour = self._ground_colour(land[0]) if land else palette.SEA.foreground
        return block_cell(*[palette.SEA.background if ground in self._waters else land_colour for ground in quarters])

    def sea(self, corners: Corners) -> Cell:
        """A cell that is all sea, with a dashed line if two sea areas meet in it."""
        is_upright = corners.north_west == corners.south_west and corners.north_east == corners.south_east
        is_level = corners.north_west == corners.north_east and corners.south_west == corners.south_east
        if is_upright and is_level:
            return " ", palette.SEA
        if not self._display_options.has_graphics:  # dashes would be mistaken for coasts, which are then lines too
            char = ":" if is_upright else "·"
        elif is_upright:
            char = "╎"
        elif is_level:
            char = "╌"
        else:
            char = "·"
        return char, palette.SEA_BORDER

    def land(self, corners: Corners) -> Cell:
        """A cell with land in it, and any border, wall or front line that runs through it."""
        up = self._line_weight(corners.north_west, corners.north_east)
        right = self._line_weight(corners.north_east, corners.south_east)
        down = self._line_weight(corners.south_west, corners.south_east)
        left = self._line_weight(corners.north_west, corners.south_west)
        line = _JUNCTIONS[27 * up + 9 * right + 3 * down + left]
        is_front = _HEAVY in (up, right, down, left)
        colours = next((self._colours[ground] for ground in corners if ground in self._colours), _NEUTRAL_LAND)

        if frozenset(corners) in self._walls:
            ground = palette.FRONT_GROUND if is_front else colours.ground
            return _WALLS.get(line, line), CellStyle(palette.WALL, ground)
        if is_front:
            return line, palette.FRONT_LINE
        corner_colours = [self._ground_colour(ground) for ground in corners]
        if self._display_options.has_graphics and len(set(corner_colours)) == 2:  # the change of colour is the border
            return block_cell(*corner_colours)
        return line, CellStyle(colours.border, colours.ground)

    def _ground_colour(self, ground: str) -> int:
        return self._colours.get(ground, _NEUTRAL_LAND).ground

    def _line_weight(self, one: str, other: str) -> int:
        if one == other:
            return _NO_LINE
        return _HEAVY if frozenset((one, other)) in self._fronts else _LIGHT


def _draw_ground(
    grid: CellGrid, outline: PaintedOutline, painter: _CellPainter, display_options: DisplayOptions
) -> None:
    waters = outline.waters
    has_block_coasts = display_options.has_graphics
    painted: dict[Corners, Cell] = {}  # most cells are like many others
    for y, row in enumerate(outline.corners):
        for x, corners in enumerate(row):
            if corners in painted:
                cell = painted[corners]
            elif waters.issuperset(corners):
                cell = painted[corners] = painter.sea(corners)
            elif has_block_coasts and not waters.isdisjoint(corners):
                cell = painter.coast(outline.quarters(x, y))
            else:
                cell = painted[corners] = painter.land(corners)
            grid.rows[y][x] = cell


def _draw_rivers(grid: CellGrid, outline: PaintedOutline, display_options: DisplayOptions) -> None:
    for pair, river in outline.rivers.items():
        for x, y in outline.borders[pair]:
            grid.rows[y][x] = _with_river(grid.rows[y][x], display_options, major=river.major)


def _with_river(border: Cell, display_options: DisplayOptions, *, major: bool) -> Cell:
    """A border's cell, with a river along it. A front line still shows: in colour, or else by its character."""
    char, style = border
    water = palette.MAJOR_RIVER if major else palette.MINOR_RIVER
    is_front = style.bold  # no other border is bold
    if not is_front:
        return (background.MAJOR_RIVER.text(display_options) if major else background.MINOR_RIVER), water
    if not display_options.colour:
        char = background.FRONT_ON_RIVER.ascii if display_options.ascii else _DASHED.get(char, char)
    return char, style.on(water.background)

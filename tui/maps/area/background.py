"""Draws what lies under an area map's labels: sea and coast, each side's colour, borders, rivers and the front line."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from rich.cells import cell_len

from maproom.core.display.scene import Scene
from maproom.tui.maps.area.outline import Corners, Outline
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
# Indexed by the quarters north-east, south-west and south-east, as the digits of a number in base 2.
_BLOCKS = " ▗▖▄▝▐▞▟"
_WALLS = {"━": "═", "─": "═", "┃": "║", "│": "║"}
_DASHED = {"━": "╍", "┃": "╏"}

_WAVE_SPACING = 9
_WAVE_STAGGER = 5  # how far each row of waves is set along from the last

_NEUTRAL_LAND = SideColours(
    ground=palette.NEUTRAL.background, border=palette.NEUTRAL.foreground, counter=0, counter_below=0, text=0
)


def draw_background(
    outline: Outline, colours: Mapping[str, SideColours], scene: Scene, display_options: DisplayOptions
) -> CellGrid:
    """Draws the whole of an outline. `colours` has those of each land area."""
    grid = CellGrid(outline.width, outline.height)
    _draw_ground(grid, outline, _CellPainter(outline, colours, scene, display_options), display_options)
    _draw_rivers(grid, outline, display_options)
    _draw_waves(grid, outline, display_options)
    _draw_captions(grid, outline)
    return grid


class _CellPainter:
    """Chooses a cell's character and style from the ground in it."""

    def __init__(
        self, outline: Outline, colours: Mapping[str, SideColours], scene: Scene, display_options: DisplayOptions
    ) -> None:
        self._waters = outline.waters
        self._colours = colours
        self._display_options = display_options
        self._fronts = {frozenset(pair) for pair in _fronts(scene, land=colours)}
        self._walls = {frozenset(pair) for pair in scene.walls}

    def coast(self, quarters: Corners) -> Cell:
        """A cell of land and sea, as a block character."""
        land = [ground for ground in quarters if ground not in self._waters]
        land_colour = self._ground_colour(land[0]) if land else palette.SEA.foreground
        sea_colour = palette.SEA.background
        block = _block([ground in self._waters for ground in quarters])
        if quarters.north_west in self._waters:
            return block, CellStyle(land_colour, sea_colour)
        return block, CellStyle(sea_colour, land_colour)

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
            background = palette.FRONT_GROUND if is_front else colours.ground
            return _WALLS.get(line, line), CellStyle(palette.WALL, background)
        if is_front:
            return line, palette.FRONT_LINE
        corner_colours = [self._ground_colour(ground) for ground in corners]
        if self._display_options.has_graphics and len(set(corner_colours)) == 2:  # the change of colour is the border
            background = corner_colours[0]
            foreground = next(colour for colour in corner_colours if colour != background)
            return _block(corner_colours), CellStyle(foreground, background)
        return line, CellStyle(colours.border, colours.ground)

    def _ground_colour(self, ground: str) -> int:
        return self._colours.get(ground, _NEUTRAL_LAND).ground

    def _line_weight(self, one: str, other: str) -> int:
        if one == other:
            return _NO_LINE
        return _HEAVY if frozenset((one, other)) in self._fronts else _LIGHT


def _fronts(scene: Scene, land: Iterable[str]) -> Iterable[tuple[str, str]]:
    """The pairs of areas that have a front line wherever they touch."""
    if scene.fronts is not None:
        return scene.fronts
    owners = {space.id: space.owner for space in scene.spaces}
    return [(one, other) for one, other in combinations(land, 2) if owners[one] != owners[other]]


def _block(quarters: Iterable[object]) -> str:
    """The block character that fills those of four quarters that differ from the first, the north-west.

    That one is always left to the background, because many fonts leave a gap above a block.
    """
    north_west, *others = quarters
    digits = ["0" if quarter == north_west else "1" for quarter in others]
    return _BLOCKS[int("".join(digits), base=2)]


def _draw_ground(grid: CellGrid, outline: Outline, painter: _CellPainter, display_options: DisplayOptions) -> None:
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


def _draw_rivers(grid: CellGrid, outline: Outline, display_options: DisplayOptions) -> None:
    for pair, river in outline.rivers.items():
        for x, y, _ in outline.borders[pair]:
            grid.rows[y][x] = _with_river(grid.rows[y][x], display_options, major=river.major)


def _with_river(border: Cell, display_options: DisplayOptions, *, major: bool) -> Cell:
    """A border's cell, with a river along it. A front line still shows: in colour, or else by being dashed."""
    char, style = border
    water = palette.MAJOR_RIVER if major else palette.MINOR_RIVER
    is_front = style.bold  # no other border is bold
    if not is_front:
        return ("≈" if major else "~"), water
    if not display_options.colour:
        char = _DASHED.get(char, char)
    return char, style.on(water.background)


def _draw_waves(grid: CellGrid, outline: Outline, display_options: DisplayOptions) -> None:
    # Without colour, only dense waves tell a sea area from a land one.
    has_sea_areas = len(outline.waters) > 1
    is_dense = has_sea_areas and not display_options.colour
    for water in outline.waters:
        for x, y in outline.inside[water]:
            if is_dense:
                has_wave = (x + y) % 2 == 0
            else:
                has_wave = y % 2 == 0 and (x + _WAVE_STAGGER * y // 2) % _WAVE_SPACING == 0
            if has_wave:
                grid.rows[y][x] = ("~", palette.SEA)


def _draw_captions(grid: CellGrid, outline: Outline) -> None:
    for caption in outline.map.captions:
        x, y = outline.centre_of(caption.column, caption.row)
        is_at_sea = y < outline.height and x < outline.width and outline.waters.issuperset(outline.corners[y][x])
        style = palette.SEA_NAME if is_at_sea else palette.NEUTRAL
        text = f" {caption.text} "
        grid.write(x - cell_len(text) // 2, y, [(text, style)])

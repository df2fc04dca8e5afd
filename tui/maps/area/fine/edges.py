"""Paints the cells of a finer picture that borders run through: in blocks and dots, or else in ASCII."""

from collections.abc import Mapping, Set

from maproom.core.maps.geometry import Point
from maproom.tui.maps.area.background import MAJOR_RIVER, MINOR_RIVER
from maproom.tui.maps.area.dots import BLOCKS, band_cell, block_cell, braille
from maproom.tui.maps.area.fine.outline import Edge, FineOutline, Pair
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Cell
from maproom.tui.render.display_options import DisplayOptions, Symbol
from maproom.tui.render.palette import CellStyle

FRONT = Symbol("▄", "#")
# For where there are no colours to draw them in.
WALL = Symbol("╬", "%")
FRONT_ON_RIVER = Symbol("▒", "&")

_SPARSE_DOTS = 0x2D  # half of a cell's, for the border between two seas
_LEAST_DOTS_FOR_CHARACTER = 2  # a line that only clips a cell isn't worth a whole character

# By the sides of a cell that borders cross: north, east, south and west. No junction is "+", which is a side's emblem.
_ASCII_LINES = {"ns": "|", "nes": "|", "nsw": "|", "ne": "'", "nw": "'", "es": ".", "sw": "."}
_ASCII_LEVEL_LINE = "-"
_ASCII_SEA_BORDER = ":"


class EdgePainter:
    """With colour, a change of colour needs no line."""

    def __init__(
        self, outline: FineOutline, fronts: Set[Pair], walls: Set[Pair], display_options: DisplayOptions
    ) -> None:
        self._outline = outline
        self._fronts = fronts
        self._walls = walls
        self._rivers = {frozenset(pair): river for pair, river in outline.rivers.items()}
        self._display_options = display_options

    def cell(self, point: Point, colour_of: Mapping[str, int]) -> Cell:
        """`colour_of` has the colour that each kind of ground now has."""
        edge = self._outline.edges[point]
        colours = [colour_of[ground] for ground in edge.quarters]
        if self._display_options.ascii:
            return self._in_ascii(point, _commonest(colours))
        if self._display_options.colour:
            marked = self._band_in_colour(point, edge, colours)
            if marked:
                return marked
            if len(set(colours)) > 1:
                return block_cell(colours)
        else:
            marked = self._band_without_colour(point, edge, _commonest(colours))
            if marked:
                return marked
        return self._thin_line(edge, _commonest(colours), colour_of)

    def _shows_wall(self, point: Point, pairs: Set[Pair]) -> bool:
        """Where a wall is on the front, the two take turns."""
        if self._walls.isdisjoint(pairs):
            return False
        return self._fronts.isdisjoint(pairs) or sum(point) % 2 == 0

    def _river(self, pairs: Set[Pair]) -> Cell | None:
        """The sign for a river of the rules, if one runs along any of these borders."""
        rivers = [self._rivers[pair] for pair in pairs if pair in self._rivers]
        if not rivers:
            return None
        if any(river.major for river in rivers):
            return MAJOR_RIVER, palette.MAJOR_RIVER
        return MINOR_RIVER, palette.MINOR_RIVER

    def _band_in_colour(self, point: Point, edge: Edge, colours: list[int]) -> Cell | None:
        pairs = edge.bands.keys()
        fronts = pairs & self._fronts
        if self._shows_wall(point, pairs):
            return _band(_parts(edge.bands, self._walls), palette.WALL_BAND, colours)
        if fronts:
            is_rivers_turn = sum(point) % 2 == 0
            river = self._river(fronts) if is_rivers_turn else None
            colour = river[1].background if river else palette.FRONT
            return _band(_parts(edge.bands, fronts), colour, colours)
        river = self._river(pairs) if self._rivers else None
        if river:
            _, water = river
            return _band(_parts(edge.bands, self._rivers.keys()), water.background, colours)
        return None

    def _band_without_colour(self, point: Point, edge: Edge, ground: int) -> Cell | None:
        crossing = {pair for pair, dots in edge.dots.items() if dots.bit_count() >= _LEAST_DOTS_FOR_CHARACTER}
        sign = self._sign(point, crossing, ground)
        band = _parts(edge.bands, self._fronts)
        if band and not sign:
            return BLOCKS[band], CellStyle(palette.FRONT, ground)
        return sign

    def _sign(self, point: Point, pairs: Set[Pair], ground: int) -> Cell | None:
        """The character for a wall or a river along any of these borders."""
        if self._shows_wall(point, pairs):
            return WALL.text(self._display_options), CellStyle(palette.WALL, ground)
        fronts = pairs & self._fronts
        if fronts and self._river(fronts):
            return FRONT_ON_RIVER.text(self._display_options), CellStyle(palette.FRONT, ground, bold=True)
        return None if fronts else self._river(pairs)

    def _needs_line(self, pair: Pair, colour_of: Mapping[str, int]) -> bool:
        one, other = pair
        return not self._display_options.colour or colour_of[one] == colour_of[other]

    def _thin_line(self, edge: Edge, ground: int, colour_of: Mapping[str, int]) -> Cell:
        waters = self._outline.waters
        dots = 0
        for pair, pairs_dots in edge.dots.items():
            if pair <= waters and not self._display_options.colour:
                dots |= pairs_dots & _SPARSE_DOTS  # a full line would be taken for a coast
            elif self._needs_line(pair, colour_of):
                dots |= pairs_dots
        if waters.issuperset(edge.quarters):
            return braille(dots), palette.SEA_BORDER.on(ground)
        return braille(dots), CellStyle(palette.THIN_BORDER, ground)

    def _in_ascii(self, point: Point, ground: int) -> Cell:
        """Going by the cell's corners, which makes every line just one character thick."""
        north_west, north_east, south_west, south_east = self._outline.corners_at(*point)
        sides = {
            "n": frozenset((north_west, north_east)),
            "e": frozenset((north_east, south_east)),
            "s": frozenset((south_west, south_east)),
            "w": frozenset((north_west, south_west)),
        }
        crossed = {side: pair for side, pair in sides.items() if len(pair) > 1}
        pairs = set(crossed.values())
        sign = self._sign(point, pairs, ground)
        if sign:
            return sign
        if pairs & self._fronts:
            return FRONT.ascii, CellStyle(palette.FRONT, ground, bold=True)
        waters = self._outline.waters
        is_coast = all(len(pair & waters) == 1 for pair in pairs)
        if not pairs or (is_coast and self._display_options.colour):
            return " ", CellStyle(palette.THIN_BORDER, ground)
        if all(pair <= waters for pair in pairs):
            return _ASCII_SEA_BORDER, palette.SEA_BORDER.on(ground)
        return _ASCII_LINES.get("".join(crossed), _ASCII_LEVEL_LINE), CellStyle(palette.THIN_BORDER, ground)


def _parts(borders: Mapping[Pair, int], wanted: Set[Pair]) -> int:
    """The dots or the quarters that some of a cell's borders have between them."""
    parts = 0
    for pair, bits in borders.items():
        if pair in wanted:
            parts |= bits
    return parts


def _commonest(colours: list[int]) -> int:
    return max(colours, key=colours.count)


def _band(quarters: int, colour: int, grounds: list[int]) -> Cell:
    """Some quarters in one colour, on that of the ground which they leave uncovered."""
    uncovered = [ground for place, ground in enumerate(grounds) if not quarters >> place & 1]
    return band_cell(quarters, colour, _commonest(uncovered or grounds))

"""Paints the cells of a finer picture that borders run through: in blocks and dots, or else in ASCII."""

from collections.abc import Mapping, Set

from maproom.core.maps.geometry import Point
from maproom.tui.maps.area.background import FRONT_ON_RIVER, MAJOR_RIVER, MINOR_RIVER
from maproom.tui.maps.area.dots import BLOCKS, QUARTERS, block_cell, braille
from maproom.tui.maps.area.fine.outline import Edge, FineOutline, Pair
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Cell
from maproom.tui.render.display_options import DisplayOptions, Symbol
from maproom.tui.render.palette import CellStyle

FRONT = Symbol("▄", "#")
WALL = Symbol("╬", "%")
"""For where there are no colours to draw it in."""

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
        self._marked = {*fronts, *walls, *self._rivers}
        self._display_options = display_options
        self._has_heavy_lines = display_options.colour and not outline.is_crowded
        """Wherever there is scenery, which a border must stand out from."""

    def cell(self, point: Point, colour_of: Mapping[str, int]) -> Cell:
        """`colour_of` has the colour that each kind of ground now has."""
        edge = self._outline.edges[point]
        colours = [colour_of[ground] for ground in edge.quarters]
        ground = _commonest(colours)
        if self._display_options.ascii:
            return self._in_ascii(point, ground)
        if not self._marked.isdisjoint(edge.dots):
            if self._display_options.colour:
                marked = self._band_in_colour(point, edge, colours)
            else:
                marked = self._band_without_colour(point, edge, ground)
            if marked:
                return marked
        if self._display_options.colour and colours.count(ground) < len(colours):
            return block_cell(*colours)
        return self._thin_line(edge, ground, colour_of)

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
            return MAJOR_RIVER.text(self._display_options), palette.MAJOR_RIVER
        return MINOR_RIVER, palette.MINOR_RIVER

    def _band_in_colour(self, point: Point, edge: Edge, grounds: list[int]) -> Cell | None:
        """Where a river is on the front, the two take turns."""
        pairs = self._marked.intersection(edge.dots)
        fronts = pairs & self._fronts
        river = self._river(fronts or pairs)
        if self._shows_wall(point, pairs):
            colour = palette.WALL_BAND
        elif river and not (fronts and sum(point) % 2):
            _, water = river
            colour = water.background
        else:
            colour = palette.FRONT_BAND
        band = self._outline.band_at(*point, fronts or pairs)
        if not band:
            return None
        uncovered = [ground for bit, ground in zip(QUARTERS, grounds, strict=True) if not band & bit]
        ground = _commonest(uncovered or grounds)
        return block_cell(*(colour if band & bit else ground for bit in QUARTERS))

    def _band_without_colour(self, point: Point, edge: Edge, ground: int) -> Cell | None:
        crossing = {pair for pair, dots in edge.dots.items() if dots.bit_count() >= _LEAST_DOTS_FOR_CHARACTER}
        sign = self._sign(point, crossing, ground)
        band = self._outline.band_at(*point, self._fronts)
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

    def _is_plain_border(self, pair: Pair, colour_of: Mapping[str, int]) -> bool:
        return pair not in self._marked and self._needs_line(pair, colour_of)

    def _thin_line(self, edge: Edge, ground: int, colour_of: Mapping[str, int]) -> Cell:
        waters = self._outline.waters
        dots = 0
        for pair, pairs_dots in edge.dots.items():
            if pair <= waters and not self._display_options.colour:
                dots |= pairs_dots & _SPARSE_DOTS  # a full line would be taken for a coast
            elif self._needs_line(pair, colour_of):
                dots |= pairs_dots
        if self._has_heavy_lines and all(self._is_plain_border(pair, colour_of) for pair in edge.dots):
            dots |= edge.far_dots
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


def _commonest(colours: list[int]) -> int:
    return max(colours, key=colours.count)

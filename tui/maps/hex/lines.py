"""Draws the lines that run along hexsides: the grid, frontiers, rivers, fortified lines and the front.

A line is joined up in box-drawing characters. On larger hexes, the grid and the rivers follow the slopes.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from maproom.core.maps.geometry import Point
from maproom.tui.maps.hex import colours
from maproom.tui.maps.hex.colours import Ink
from maproom.tui.maps.hex.shapes import EAST, NORTH_WEST, SMALLEST, SOUTH_EAST, WEST, HexSize, neighbours
from maproom.tui.render import palette
from maproom.tui.render.display_options import DisplayOptions

Feature = Literal["grid", "frontier", "river", "major river", "fortified", "front", "fortified front"]
Hexside = frozenset[str]
"""The two hexes that share it."""


class _Pen(NamedTuple):
    """How one feature is drawn."""

    colour: int | None
    box: str
    """A character for each of the `_JOINTS`."""
    plain: str
    """In ASCII: level, and then upright."""
    dots: int = 0
    """How thick its slopes are in Braille dots, if it follows those of the larger hexes."""
    upright: str = ""
    """What joins those slopes."""


# The ways in which a line can leave a cell, by their initials in alphabetical order.
_JOINTS = ("ew", "ns", "es", "sw", "en", "nw", "esw", "enw")
_HEAVY = "━┃┏┓┗┛┳┻"
_DOUBLE = "═║╔╗╚╝╦╩"
_PENS: dict[Feature, _Pen] = {
    "grid": _Pen(None, " " * len(_JOINTS), "  ", dots=1, upright="⡇"),
    "frontier": _Pen(colours.FRONTIER, "╌╎╌╌╌╌╌╌", ".:"),
    "river": _Pen(palette.RIVER, "─│╭╮╰╯┬┴", "-|", dots=2, upright="│"),
    "major river": _Pen(palette.RIVER, "≈" * len(_JOINTS), "==", dots=3, upright="⣿"),
    "fortified": _Pen(palette.WALL, _DOUBLE, "%%"),
    "front": _Pen(palette.FRONT, _HEAVY, "##"),
    "fortified front": _Pen(palette.FRONT, _DOUBLE, "%%"),
}
_BRAILLE = 0x2800
_DOT_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by column, then by row from the top
_DOT_ROWS = 4


def line_ink(
    feature: Feature, hexsides: Iterable[Hexside], size: HexSize, display_options: DisplayOptions
) -> dict[Point, Ink]:
    """The cells of a feature that runs along some hexsides."""
    pen = _PENS[feature]
    if feature == "major river" and display_options.has_graphics:
        pen = pen._replace(box=_HEAVY)  # its colour tells it from the front
    sides = [_side_of(hexside) for hexside in hexsides]
    if pen.dots and size != SMALLEST and not display_options.ascii:
        chars = _sloped(pen, sides, size)
    else:
        chars = _boxed(pen, sides, size, display_options)
    is_bold = feature in ("front", "fortified front")
    return {point: Ink(char, pen.colour, is_bold) for point, char in chars.items()}


def sample(feature: Feature, size: HexSize, display_options: DisplayOptions) -> Ink:
    """A feature along the top of one hex, for the legend."""
    ink = line_ink(feature, [frozenset(("0101", "0100")), frozenset(("0101", "0200"))], size, display_options)
    cells = [ink[point] for point in sorted(ink)]
    return cells[0]._replace(char="".join(cell.char for cell in cells))


def _side_of(hexside: Hexside) -> tuple[str, int]:
    """One of its hexes, and its direction from that."""
    one, other = sorted(hexside)
    return one, neighbours(one).index(other)


def _boxed(pen: _Pen, sides: list[tuple[str, int]], size: HexSize, display_options: DisplayOptions) -> dict[Point, str]:
    exits: dict[Point, set[str]] = defaultdict(set)
    for hex_id, direction in sides:
        cells = size.shape(hex_id).sides[direction]
        before, after = _corners(cells, direction)
        forward, back = "sn" if direction in (EAST, WEST) else "ew"
        exits[before].add(forward)
        exits[after].add(back)
        for cell in cells:
            exits[cell].update((forward, back))

    chars = {}
    for point, ways in exits.items():
        joint = "".join(sorted(ways))
        if joint not in _JOINTS:  # the end of a line
            joint = "ns" if joint in ("n", "s") else "ew"
        if display_options.ascii:
            chars[point] = pen.plain[1] if joint == "ns" else pen.plain[0]
        else:
            chars[point] = pen.box[_JOINTS.index(joint)]
    return chars


def _corners(cells: tuple[Point, ...], direction: int) -> tuple[Point, Point]:
    """The cells at the two ends of a side, which it shares with other sides."""
    first_x, first_y = cells[0]
    last_x, last_y = cells[-1]
    if direction in (EAST, WEST):
        return (first_x, first_y - 1), (last_x, last_y + 1)
    return (first_x - 1, first_y), (last_x + 1, last_y)


def _sloped(pen: _Pen, sides: list[tuple[str, int]], size: HexSize) -> dict[Point, str]:
    chars: dict[Point, str] = {}
    for hex_id, direction in sides:
        cells = size.shape(hex_id).sides[direction]
        if direction in (EAST, WEST):
            chars.update(dict.fromkeys(cells, pen.upright))
        else:
            before, after = _corners(cells, direction)
            slope = _slope(pen.dots, len(cells) + 2, rises=direction in (NORTH_WEST, SOUTH_EAST))
            chars.update(zip((before, *cells, after), slope, strict=True))
    return chars


@cache
def _slope(thickness: int, length: int, *, rises: bool) -> str:
    """A line of Braille dots across so many cells. Those at its ends are level, since other sides share them."""
    lowest = _DOT_ROWS - thickness
    cells = [_BRAILLE] * length
    for cell in range(length):
        for half, bits in enumerate(_DOT_BITS):
            # In cells, from the end of the first one to the middle of this column of dots.
            distance = cell - 1 + (half + 0.5) / len(_DOT_BITS)
            along = min(max(distance / (length - 2), 0), 1)
            top = round(lowest * (1 - along if rises else along))
            cells[cell] += sum(bits[top : top + thickness])
    return "".join(map(chr, cells))

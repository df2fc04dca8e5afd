"""Draws the ground: sea and coast, each side's tint, the borders and the front line."""

from collections.abc import Mapping, Set

from rich.cells import cell_len

from maproom.core.areamap import NEUTRAL, SEA
from maproom.tui import palette
from maproom.tui.board.outline import Corners, Outline
from maproom.tui.palette import Ink, Livery, Look
from maproom.tui.sheet import Cell, Sheet

# Indexed by the weight of each arm (none, light, heavy) as the base-3 digits up, right, down, left.
_JUNCTIONS = " ╴╸╷╮┑╻┒┓╶─╾╭┬┭┎┰┱╺╼━┍┮┯┏┲┳╵╯┙│┤┥╽┧┪╰┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋"
# Indexed by the quarters that are filled, as the bits north-east, south-west, south-east.
_QUARTERS = " ▗▖▄▝▐▞▟"
_WALLS = {"━": "═", "─": "═", "┃": "║", "│": "║"}
_BROKEN = {"━": "╍", "┃": "╏"}
_LIGHT, _HEAVY = 1, 2
_UNCLAIMED = Livery(palette.NEUTRAL.back, palette.NEUTRAL.fore, 0, 0, 0)


def draw_ground(outline: Outline, owners: Mapping[str, Livery], walls: Set[frozenset[str]], look: Look) -> Sheet:
    sheet = Sheet(outline.width, outline.height)
    blocks = look.colour and not look.ascii
    drawn: dict[Corners, Cell] = {}
    for y, row in enumerate(outline.corners):
        for x, corners in enumerate(row):
            if blocks and 0 < corners.count(SEA) < 4:
                sheet.rows[y][x] = _coast(outline.quarters(x, y), owners)
                continue
            if corners not in drawn:
                drawn[corners] = _cell(corners, owners, walls)
            sheet.rows[y][x] = drawn[corners]
    for link, river in outline.rivers.items():
        for (x, y), _ in outline.between[link]:
            sheet.rows[y][x] = _river(sheet.rows[y][x], look, major=river.major)
    for x, y in outline.inside[SEA]:
        if y % 2 == 0 and (x + 5 * y // 2) % 9 == 0:
            sheet.rows[y][x] = ("~", palette.SEA)
    for caption in outline.map.captions:
        x, y = outline.point(caption.column, caption.row)
        at_sea = (x, y) in outline.inside[SEA]
        text = f" {caption.text} "
        sheet.write(x - cell_len(text) // 2, y, [(text, palette.SEA_NAME if at_sea else palette.NEUTRAL)])
    return sheet


def _river(border: Cell, look: Look, *, major: bool) -> Cell:
    """A front line still shows on it: by its colour or, without any, by being broken."""
    glyph, ink = border
    water = palette.MAJOR_RIVER if major else palette.MINOR_RIVER
    if ink.bold:
        return glyph if look.colour else _BROKEN.get(glyph, glyph), ink.on(water.back)
    return "≈" if major else "~", water


def _coast(quarters: Corners, owners: Mapping[str, Livery]) -> Cell:
    land = [ground for ground in quarters if ground != SEA]
    tint = owners.get(land[0], _UNCLAIMED).ground if land else palette.SEA.fore
    filled = sum(8 >> index for index, ground in enumerate(quarters) if ground != SEA)
    # Many fonts leave a gap above a block, so the top of the cell is the background where it can be.
    if filled & 8:
        return _QUARTERS[15 - filled], Ink(palette.SEA.back, tint)
    return _QUARTERS[filled], Ink(tint, palette.SEA.back)


def _cell(corners: Corners, owners: Mapping[str, Livery], walls: Set[frozenset[str]]) -> Cell:
    nw, ne, sw, se = corners
    if nw == ne == sw == se == SEA:
        return " ", palette.SEA
    weights = [_weight(a, b, owners) for a, b in ((nw, ne), (ne, se), (sw, se), (nw, sw))]
    glyph = _JUNCTIONS[sum(weight * 3**power for power, weight in enumerate(reversed(weights)))]
    livery = next((owners[ground] for ground in corners if ground in owners), _UNCLAIMED)
    if frozenset(corners) in walls:
        return _WALLS.get(glyph, glyph), Ink(palette.WALL, palette.FRONT_GROUND if _HEAVY in weights else livery.ground)
    if _HEAVY in weights:
        return glyph, Ink(palette.FRONT, palette.FRONT_GROUND, bold=True)
    return glyph, Ink(livery.border, livery.ground)


def _weight(one: str, other: str, owners: Mapping[str, Livery]) -> int:
    if one == other:
        return 0
    at_war = {one, other}.isdisjoint((SEA, NEUTRAL)) and owners.get(one) != owners.get(other)
    return _HEAVY if at_war else _LIGHT

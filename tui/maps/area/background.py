"""Draws the ground: sea and coast, each side's tint, the borders and the front line."""

from collections.abc import Mapping, Set
from itertools import combinations
from typing import NamedTuple

from rich.cells import cell_len

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import AreaMap
from maproom.tui.maps.area.outline import Corners, Outline
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Cell, CellGrid
from maproom.tui.render.look import Look
from maproom.tui.render.palette import Ink, SideColours

# Indexed by the weight of each arm (none, light, heavy) as the base-3 digits up, right, down, left.
_JUNCTIONS = " ╴╸╷╮┑╻┒┓╶─╾╭┬┭┎┰┱╺╼━┍┮┯┏┲┳╵╯┙│┤┥╽┧┪╰┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋"
# Indexed by the quarters that are filled, as the bits north-east, south-west, south-east.
_QUARTERS = " ▗▖▄▝▐▞▟"
_WALLS = {"━": "═", "─": "═", "┃": "║", "│": "║"}
_BROKEN = {"━": "╍", "┃": "╏"}
_LIGHT, _HEAVY = 1, 2
_UNCLAIMED = SideColours(palette.NEUTRAL.back, palette.NEUTRAL.fore, 0, 0, 0)


class Politics(NamedTuple):
    """What a scene adds to the bare ground."""

    liveries: Mapping[str, SideColours]
    """Of every land area."""
    fronts: Set[frozenset[str]]
    walls: Set[frozenset[str]]


def politics_of(area_map: AreaMap, scenario: Scenario, scene: Scene) -> Politics:
    owners, waters = {space.id: space.owner for space in scene.spaces}, area_map.waters()
    colours = {s.id: s.colour or (scenario.side(s.owner).colour if s.owner else None) for s in scene.spaces}
    land = {area.id: colours[area.id] for area in area_map.areas if area.id not in waters}
    liveries = {area: palette.SIDE_COLOURS[colour] if colour else palette.UNALIGNED for area, colour in land.items()}
    fronts = scene.fronts
    if fronts is None:
        fronts = tuple((one, other) for one, other in combinations(land, 2) if owners[one] != owners[other])
    return Politics(liveries, set(map(frozenset, fronts)), set(map(frozenset, scene.walls)))


def draw_ground(outline: Outline, politics: Politics, look: Look) -> CellGrid:
    grid, waters = CellGrid(outline.width, outline.height), outline.waters
    blocks = look.colour and not look.ascii
    drawn: dict[Corners, Cell] = {}
    for y, row in enumerate(outline.corners):
        for x, corners in enumerate(row):
            if blocks and not waters.isdisjoint(corners) and not waters.issuperset(corners):
                grid.rows[y][x] = _coast(outline.quarters(x, y), politics.liveries, waters)
                continue
            if corners not in drawn:
                at_sea = waters.issuperset(corners)
                drawn[corners] = _open_sea(corners, look) if at_sea else _cell(corners, politics, blocks=blocks)
            grid.rows[y][x] = drawn[corners]
    for link, river in outline.rivers.items():
        for (x, y), _ in outline.between[link]:
            grid.rows[y][x] = _river(grid.rows[y][x], look, major=river.major)
    # Without colour, only the waves tell a sea area from a land one.
    choppy = not look.colour and len(waters) > 1
    for x, y in (point for water in waters for point in outline.inside[water]):
        if (x + y) % 2 == 0 if choppy else y % 2 == 0 and (x + 5 * y // 2) % 9 == 0:
            grid.rows[y][x] = ("~", palette.SEA)
    for caption in outline.map.captions:
        x, y = outline.point(caption.column, caption.row)
        at_sea = y < outline.height and x < outline.width and waters.issuperset(outline.corners[y][x])
        text = f" {caption.text} "
        grid.write(x - cell_len(text) // 2, y, [(text, palette.SEA_NAME if at_sea else palette.NEUTRAL)])
    return grid


def _river(border: Cell, look: Look, *, major: bool) -> Cell:
    """A front line still shows on it: by its colour or, without any, by being broken."""
    glyph, ink = border
    water = palette.MAJOR_RIVER if major else palette.MINOR_RIVER
    if ink.bold:
        return glyph if look.colour else _BROKEN.get(glyph, glyph), ink.on(water.back)
    return "≈" if major else "~", water


def _coast(quarters: Corners, liveries: Mapping[str, SideColours], waters: Set[str]) -> Cell:
    land = [ground for ground in quarters if ground not in waters]
    tint = liveries.get(land[0], _UNCLAIMED).ground if land else palette.SEA.fore
    filled = sum(8 >> index for index, ground in enumerate(quarters) if ground not in waters)
    # Many fonts leave a gap above a block, so the top of the cell is the background where it can be.
    if filled & 8:
        return _QUARTERS[15 - filled], Ink(palette.SEA.back, tint)
    return _QUARTERS[filled], Ink(tint, palette.SEA.back)


def _open_sea(corners: Corners, look: Look) -> Cell:
    nw, ne, sw, se = corners
    if nw == ne == sw == se:
        return " ", palette.SEA
    if look.ascii or not look.colour:  # coasts are lines too, then
        return ":" if nw == sw and ne == se else "·", palette.SEA_BORDER
    return "╎" if nw == sw and ne == se else "╌" if nw == ne and sw == se else "·", palette.SEA_BORDER


def _cell(corners: Corners, politics: Politics, *, blocks: bool) -> Cell:
    nw, ne, sw, se = corners
    owners, fronts, walls = politics
    weights = [_weight(a, b, fronts) for a, b in ((nw, ne), (ne, se), (sw, se), (nw, sw))]
    glyph = _JUNCTIONS[sum(weight * 3**power for power, weight in enumerate(reversed(weights)))]
    livery = next((owners[ground] for ground in corners if ground in owners), _UNCLAIMED)
    if frozenset(corners) in walls:
        return _WALLS.get(glyph, glyph), Ink(palette.WALL, palette.FRONT_GROUND if _HEAVY in weights else livery.ground)
    if _HEAVY in weights:
        return glyph, Ink(palette.FRONT, palette.FRONT_GROUND, bold=True)
    tints = [owners.get(ground, _UNCLAIMED).ground for ground in corners]
    if blocks and len(set(tints)) == 2:  # the change of colour is the border
        other = next(tint for tint in tints if tint != tints[0])
        return _QUARTERS[sum(8 >> index for index, tint in enumerate(tints) if tint == other)], Ink(other, tints[0])
    return glyph, Ink(livery.border, livery.ground)


def _weight(one: str, other: str, fronts: Set[frozenset[str]]) -> int:
    if one == other:
        return 0
    return _HEAVY if frozenset((one, other)) in fronts else _LIGHT

"""Draws what never changes: sea and land, scenery, the grid, borders, rivers and fortified sides."""

from maproom.core.maps.geometry import Point
from maproom.core.maps.hex_map import place_of
from maproom.tui.maps.hex.lattice import EAST, NORTH_EAST, NORTH_WEST, SOUTH_EAST, WAYS, WEST, Lattice, neighbours
from maproom.tui.maps.hex.strokes import Feature, stroke
from maproom.tui.maps.hex.terrain import Terrain, scenery
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.look import Look
from maproom.tui.render.palette import Ink

_SLOPES = {1: ("▗", "▖"), 2: ("▗█", "█▖"), 3: (" ▄█", "█▄ ")}
"""By a side's length: what lies below it as it rises, and as it falls."""


class Ground:
    def __init__(self, terrain: Terrain, lattice: Lattice, look: Look) -> None:
        self.terrain, self.lattice, self.look = terrain, lattice, look
        self.grid = CellGrid(*lattice.extent(terrain.columns, terrain.rows))
        self.features: set[Point] = set()
        """The cells that a name should not be written over."""
        for hex_id in terrain.cells:
            self._fill(hex_id)
        for hex_id in terrain.cells:
            self._outline(hex_id)
        self._square_off()

    def _square_off(self) -> None:
        """Carries the ground on into the notches at the map's edges."""
        for row in self.grid.rows:
            paper = next(ink for _, ink in row if ink != palette.TEXT)
            for x, (_, ink) in enumerate(row):
                if ink == palette.TEXT:
                    row[x] = (" ", Ink(paper.fore, paper.back))
                else:
                    paper = ink

    def _fill(self, hex_id: str) -> None:
        ink, shape = self.terrain.ink(hex_id), self.lattice.shape(hex_id)
        sea, glyph = self.terrain.is_sea(hex_id), scenery(self.terrain.ground(hex_id), self.look)
        for x, y in shape.inside:
            self.grid.rows[y][x] = (" ", ink)
        for x, y in shape.inside[:-2]:
            across, down = x - shape.body.x, y - shape.body.y
            if sea and (x, y) == shape.body.centre:
                self.grid.rows[y][x] = ("~", ink)
            elif hex_id in self.terrain.in_play and _is_planted(across, down, self.lattice):
                self.grid.rows[y][x] = (glyph, ink)

    def _outline(self, hex_id: str) -> None:
        terrain, shape, beside = self.terrain, self.lattice.shape(hex_id), neighbours(hex_id)
        features = [terrain.features(hex_id, other) for other in beside]
        for way, other in zip(WAYS, beside, strict=True):
            if way >= WEST or other not in terrain.cells:
                self._side(hex_id, other, way, features[way])
        for end, (point, way) in enumerate(((shape.top, NORTH_WEST), (shape.bottom, SOUTH_EAST))):
            slopes = [feature for each in features[way : way + 2] for feature in each[:1]]
            self._point(hex_id, point, end, slopes, [each for each in beside[way : way + 2] if each in terrain.cells])

    def _side(self, hex_id: str, other: str, way: int, features: list[Feature]) -> None:
        terrain, cells = self.terrain, self.lattice.shape(hex_id).sides[way]
        inks = [terrain.ink(each) for each in (hex_id, other) if each in terrain.cells]
        coast = terrain.is_sea(hex_id) != terrain.is_sea(other) and len(inks) == 2
        if coast and self.look.is_full:
            self._coast(cells, way, *inks)
            return
        paper = self._paper(hex_id, other)
        if not features:
            text, ink = " " * len(cells), paper
        else:
            text, ink = stroke(features[0], self.look).along(self.lattice, way), _ink(features, paper)
        for (x, y), char in zip(cells, text, strict=True):
            self.grid.rows[y][x] = (char, ink)
        if features and features[0] != "grid":
            self.features.update(cells)

    def _coast(self, cells: tuple[Point, ...], way: int, own: Ink, other: Ink) -> None:
        """Only a hex's west and north sides come here, so its own ground is to the right or below."""
        text = "▐" * len(cells) if way in (EAST, WEST) else _SLOPES[len(cells)][way == NORTH_EAST]
        for (x, y), char in zip(cells, text, strict=True):
            self.grid.rows[y][x] = (" ", own) if char == "█" else (char, Ink(own.back, other.back))

    def _point(self, hex_id: str, point: Point, end: int, slopes: list[Feature], beside: list[str]) -> None:
        """A line runs through a point when it runs along the slopes on both sides."""
        terrain, (x, y), large = self.terrain, point, self.lattice.down > 2
        if any(map(terrain.is_sea, (hex_id, *beside))):
            return
        # Alone in a colour of its own, it would stick out like a spike.
        papers = [self._paper(hex_id, other) for other in beside] or [terrain.ink(hex_id)]
        paper = terrain.ink(hex_id) if terrain.ink(hex_id) in papers else papers[0]
        feature = slopes[0] if large and slopes[1:] == slopes[:1] != [] else "grid"
        drawn = (large or not self.look.colour) and (feature != "grid" or hex_id in terrain.in_play)
        self.grid.rows[y][x] = (stroke(feature, self.look).points[end] if drawn else " ", _ink([feature], paper))

    def _paper(self, hex_id: str, other: str) -> Ink:
        """The colour of a side: that of rough ground if it is on both hands, and else of the land to the south."""
        terrain = self.terrain
        hexes = [each for each in (hex_id, other) if each in terrain.cells]
        if terrain.ink(hexes[0]) == terrain.ink(hexes[-1]):
            return terrain.ink(hex_id)
        return terrain.land(max(hexes, key=lambda each: (not terrain.is_sea(each), place_of(each)[::-1])))


def _is_planted(across: int, down: int, lattice: Lattice) -> bool:
    """Scenery stands in staggered rows."""
    return across % 2 == 0 if lattice.down == 2 else (across + 2 * down) % 4 == 1


def _ink(features: list[Feature], paper: Ink) -> Ink:
    """A river or a border that shares its side with something else shows as the colour behind it."""
    if features[0] == "grid":
        return Ink(palette.HEX_GRID.get(paper.back, paper.fore), paper.back)
    back = palette.HEXSIDES_BEHIND[features[1]] if features[1:] else paper.back
    return Ink(palette.HEXSIDES[features[0]], back, bold=True)

"""The picture of a scene on a hex map. Its cities are drawn once; the rest, only where the player is looking."""

from collections import defaultdict
from itertools import chain

from maproom.core.display.scene import Counter, Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.hex_map import hex_at
from maproom.tui.maps.counters import BATTLE, signs
from maproom.tui.maps.hex.background import Ground
from maproom.tui.maps.hex.labels import Lettering, by_rank, city_sign, places_for
from maproom.tui.maps.hex.lattice import EAST, SIZES, WAYS, WEST
from maproom.tui.maps.hex.stacks import Row, rows_of
from maproom.tui.maps.highlights import LIT, SHADED, Highlights, counter_ink
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.palette import Ink

_INWARD = "←↖↗→↘↙"
"""An arrow that comes in by each side."""


def stacks_of(scene: Scene) -> dict[str, list[Counter]]:
    stacks = defaultdict(list)
    for counter in scene.counters:
        if counter.space:
            stacks[counter.space].append(counter)
    return dict(stacks)


class HexPicture:
    def __init__(self, ground: Ground, scenario: Scenario, scene: Scene) -> None:
        self.ground, self.scene, self._scenario = ground, scene, scenario
        self._look, self._shape = ground.look, ground.lattice.shape
        self._spaces = {space.id: space for space in scene.spaces}
        self.stacks = stacks_of(scene)
        self.homes = {counter.id: counter.space for counter in scene.counters if counter.space}
        self._base = ground.grid.cut(Rect(0, 0, ground.grid.width, ground.grid.height))
        self._draw_cities()
        self._grid, self._window = CellGrid(0, 0), Rect(0, 0, 0, 0)

    def draw(self, highlights: Highlights, window: Rect) -> CellGrid:
        self._grid, self._window = self._base.cut(window), window
        seen = self._hexes_in(window)
        cursor = self.homes.get(highlights.cursor or "", highlights.cursor)
        shaded = highlights.overlay.spaces if highlights.overlay else frozenset()
        contested = {space.id for space in self.scene.spaces if space.contested}
        for hexes, tint in (
            (shaded, palette.SHADED_GROUND),
            (contested, palette.CONTESTED_GROUND),
            (highlights.lit | highlights.reported, palette.LIT_GROUND),
            ({cursor, *highlights.held}, palette.CURSOR_GROUND),
        ):
            for hex_id in filter(hexes.__contains__, seen):
                self._tint(hex_id, tint)
        for hex_id in seen:
            self._draw_hex(hex_id, highlights, shaded=hex_id in shaded)
        for arrow in self.scene.arrows:
            self._arrow(arrow.origin, arrow.target, palette.ARROW.on(palette.SIDE_COLOURS[arrow.colour].counter_below))
        if highlights.arrow:
            self._arrow(*highlights.arrow, palette.PLANNED_ARROW)
        if cursor and cursor in seen:
            for way, bracket in ((WEST, "["), (EAST, "]")):
                for point in self._shape(cursor).sides[way]:
                    self._write(point, bracket, palette.CURSOR)
        return self._grid

    def _draw_cities(self) -> None:
        terrain, lattice, taken = self.ground.terrain, self.ground.lattice, set[Point]()
        for hex_id, stack in self.stacks.items():
            shape = self._shape(hex_id)
            covered = len(rows_of(stack, shape.body, self._look))
            tabbed = len(stack) > shape.body.height or any(counter.marks for counter in stack)
            taken.update(shape.inside[: covered * shape.body.width], [shape.top] * tabbed)
        taken.update(self._shape(space.id).bottom for space in self.scene.spaces if space.marks or space.contested)
        for hex_id, city in terrain.cities.items():
            body, space = self._shape(hex_id).body, self._spaces.get(hex_id)
            owner = self._scenario.side(space.owner) if space and space.owner else None
            x, y = body.centre[0] - 1, body.y + (body.height - 1) // 2
            colour = palette.SIDE_COLOURS[owner.colour].counter if owner else palette.PLACE_NAME
            if (x, y) not in taken:
                sign = f"{(owner and owner.emblem) or ' '}{city_sign(city, self._look)} "
                self._base.write(x, y, [(sign, Ink(colour, terrain.ink(hex_id).back, bold=True))])
                taken.update((x + step, y) for step in range(len(sign)))
        lettering = Lettering(self._base, taken, self.ground.features)
        for city in by_rank(terrain.map.cities):
            bodies = [self._shape(hex_id).body for hex_id in city.hexes if hex_id in terrain.cells]
            places = [place for body in bodies for place in places_for(city.name, body, lattice)]
            lettering.write(city.name, places, bold=city.size == "major")
        captions = {each.text: hex_at(each.column, each.row) for each in terrain.map.captions}
        lettering.captions({text: self._shape(at).body.centre for text, at in captions.items() if at in terrain.cells})

    def _hexes_in(self, window: Rect) -> list[str]:
        across, down = self.ground.lattice
        columns = range(max(window.x // across - 1, 0), (window.x + window.width) // across + 1)
        rows = range(max((window.y - 1) // down, 0), (window.y + window.height) // down + 1)
        hexes = (hex_at(column, row) for row in rows for column in columns)
        return [hex_id for hex_id in hexes if hex_id in self.ground.terrain.in_play]

    def _draw_hex(self, hex_id: str, highlights: Highlights, *, shaded: bool) -> None:
        shape, stack = self._shape(hex_id), self.stacks.get(hex_id, [])
        centre = shape.body.centre
        if shaded and not self._look.colour:
            self._sign(SHADED, shape.top, shape.bottom, centre)
        if hex_id in highlights.lit and not self._look.colour:
            self._sign(LIT, *[centre] * (not stack), shape.bottom, shape.top)
        if stack:
            self._draw_stack(hex_id, stack, highlights)
        # The smallest hexes have no room for a badge beside their stacks' signs.
        has_room = self.ground.lattice != SIZES[0] or hex_id == highlights.cursor
        if has_room and (badge := highlights.badge(hex_id)):
            x, y = shape.bottom if stack or hex_id in self.ground.terrain.cities else centre
            self._write((x - len(badge) // 2, y), badge, palette.BADGE)
        elif (space := self._spaces.get(hex_id)) and (space.marks or space.contested):
            marks = signs(space.marks or (BATTLE,), self._look)
            self._write((shape.bottom[0] - len(marks) // 2, shape.bottom[1]), marks, palette.ALARM)

    def _draw_stack(self, hex_id: str, stack: list[Counter], highlights: Highlights) -> None:
        shape = self._shape(hex_id)
        rows = self._rows(hex_id, highlights)
        for index, (counter, text, name_width) in enumerate(rows):
            ink = counter_ink(self._scenario, counter, highlights, below=len(stack) > 1 and index % 2 == 1)
            start = shape.body.centre[0] - len(text) // 2, shape.body.y + index
            self._write(start, text, ink)
            fore = palette.PLACE_NAME if ink == palette.CURSOR else palette.COUNTER_NAME
            self._write(start, text[:name_width], ink._replace(fore=fore, bold=False))
        # The top point takes what the body has no room for.
        marks = signs(tuple(mark for counter in stack for mark in counter.marks), self._look)
        hidden = [mark for mark in marks if all(mark not in row.text for row in rows)]
        tab = str(len(stack)) * (len(stack) > shape.body.height) + "".join(hidden[:1])
        self._write(shape.top, tab, counter_ink(self._scenario, rows[0].counter, highlights))

    def _rows(self, hex_id: str, highlights: Highlights) -> list[Row]:
        wanted = (highlights.cursor, *highlights.held)
        return rows_of(self.stacks[hex_id], self._shape(hex_id).body, self._look, wanted)

    def _arrow(self, origin: str, target: str, ink: Ink) -> None:
        """On the side of its target that faces its origin."""
        if origin == target:
            return
        (x, y), shape = self._shape(origin).top, self._shape(target)
        dx, dy = x - shape.top[0], y - shape.top[1]
        facing = ((2, 0), (1, 3.5), (-1, 3.5), (-2, 0), (-1, -3.5), (1, -3.5))
        way = max(WAYS, key=lambda each: facing[each][0] * dx + facing[each][1] * dy)
        self._write(shape.sides[way][len(shape.sides[way]) // 2], _INWARD[way], ink)

    def _tint(self, hex_id: str, tint: int) -> None:
        shape, window, rows = self._shape(hex_id), self._window, self._grid.rows
        paler = palette.HEX_LIT if tint == palette.LIT_GROUND else {}
        for x, y in chain(shape.inside, *shape.sides):
            char, ink = self._base.rows[y][x]
            if char and window.holds(x, y) and palette.SEA.back not in ink[:2]:
                shown, _ = rows[y - window.y][x - window.x]
                rows[y - window.y][x - window.x] = (shown, ink.on(paler.get(ink.back, tint)))

    def _sign(self, char: str, *places: Point) -> None:
        """In the first of these places that is bare, or else in the first."""
        bare = ((x, y) for x, y in places if self._base.rows[y][x][0] in (" ", "."))
        self._write(next(bare, places[0]), char, palette.KEY)

    def _write(self, point: Point, text: str, ink: Ink) -> None:
        self._grid.write(point[0] - self._window.x, point[1] - self._window.y, [(text, ink)])

"""The picture of a scene: its ground, arrows, titles and counters, with the cursor's highlights."""

from collections import defaultdict
from collections.abc import Iterable, Set

from rich.cells import set_cell_size

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import Area
from maproom.core.maps.geometry import Point, Rect
from maproom.tui.maps.area import labels
from maproom.tui.maps.area.arrows import draw_arrow
from maproom.tui.maps.area.background import draw_ground, politics_of
from maproom.tui.maps.area.outline import Outline
from maproom.tui.maps.counters import BATTLE, signs, stub
from maproom.tui.maps.highlights import SHADED, Highlights, counter_ink
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Cell, CellGrid, Line, clipped, width_of
from maproom.tui.render.look import Look
from maproom.tui.render.palette import Ink

BRIDGE = "H"
LINK = "»"

_LARGE_ROOM = (12, 3)  # the usual area needs this much for two-row counters


class Picture:
    def __init__(self, outline: Outline, scenario: Scenario, scene: Scene, look: Look) -> None:
        self.outline, self.scene = outline, scene
        self._scenario, self._look = scenario, look
        self._spaces = {space.id: space for space in scene.spaces}
        sides = {side.id: side for side in scenario.sides}
        self._emblems = {s.id: sides[s.owner].emblem if s.owner else "" for s in scene.spaces}
        politics = politics_of(outline.map, scenario, scene)
        self._liveries = politics.liveries
        self._ground = draw_ground(outline, politics, look)
        self._beyond: dict[str, list[str]] = defaultdict(list)
        for one, other in outline.map.links:
            self._beyond[one].append(other)
            self._beyond[other].append(one)
        rooms = sorted(outline.rooms.values(), key=lambda room: room.width * room.height)
        usual = rooms[len(rooms) // 2]
        large = usual.width >= _LARGE_ROOM[0] and usual.height >= _LARGE_ROOM[1]
        self._size: labels.Size = "small" if outline.map.small_counters else "large" if large else "usual"
        self._placards = {
            area: labels.arrange(
                room._replace(height=1) if self._spaces[area].lines else room,
                len(self._emblems[area] + area + self._signs(area)),
                [counter for counter in scene.counters if counter.space == area],
                look,
                self._size,
            )
            for area, room in outline.rooms.items()
        }
        placards = self._placards.values()
        self.boxes: dict[str, Rect] = {
            **{placed.counter.id: placed.box for each in placards for placed in each.counters},
            **{counter.id: each.more for each in placards if each.more for counter in each.hidden},
            **outline.rooms,
        }
        """Where each counter and space is. Counters come first, since they lie on top."""

    def draw(self, highlights: Highlights, near: Set[str] = frozenset()) -> CellGrid:
        """The areas `near` are marked as the cursor's neighbours."""
        grid = CellGrid(self.outline.width, self.outline.height)
        grid.paste(0, 0, self._ground)
        for area in self.outline.map.areas:
            self._draw_area(grid, area, highlights, near)
        taken: set[Point] = set()
        for crossings in filter(None, map(self.outline.between.get, self.scene.bridges)):
            grid.write(*crossings[len(crossings) // 2][0], [(BRIDGE, palette.BRIDGE)])
        for arrow in self.scene.arrows:
            ink = palette.ARROW.on(palette.SIDE_COLOURS[arrow.colour].counter_below)
            draw_arrow(grid, self.outline, (arrow.origin, arrow.target), ink, taken)
        if highlights.arrow:
            draw_arrow(grid, self.outline, highlights.arrow, palette.PLANNED_ARROW, taken)
        for name in (*highlights.held, highlights.cursor):
            if name in self.boxes and name not in self._spaces:
                self._bracket(grid, self.boxes[name])
        return grid

    def _signs(self, area: str) -> str:
        space = self._spaces[area]
        return signs((*[BATTLE] * space.contested, *space.marks), self._look)

    def _tint(self, area: str, highlights: Highlights) -> int | None:
        if area == highlights.cursor or area in highlights.held:
            return palette.CURSOR_GROUND
        if area in highlights.lit:
            return palette.LIT_GROUND
        if highlights.overlay and area in highlights.overlay.spaces:
            return palette.SHADED_GROUND
        return palette.CONTESTED_GROUND if self._spaces[area].contested else None

    def _draw_area(self, grid: CellGrid, area: Area, highlights: Highlights, near: Set[str]) -> None:
        ground = palette.SEA.back if area.sea else self._liveries[area.id].ground
        layout = self._placards[area.id]
        if tint := self._tint(area.id, highlights):
            ground = tint_on(ground, tint)
            stippled = tint == palette.SHADED_GROUND and not self._look.colour
            _fill(grid, self.outline.inside[area.id], (SHADED if stippled else " ", Ink(palette.PLACE_NAME, ground)))
        elif area.scenery and self._size != "usual" and self._look.is_full:
            glyph, colour = palette.SCENERY[area.scenery]
            apart = 4 if self._size == "small" else 7
            spots = ((x, y) for x, y in self.outline.inside[area.id] if (x + 3 * y * y) % apart == 0)
            written = {box.y for box in (layout.title, None if self.outline.map.named else layout.name) if box}
            _fill(grid, ((x, y) for x, y in spots if y not in written), (glyph, Ink(colour, ground)))
        if area.sea and ground == palette.SEA.back:  # waves would run into the words
            room = self.outline.rooms[area.id]
            for y in {layout.title.y, *(placed.box.y for placed in layout.counters)}:
                grid.write(room.x, y, [(" " * room.width, palette.SEA)])
        self._signpost(grid, area, ground, near)
        title, named = self._title(area, layout, ground, highlights)
        if area.id in near:
            title = [(title[0][0], palette.NEIGHBOUR), *title[1:]]
        box = _centred(grid, layout.title, title)
        if area.id == highlights.cursor:
            self._bracket(grid, box)
        if layout.name and not named:
            name = labels.best_name(area, layout.name.width)
            _centred(grid, layout.name, [(name, Ink(palette.PLACE_NAME, ground))])
        self._draw_counters(grid, layout, highlights)
        room = self.outline.rooms[area.id]
        for y, line in zip(range(layout.title.y + 1, room.y + room.height), self._spaces[area.id].lines, strict=False):
            _centred(grid, room._replace(y=y), [(clipped(line, room.width), Ink(palette.LABEL, ground))])

    def _signpost(self, grid: CellGrid, area: Area, ground: int, near: Set[str]) -> None:
        """Names the neighbours that it doesn't touch, on a row that is spare."""
        beyond = self._beyond[area.id]
        if beyond and (row := self._placards[area.id].name) and self.outline.map.named:
            room = self.outline.rooms[area.id]
            quiet = Ink(palette.SEA_NAME.fore if ground == palette.SEA.back else palette.PLACE_NAME, ground)
            ink = palette.NEIGHBOUR if set(beyond) <= near and area.id not in near else quiet
            text = clipped(LINK + " ".join(beyond), row.width)
            _centred(grid, row._replace(y=min(row.y + 1, room.y + room.height - 1)), [(text, ink)])

    def _draw_counters(self, grid: CellGrid, layout: labels.Placard, highlights: Highlights) -> None:
        if more := layout.more:
            text, ink = f"+{len(layout.hidden)}", palette.MORE
            if any(counter.id in highlights.lit for counter in layout.hidden):
                ink = ink._replace(fore=palette.LIT_COUNTER, mono="underline")
            for counter in layout.hidden:
                if counter.id == highlights.cursor:
                    text, ink = stub(counter, self._look)[0], palette.CURSOR
            grid.write(more.x, more.y, [(set_cell_size(text, more.width), ink)])
        for counter, box, rows in layout.counters:
            shelf = (box.y - layout.counters[0].box.y) // box.height
            ink = counter_ink(self._scenario, counter, highlights, below=shelf % 2 == 1)
            for offset, row in enumerate(rows):
                grid.write(box.x, box.y + offset, [(row, ink)])

    def _title(self, area: Area, layout: labels.Placard, ground: int, highlights: Highlights) -> tuple[Line, bool]:
        """The fullest title that fits, and whether it has the name in it."""
        mono = "underline" if area.id in highlights.lit else ""
        afloat = ground == palette.SEA.back
        label = Ink(palette.SEA_TITLE if afloat else palette.LABEL, ground, not area.sea, mono or "italic" * area.sea)
        ident = (self._emblems[area.id] + area.id, label)
        figures = Ink(palette.GOLD if afloat else palette.POINTS, ground, bold=True)
        points, marks = (f" {area.vp}" * bool(area.vp), figures), (self._signs(area.id), figures)
        gap = (" " * bool(marks[0]), figures)
        text = highlights.badge(area.id)
        badge = [(" ", figures), (text, palette.BADGE)] if text else []
        width = layout.title.width
        if self.outline.map.named:
            names = (area.name, area.short or area.name, area.id)
            lines = [[(self._emblems[area.id] + name, label), marks, *badge[1:]] for name in names]
            lines += [[ident, *badge[1:]], badge[1:]] if badge else [[(area.id, label), marks]]
            return next((line for line in lines if width_of(line) <= width), [(area.id[:width], label)]), True
        full = [ident, points, gap, marks, *badge]
        name = labels.best_name(area, width - width_of(full) - 1)
        if name and (layout.name is None or name == area.name or layout.counters):
            return [ident, (f" {name}", Ink(palette.PLACE_NAME, ground)), *full[1:]], True
        shorter = (
            [ident, points, marks, *badge],
            [ident, marks, *badge],
            [ident, *badge[1:]] if badge else [ident, marks],
        )
        return next((line for line in (full, *shorter) if width_of(line) <= width), [ident, marks]), False

    def _bracket(self, grid: CellGrid, box: Rect) -> None:
        for y in range(box.y, box.y + box.height):
            for x, bracket in ((box.x - 1, "["), (box.x + box.width, "]")):
                grid.write(x, y, [(bracket, palette.CURSOR)])


def tint_on(ground: int, tint: int) -> int:
    if ground == palette.SEA.back:
        return palette.SEA_TINTS.get(tint, tint)
    return palette.LIT_UNALIGNED if (ground, tint) == (palette.UNALIGNED.ground, palette.LIT_GROUND) else tint


def _fill(grid: CellGrid, points: Iterable[Point], cell: Cell) -> None:
    for x, y in points:
        grid.rows[y][x] = cell


def _centred(grid: CellGrid, box: Rect, line: Line) -> Rect:
    width = width_of(line)
    x = box.x + (box.width - width) // 2
    grid.write(x, box.y, line)
    return Rect(x, box.y, width, 1)

"""The picture of a scene: its ground, arrows, titles and counters, with the cursor's highlights."""

from collections.abc import Iterable

from maproom.core.areamap import Area
from maproom.core.geometry import Box, Point
from maproom.core.scenario import Scenario
from maproom.core.scene import Scene
from maproom.tui import palette
from maproom.tui.board import placard
from maproom.tui.board.arrows import draw_arrow
from maproom.tui.board.counters import BATTLE, signs
from maproom.tui.board.ground import draw_ground
from maproom.tui.board.highlights import SHADED, Highlights, counter_ink
from maproom.tui.board.outline import Outline
from maproom.tui.palette import Ink, Look
from maproom.tui.sheet import Cell, Line, Sheet, width_of

BRIDGE = "H"

_LARGE_ROOM = (12, 3)  # the usual area needs this much for two-row counters


class Picture:
    def __init__(self, outline: Outline, scenario: Scenario, scene: Scene, look: Look) -> None:
        self.outline, self.scene = outline, scene
        self._scenario, self._look = scenario, look
        self._spaces = {space.id: space for space in scene.spaces}
        sides = {side.id: side for side in scenario.sides}
        self._emblems = {s.id: sides[s.owner].emblem if s.owner else "" for s in scene.spaces}
        self._liveries = {s.id: palette.LIVERIES[sides[s.owner].colour] for s in scene.spaces if s.owner}
        self._ground = draw_ground(outline, self._liveries, {frozenset(wall) for wall in scene.walls}, look)
        rooms = sorted(outline.rooms.values(), key=lambda room: room.width * room.height)
        usual = rooms[len(rooms) // 2]
        self._large = usual.width >= _LARGE_ROOM[0] and usual.height >= _LARGE_ROOM[1]
        self._placards = {
            area: placard.arrange(
                room,
                len(self._emblems[area] + area + self._signs(area)),
                [counter for counter in scene.counters if counter.space == area],
                look,
                large=self._large,
            )
            for area, room in outline.rooms.items()
        }
        self.boxes: dict[str, Box] = {
            placed.counter.id: placed.box for each in self._placards.values() for placed in each.counters
        } | outline.rooms
        """Where each counter and space is. Counters come first, since they lie on top."""

    def draw(self, highlights: Highlights) -> Sheet:
        sheet = Sheet(self.outline.width, self.outline.height)
        sheet.paste(0, 0, self._ground)
        for area in self.outline.map.areas:
            self._draw_area(sheet, area, highlights)
        taken: set[Point] = set()
        for crossings in filter(None, map(self.outline.between.get, self.scene.bridges)):
            sheet.write(*crossings[len(crossings) // 2][0], [(BRIDGE, palette.BRIDGE)])
        for arrow in self.scene.arrows:
            ink = palette.ARROW.on(palette.LIVERIES[arrow.colour].counter_below)
            draw_arrow(sheet, self.outline, (arrow.origin, arrow.target), ink, taken)
        if highlights.arrow:
            draw_arrow(sheet, self.outline, highlights.arrow, palette.PLANNED_ARROW, taken)
        for name in (*highlights.held, highlights.cursor):
            if name in self.boxes and name not in self._spaces:
                self._bracket(sheet, self.boxes[name])
        return sheet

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

    def _draw_area(self, sheet: Sheet, area: Area, highlights: Highlights) -> None:
        livery = self._liveries.get(area.id)
        ground = livery.ground if livery else palette.NEUTRAL.back
        layout = self._placards[area.id]
        if tint := self._tint(area.id, highlights):
            ground = tint
            stippled = tint == palette.SHADED_GROUND and not self._look.colour
            _fill(sheet, self.outline.inside[area.id], (SHADED if stippled else " ", Ink(palette.PLACE_NAME, ground)))
        elif area.scenery and self._large and self._look == Look():
            glyph, colour = palette.SCENERY[area.scenery]
            spots = ((x, y) for x, y in self.outline.inside[area.id] if (x + 3 * y * y) % 7 == 0)
            written = {box.y for box in (layout.title, layout.name) if box}
            _fill(sheet, ((x, y) for x, y in spots if y not in written), (glyph, Ink(colour, ground)))
        title, named = self._title(area, layout, ground, highlights)
        box = _centred(sheet, layout.title, title)
        if area.id == highlights.cursor:
            self._bracket(sheet, box)
        if layout.name and not named:
            name = placard.best_name(area, layout.name.width)
            _centred(sheet, layout.name, [(name, Ink(palette.PLACE_NAME, ground))])
        for counter, box, rows in layout.counters:
            shelf = (box.y - layout.counters[0].box.y) // box.height
            ink = counter_ink(self._scenario, counter, highlights, below=shelf % 2 == 1)
            for offset, row in enumerate(rows):
                sheet.write(box.x, box.y + offset, [(row, ink)])

    def _title(self, area: Area, layout: placard.Placard, ground: int, highlights: Highlights) -> tuple[Line, bool]:
        """The fullest title that fits, and whether it has the name in it."""
        mono = "underline" if area.id in highlights.lit else ""
        ident = (self._emblems[area.id] + area.id, Ink(palette.LABEL, ground, bold=True, mono=mono))
        figures = Ink(palette.POINTS, ground, bold=True)
        points, marks = (f" {area.vp}" * bool(area.vp), figures), (self._signs(area.id), figures)
        gap = (" " * bool(marks[0]), figures)
        text = highlights.badge(area.id)
        badge = [(" ", figures), (text, palette.BADGE)] if text else []
        width = layout.title.width
        if self.outline.map.named:
            names = (area.name, area.short or area.name, area.id)
            lines = ([(self._emblems[area.id] + name, ident[1]), marks, *badge[1:]] for name in names)
            return next(
                (line for line in lines if width_of(line) <= width), badge[1:] or [(area.id[:width], ident[1])]
            ), True
        full = [ident, points, gap, marks, *badge]
        name = placard.best_name(area, width - width_of(full) - 1)
        if name and (layout.name is None or name == area.name or layout.counters):
            return [ident, (f" {name}", Ink(palette.PLACE_NAME, ground)), *full[1:]], True
        shorter = (
            [ident, points, marks, *badge],
            [ident, marks, *badge],
            [ident, *badge[1:]] if badge else [ident, marks],
        )
        return next((line for line in (full, *shorter) if width_of(line) <= width), [ident, marks]), False

    def _bracket(self, sheet: Sheet, box: Box) -> None:
        for y in range(box.y, box.y + box.height):
            for x, bracket in ((box.x - 1, "["), (box.x + box.width, "]")):
                sheet.write(x, y, [(bracket, palette.CURSOR)])


def _fill(sheet: Sheet, points: Iterable[Point], cell: Cell) -> None:
    for x, y in points:
        sheet.rows[y][x] = cell


def _centred(sheet: Sheet, box: Box, line: Line) -> Box:
    width = width_of(line)
    x = box.x + (box.width - width) // 2
    sheet.write(x, box.y, line)
    return Box(x, box.y, width, 1)

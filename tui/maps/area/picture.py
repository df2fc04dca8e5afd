"""Draws a scene on an area map: its background, titles, counters and arrows, with the highlights."""

from collections import defaultdict
from collections.abc import Set

from rich.cells import set_cell_size

from maproom.core.display.scene import Counter, Scene, Space
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import Area
from maproom.core.maps.geometry import Point, Rect
from maproom.tui.maps.area.arrows import draw_arrow
from maproom.tui.maps.area.background import draw_background
from maproom.tui.maps.area.colours import highlighted, land_colours
from maproom.tui.maps.area.layout import AreaLayout, CounterSize, lay_out
from maproom.tui.maps.area.outline import Outline
from maproom.tui.maps.area.titles import TitleWriter, fullest_name
from maproom.tui.maps.counters import BATTLE, id_only, mark_symbols
from maproom.tui.maps.highlights import SHADED, Highlights, arrow_style, counter_style
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, Size, clipped, width_of
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle

BRIDGE = "H"
LINK = "»"
"""Comes before the ids of the neighbours that an area doesn't touch."""

_BOX_FOR_LARGE_COUNTERS = Size(12, 3)  # the median area's label box must be this large

_SCENERY = {"forest": "♣", "hills": "^", "marsh": "„"}
# The cells from one piece of scenery to the next, by the size of the counters. Areas of the usual size have no room.
_SCENERY_SPACING: dict[CounterSize, int] = {"small": 4, "large": 7}
_SCENERY_SCATTER = 3  # shifts each row unevenly, so that no columns form


class AreaPicture:
    """One scene on one outline. It does once all that the highlights don't change, so that `draw` is quick."""

    def __init__(self, outline: Outline, scenario: Scenario, scene: Scene, display_options: DisplayOptions) -> None:
        self.outline = outline
        self.scene = scene
        self._scenario = scenario
        self._display_options = display_options
        self._spaces = {space.id: space for space in scene.spaces}
        self._emblems = {space.id: _emblem(space, scenario) for space in scene.spaces}
        self._marks = {space.id: _marks(space, display_options) for space in scene.spaces}
        self._links = _links(outline)
        self._colours = land_colours(outline.map, scenario, scene)
        self._background = draw_background(outline, self._colours, scene, display_options)
        self._counter_size = _counter_size(outline)
        self._layouts = self._lay_out_areas()
        self.boxes = self._find_boxes()
        """Where each counter and space is. Counters come first, since they lie on top."""

    def _lay_out_areas(self) -> dict[str, AreaLayout]:
        counters: dict[str | None, list[Counter]] = defaultdict(list)
        for counter in self.scene.counters:
            counters[counter.space].append(counter)
        layouts = {}
        for area, box in self.outline.label_boxes.items():
            if self._spaces[area].lines:
                box = box._replace(height=1)  # they take all but the title's row
            least_title = self._emblems[area] + area + self._marks[area]
            layouts[area] = lay_out(box, len(least_title), counters[area], self._display_options, self._counter_size)
        return layouts

    def _find_boxes(self) -> dict[str, Rect]:
        boxes = {}
        for layout in self._layouts.values():
            for placed in layout.counters:
                boxes[placed.counter.id] = placed.box
        for layout in self._layouts.values():
            if layout.hidden_count:
                for counter in layout.hidden:
                    boxes[counter.id] = layout.hidden_count
        return boxes | self.outline.label_boxes

    def draw(self, highlights: Highlights, neighbours: Set[str] = frozenset()) -> CellGrid:
        """Draws the whole map, and marks some areas as the `neighbours` of the one under the cursor."""
        grid = self._background.copy()
        for area in self.outline.map.areas:
            self._draw_area(grid, area, highlights, neighbours)
        self._draw_bridges(grid)
        self._draw_arrows(grid, highlights)
        for name in (*highlights.held, highlights.cursor):
            if name in self.boxes and name not in self._spaces:
                _draw_brackets(grid, self.boxes[name])
        return grid

    def _draw_area(self, grid: CellGrid, area: Area, highlights: Highlights, neighbours: Set[str]) -> None:
        background = self._draw_ground(grid, area, highlights)
        self._draw_links(grid, area, background, neighbours)
        self._draw_title(grid, area, background, highlights, neighbours)
        self._draw_counters(grid, self._layouts[area.id], highlights)
        self._draw_lines(grid, area, background)

    def _draw_ground(self, grid: CellGrid, area: Area, highlights: Highlights) -> int:
        """Fills an area with its highlight or its scenery, and returns the colour of its background."""
        background = palette.SEA.background if area.sea else self._colours[area.id].ground
        highlight = self._highlight_of(area.id, highlights)
        if highlight is not None:
            background = highlighted(background, highlight)
            char = SHADED if highlight == palette.SHADED_GROUND and not self._display_options.colour else " "
            cell = (char, CellStyle(palette.PLACE_NAME, background))
            for x, y in self.outline.inside[area.id]:
                grid.rows[y][x] = cell
        elif area.scenery:
            self._draw_scenery(grid, area.id, area.scenery, background)
        if area.sea and background == palette.SEA.background:
            self._clear_waves(grid, area.id)
        return background

    def _highlight_of(self, area: str, highlights: Highlights) -> int | None:
        if area == highlights.cursor or area in highlights.held:
            return palette.CURSOR_GROUND
        if area in highlights.lit:
            return palette.LIT_GROUND
        if highlights.overlay and area in highlights.overlay.spaces:
            return palette.SHADED_GROUND
        if self._spaces[area].contested:
            return palette.CONTESTED_GROUND
        return None

    def _draw_scenery(self, grid: CellGrid, area: str, scenery: str, background: int) -> None:
        spacing = _SCENERY_SPACING.get(self._counter_size)
        if spacing is None or not self._display_options.has_graphics:
            return
        layout = self._layouts[area]
        text_rows = {layout.title.y}
        if layout.spare_row and not self.outline.map.named:
            text_rows.add(layout.spare_row.y)
        cell = (_SCENERY[scenery], CellStyle(palette.SCENERY[scenery], background))
        for x, y in self.outline.inside[area]:
            if (x + _SCENERY_SCATTER * y * y) % spacing == 0 and y not in text_rows:
                grid.rows[y][x] = cell

    def _clear_waves(self, grid: CellGrid, area: str) -> None:
        """Blanks the rows of the title and the counters, where waves would run into the words."""
        box = self.outline.label_boxes[area]
        layout = self._layouts[area]
        text_rows = {placed.box.y for placed in layout.counters}
        text_rows.add(layout.title.y)
        for y in text_rows:
            grid.write(box.x, y, [(" " * box.width, palette.SEA)])

    def _draw_links(self, grid: CellGrid, area: Area, background: int, neighbours: Set[str]) -> None:
        """Names the neighbours that an area doesn't touch, if it has a spare row."""
        linked = self._links.get(area.id)
        spare_row = self._layouts[area.id].spare_row
        if not (linked and spare_row and self.outline.map.named):
            return
        if set(linked) <= neighbours and area.id not in neighbours:
            style = palette.NEIGHBOUR
        elif background == palette.SEA.background:
            style = palette.SEA_NAME
        else:
            style = CellStyle(palette.PLACE_NAME, background)
        box = self.outline.label_boxes[area.id]
        y = min(spare_row.y + 1, box.y + box.height - 1)
        text = clipped(LINK + " ".join(linked), spare_row.width)
        _write_centred(grid, spare_row._replace(y=y), [(text, style)])

    def _draw_title(
        self, grid: CellGrid, area: Area, background: int, highlights: Highlights, neighbours: Set[str]
    ) -> None:
        layout = self._layouts[area.id]
        badge = highlights.badge(area.id)
        is_lit = area.id in highlights.lit
        writer = TitleWriter(area, self._emblems[area.id], self._marks[area.id], badge, background, is_lit=is_lit)
        line, needs_name = writer.by_name(layout) if self.outline.map.named else writer.by_id(layout)
        if area.id in neighbours:
            (label, _), *details = line
            line = [(label, palette.NEIGHBOUR), *details]
        written = _write_centred(grid, layout.title, line)
        if area.id == highlights.cursor:
            _draw_brackets(grid, written)
        if needs_name and layout.spare_row:
            name = fullest_name(area, layout.spare_row.width)
            _write_centred(grid, layout.spare_row, [(name, CellStyle(palette.PLACE_NAME, background))])

    def _draw_counters(self, grid: CellGrid, layout: AreaLayout, highlights: Highlights) -> None:
        if layout.hidden_count:
            self._draw_hidden_count(grid, layout, layout.hidden_count, highlights)
        for counter, box, text in layout.counters:
            row_number = (box.y - layout.counters[0].box.y) // box.height
            style = counter_style(self._scenario, counter, highlights, below=row_number % 2 == 1)
            for y, row in enumerate(text, start=box.y):
                grid.write(box.x, y, [(row, style)])

    def _draw_hidden_count(self, grid: CellGrid, layout: AreaLayout, box: Rect, highlights: Highlights) -> None:
        """Says how many counters are hidden or, if the cursor is on one of them, shows that one."""
        text = f"+{len(layout.hidden)}"
        style = palette.HIDDEN_COUNT
        if any(counter.id in highlights.lit for counter in layout.hidden):
            style = style._replace(foreground=palette.LIT_COUNTER_TEXT, monochrome="underline")
        for counter in layout.hidden:
            if counter.id == highlights.cursor:
                text = id_only(counter, self._display_options)[0]
                style = palette.CURSOR
        grid.write(box.x, box.y, [(set_cell_size(text, box.width), style)])

    def _draw_lines(self, grid: CellGrid, area: Area, background: int) -> None:
        """Writes a space's own lines of text under its title: as many as fit."""
        lines = self._spaces[area.id].lines
        if not lines:
            return
        box = self.outline.label_boxes[area.id]
        rows = range(self._layouts[area.id].title.y + 1, box.y + box.height)
        for y, text in zip(rows, lines, strict=False):
            _write_centred(grid, box._replace(y=y), [(clipped(text, box.width), CellStyle(palette.LABEL, background))])

    def _draw_bridges(self, grid: CellGrid) -> None:
        for areas in self.scene.bridges:
            border = self.outline.borders.get(areas)
            if border:
                middle = border[len(border) // 2]
                grid.write(middle.x, middle.y, [(BRIDGE, palette.BRIDGE)])

    def _draw_arrows(self, grid: CellGrid, highlights: Highlights) -> None:
        taken: set[Point] = set()
        for arrow in self.scene.arrows:
            draw_arrow(grid, self.outline, (arrow.origin, arrow.target), arrow_style(arrow), taken)
        for areas in highlights.plan_arrows:
            draw_arrow(grid, self.outline, areas, palette.PLANNED_ARROW, taken)
        if highlights.arrow:
            draw_arrow(grid, self.outline, highlights.arrow, palette.PLANNED_ARROW, taken)


def _emblem(space: Space, scenario: Scenario) -> str:
    return scenario.side(space.owner).emblem if space.owner else ""


def _marks(space: Space, display_options: DisplayOptions) -> str:
    if space.contested:
        return mark_symbols((BATTLE, *space.marks), display_options)
    return mark_symbols(space.marks, display_options)


def _links(outline: Outline) -> dict[str, list[str]]:
    """For each area that has any, the neighbours that it doesn't touch."""
    links = defaultdict(list)
    for one, other in outline.map.links:
        links[one].append(other)
        links[other].append(one)
    return links


def _counter_size(outline: Outline) -> CounterSize:
    if outline.map.small_counters:
        return "small"
    boxes = sorted(outline.label_boxes.values(), key=lambda box: box.width * box.height)
    median = boxes[len(boxes) // 2]
    if median.width >= _BOX_FOR_LARGE_COUNTERS.width and median.height >= _BOX_FOR_LARGE_COUNTERS.height:
        return "large"
    return "usual"


def _draw_brackets(grid: CellGrid, box: Rect) -> None:
    for y in range(box.y, box.y + box.height):
        grid.write(box.x - 1, y, [("[", palette.CURSOR)])
        grid.write(box.x + box.width, y, [("]", palette.CURSOR)])


def _write_centred(grid: CellGrid, box: Rect, line: Line) -> Rect:
    """Writes a line in the middle of a box's top row, and returns the cells that it took."""
    width = width_of(line)
    x = box.x + (box.width - width) // 2
    grid.write(x, box.y, line)
    return Rect(x, box.y, width, 1)

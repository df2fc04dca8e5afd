"""Draws a scene on an area map: its background, arrows and labels, with the highlights."""

from collections.abc import Set
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.geometry import Rect
from maproom.tui.maps.area.arrows import Arrows
from maproom.tui.maps.area.background import Background
from maproom.tui.maps.area.colours import highlighted, land_colours
from maproom.tui.maps.area.fine.background import FineBackground
from maproom.tui.maps.area.fine.outline import FineOutline
from maproom.tui.maps.area.labels import Labels
from maproom.tui.maps.area.painted.background import PaintedBackground
from maproom.tui.maps.area.painted.outline import PaintedOutline
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle

BRIDGE = "H"

_PLATE_MARGIN = 2  # columns on either side of the label under the cursor
_NO_BADGES = Highlights().badge


class _Drawing(NamedTuple):
    """A grid, with all that it depends on."""

    drawn_for: tuple[Highlights, dict[str, int], list[str]]
    grid: CellGrid


class AreaPicture:
    """One scene on one outline. It does once all that the highlights don't change, so that `draw` is quick."""

    def __init__(
        self, outline: PaintedOutline | FineOutline, scenario: Scenario, scene: Scene, display_options: DisplayOptions
    ) -> None:
        self.outline = outline
        self.scene = scene
        self._colours = land_colours(outline.map, scenario, scene)
        self._labels = Labels(outline, scenario, scene, self._colours, display_options)
        self._background: Background
        if isinstance(outline, FineOutline):
            self._background = FineBackground(outline, self._colours, scene, display_options, self._labels)
        else:
            self._background = PaintedBackground(outline, self._colours, scene, display_options, self._labels)
        self._arrows = Arrows(outline, self._labels, scenario, scene, display_options, self._background.city_cells)
        self._steady: _Drawing | None = None
        self._contested = [space.id for space in scene.spaces if space.contested]
        self.boxes = self._labels.counter_boxes() | {area: each.box for area, each in self._labels.layouts.items()}
        """Where each counter and each area's label is. Counters come first, since they lie on top."""
        self.centres = {name: box.centre for name, box in self.boxes.items()}

    def names_at(self, x: int, y: int) -> list[str]:
        """The ids of the counters, and then of the area, at a cell."""
        if not (0 <= x < self.outline.width and 0 <= y < self.outline.height):
            return []
        names = [name for name, box in self.boxes.items() if box.holds(x, y)]
        grounds = self.outline.grounds_at(x, y)
        ground = max(grounds, key=grounds.count)
        if not names and ground in self._labels.layouts:
            return [ground]
        return names

    def label_of(self, name: str) -> Rect | None:
        """The rectangle round the title and counters of an area, or of a counter's area, if it is on this map."""
        area = self._labels.area_of(name)
        return self._labels.box_of_words(area) if area and area in self._labels.layouts else None

    def draw(self, highlights: Highlights, neighbours: Set[str] = frozenset()) -> CellGrid:
        """Draws the whole map, and marks some areas as the `neighbours` of the one under the cursor."""
        grounds = self._ground_highlights(highlights)
        cursor = highlights.cursor if highlights.cursor in self._labels.layouts else None
        with_cursor = grounds | {cursor: palette.CURSOR_GROUND} if cursor else grounds
        has_plate = isinstance(self.outline, FineOutline)
        grid = self._without_cursor(highlights, grounds if has_plate else with_cursor).copy()
        if cursor and has_plate:
            self._draw_cursor_plate(grid, cursor)
        if highlights.arrow:
            self._arrows.draw_planned(grid, highlights.arrow)
        cursors_area = self._labels.area_of(highlights.cursor)
        areas = [area for area in (*neighbours, cursors_area) if area and area in self._labels.layouts]
        self._labels.draw(grid, areas, highlights, with_cursor, neighbours)
        return grid

    def _without_cursor(self, highlights: Highlights, grounds: dict[str, int]) -> CellGrid:
        """All that a move of the cursor leaves as it is. It is kept, and must not be drawn on."""
        badges = [highlights.badge(area) for area in self._labels.layouts]
        steady = replace(highlights, cursor=None, arrow=None, badge=_NO_BADGES)
        if self._steady is None or self._steady.drawn_for != (steady, grounds, badges):
            grid = self._background.draw(grounds)
            self._arrows.draw(grid, highlights)
            self._draw_bridges(grid)
            self._labels.draw(grid, self._labels.layouts, replace(highlights, cursor=None), grounds)
            self._steady = _Drawing((steady, grounds, badges), grid)
        return self._steady.grid

    def _ground_highlights(self, highlights: Highlights) -> dict[str, int]:
        """The highlight of each area that has one, apart from the cursor's."""
        grounds = dict.fromkeys(self._contested, palette.CONTESTED_GROUND)
        if highlights.overlay:
            grounds |= dict.fromkeys(highlights.overlay.spaces, palette.SHADED_GROUND)
        grounds |= dict.fromkeys(highlights.lit, palette.LIT_GROUND)
        grounds |= dict.fromkeys(highlights.held, palette.CURSOR_GROUND)
        return {area: highlight for area, highlight in grounds.items() if area in self._labels.layouts}

    def _draw_cursor_plate(self, grid: CellGrid, area: str) -> None:
        """Colours just the ground behind a label. To recolour a natural shape would take a slow link too long."""
        ground = self._colours[area].ground if area in self._colours else palette.SEA.background
        style = CellStyle(palette.PLACE_NAME, highlighted(ground, palette.CURSOR_GROUND))
        block = self._labels.box_of_words(area)
        plate = block._replace(x=block.x - _PLATE_MARGIN, width=block.width + 2 * _PLATE_MARGIN)
        for y in range(plate.y, plate.y + plate.height):
            columns = range(max(plate.x, 0), min(plate.x + plate.width, grid.width))
            margins = [x for x in columns if not block.holds(x, y)]
            grid.write(block.x, y, [(" " * block.width, style)])
            for x in margins:
                if not self._is_kept_under_plate(grid, x, y):
                    grid.write(x, y, [(" ", style)])

    def _is_kept_under_plate(self, grid: CellGrid, x: int, y: int) -> bool:
        """Whether a cell has another label's word, or a piece of an arrow."""
        _, style = grid.rows[y][x]
        return (x, y) in self._labels.written or style.bold

    def _draw_bridges(self, grid: CellGrid) -> None:
        for areas in self.scene.bridges:
            border = [cell for cell in self.outline.borders.get(areas, ()) if cell not in self._labels.reserved]
            if border:
                x, y = border[len(border) // 2]
                grid.write(x, y, [(BRIDGE, palette.BRIDGE)])

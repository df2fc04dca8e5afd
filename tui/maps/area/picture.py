"""Draws a scene on an area map: its background, arrows and labels, with the highlights."""

from collections.abc import Set

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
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


class AreaPicture:
    """One scene on one outline. It does once all that the highlights don't change, so that `draw` is quick."""

    def __init__(
        self, outline: PaintedOutline | FineOutline, scenario: Scenario, scene: Scene, display_options: DisplayOptions
    ) -> None:
        self.outline = outline
        self.scene = scene
        self._colours = land_colours(outline.map, scenario, scene)
        self._labels = Labels(outline, scenario, scene, self._colours, display_options)
        self._arrows = Arrows(outline, self._labels, scenario, scene, display_options)
        self._background: Background
        if isinstance(outline, FineOutline):
            self._background = FineBackground(outline, self._colours, scene, display_options, self._labels)
        else:
            self._background = PaintedBackground(outline, self._colours, scene, display_options, self._labels)
        self._contested = [space.id for space in scene.spaces if space.contested]
        self.boxes = self._labels.counter_boxes() | {area: each.box for area, each in self._labels.layouts.items()}
        """Where each counter and each area's label is. Counters come first, since they lie on top."""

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

    def draw(self, highlights: Highlights, neighbours: Set[str] = frozenset()) -> CellGrid:
        """Draws the whole map, and marks some areas as the `neighbours` of the one under the cursor."""
        grounds = self._ground_highlights(highlights)
        cursor = highlights.cursor if highlights.cursor in self._labels.layouts else None
        with_cursor = grounds | {cursor: palette.CURSOR_GROUND} if cursor else grounds
        if cursor and isinstance(self.outline, FineOutline):
            grid = self._background.draw(grounds)
            self._draw_cursor_plate(grid, cursor)
        else:
            grid = self._background.draw(with_cursor)
        self._arrows.draw(grid, highlights)
        self._draw_bridges(grid)
        self._labels.draw(grid, highlights, with_cursor, neighbours)
        return grid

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
        for y in range(block.y, block.y + block.height):
            grid.write(block.x - _PLATE_MARGIN, y, [(" " * (block.width + 2 * _PLATE_MARGIN), style)])

    def _draw_bridges(self, grid: CellGrid) -> None:
        for areas in self.scene.bridges:
            border = [cell for cell in self.outline.borders.get(areas, ()) if cell not in self._labels.reserved]
            if border:
                x, y = border[len(border) // 2]
                grid.write(x, y, [(BRIDGE, palette.BRIDGE)])

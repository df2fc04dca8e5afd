"""Draws what lies under the labels from a finer picture: coasts, borders, the front line, rivers and cities."""

from collections.abc import Mapping, Set

from maproom.core.display.scene import Scene
from maproom.core.maps.area_map import NEUTRAL
from maproom.core.maps.geometry import Point
from maproom.tui.maps.area import background
from maproom.tui.maps.area.background import Background
from maproom.tui.maps.area.colours import highlighted
from maproom.tui.maps.area.dots import braille
from maproom.tui.maps.area.fine.cities import city_characters
from maproom.tui.maps.area.fine.edges import EdgePainter
from maproom.tui.maps.area.fine.outline import FineOutline
from maproom.tui.maps.area.labels import Labels
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Cell
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle, SideColours

_SCENERY_SPACING = 6

_Detail = tuple[str, int]
"""A character and its colour, to go on whatever colour the ground has."""


class FineBackground(Background):
    """A highlight fills an area right up to its borders."""

    def __init__(
        self,
        outline: FineOutline,
        colours: Mapping[str, SideColours],
        scene: Scene,
        display_options: DisplayOptions,
        labels: Labels | None,
    ) -> None:
        """Without `labels`, nothing is drawn inside the areas, and no captions."""
        super().__init__(outline, colours, scene, display_options)
        self._outline = outline
        self._edge_painter = EdgePainter(outline, self._fronts, self._walls, display_options)
        self._usual_colours = {area: shades.ground for area, shades in colours.items()}
        self._usual_colours |= dict.fromkeys(outline.waters, palette.SEA.background)
        self._usual_colours[NEUTRAL] = palette.NEUTRAL.background
        self._shown_colours = dict(self._usual_colours)
        self._rivers_in_play: set[Point] = set()
        self._details = self._find_details(labels) if labels else {}
        self._captions = outline.picture.captions if labels else ()
        self._repaint(self._usual_colours.keys())

    def _find_details(self, labels: Labels) -> dict[Point, _Detail]:
        """What is drawn inside the areas. Each kind covers those before it."""
        outline = self._outline
        details = dict.fromkeys(
            background.waves(outline, self._display_options), (background.WAVE, palette.SEA.foreground)
        )
        if self._display_options.has_graphics and outline.is_roomy:
            for point, char, colour in background.scenery(outline, _SCENERY_SPACING):
                details[point] = (char, colour)
        details = {point: detail for point, detail in details.items() if point not in labels.reserved}
        if self._display_options.has_graphics:
            details |= self._frontiers_and_rivers(labels)
        if not self._display_options.ascii:  # there, a city would be one more mark among the borders
            cities = city_characters(outline, labels)
            self.city_cells = cities.keys()
            for point, char in cities.items():
                details[point] = (char, palette.CITY)
        return details

    def _frontiers_and_rivers(self, labels: Labels) -> dict[Point, _Detail]:
        """No line is drawn where it could be taken for a border, or for a river that the rules know."""
        outline = self._outline
        out_of_play = set(outline.inside[NEUTRAL])
        details = {}
        for point, dots in outline.frontier_dots.items():
            if point in out_of_play:
                details[point] = (braille(dots), palette.NEUTRAL.foreground)
        for point, dots in outline.river_dots.items():
            if point in out_of_play:
                details[point] = (braille(dots), palette.RIVER_OUT_OF_PLAY)
            elif not (outline.rivers or point in labels.written or outline.grounds_at(*point)[0] in outline.waters):
                details[point] = (braille(dots), palette.SCENIC_RIVER)
                self._rivers_in_play.add(point)
        return details

    def _repaint(self, grounds: Set[str]) -> None:
        edges: set[Point] = set()
        for ground in grounds:
            colour = self._usual_colours[ground]
            if ground in self._highlights:
                colour = highlighted(colour, self._highlights[ground])
            self._shown_colours[ground] = colour
            self._paint_inside(ground, colour)
            edges |= self._outline.edges_of[ground]
        for x, y in edges:
            self._grid.rows[y][x] = self._edge_cell((x, y))
        if grounds:
            for caption in self._captions:
                background.write_caption(self._grid, self._outline, caption.name, self._outline.cell_of(caption))

    def _paint_inside(self, ground: str, colour: int) -> None:
        rows = self._grid.rows
        blank = (self._filling(ground), CellStyle(palette.PLACE_NAME, colour))
        for point in self._outline.inside[ground]:
            x, y = point
            if point in self._details:
                char, foreground = self._details[point]
                rows[y][x] = (char, CellStyle(foreground, colour))
            else:
                rows[y][x] = blank

    def _edge_cell(self, point: Point) -> Cell:
        char, style = self._edge_painter.cell(point, self._shown_colours)
        if char == " " and point in self._details and style.background in palette.LIGHT_GROUNDS:
            char, foreground = self._details[point]
            style = CellStyle(foreground, style.background)
        elif style.foreground == palette.THIN_BORDER and point in self._rivers_in_play:
            style = CellStyle(palette.RIVER_ON_BORDER, style.background)
        return char, style

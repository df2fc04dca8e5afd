"""An area map in the room that the screen gives it: scaled to fit or, failing that, scrolled."""

from collections.abc import Mapping
from functools import lru_cache, partial

from maproom.core.areamap import AreaMap
from maproom.core.geometry import Box, Point
from maproom.core.scenario import Scenario
from maproom.core.scene import Scene
from maproom.tui.board.highlights import Highlights
from maproom.tui.board.outline import Outline, fitted
from maproom.tui.board.picture import Picture
from maproom.tui.board.viewport import Spot, Viewport
from maproom.tui.palette import Look
from maproom.tui.sheet import Sheet

_MARGIN = (14, 4)  # cells kept between the cursor and the edge


class AreaView(Viewport):
    def __init__(self, area_map: AreaMap, scenario: Scenario, look: Look) -> None:
        self._map, self._scenario, self._look = area_map, scenario, look
        self._outlines = lru_cache(2)(partial(Outline, area_map))
        self._outline: Outline | None = None
        self._picture: Picture | None = None
        self._scroll: Point | None = None

    def fit(self, width: int, height: int) -> Point:
        across, down = fitted(self._map, width, height)
        return min(width, across), min(height, down)

    def draw(self, scene: Scene, highlights: Highlights, width: int, height: int) -> Sheet:
        sheet = Sheet(*self.fit(width, height))
        outline = self._outlines(*fitted(self._map, width, height, whole=highlights.overview))
        if outline is not self._outline:
            self._outline, self._picture, self._scroll = outline, None, None
        picture = self._picture_of(scene)
        attended = highlights.cursor or min(highlights.reported or highlights.lit, default="")
        self._follow(picture.boxes.get(attended), sheet, outline)
        x, y = self._scroll or (0, 0)
        sheet.paste(-x, -y, picture.draw(highlights))
        return sheet

    def _follow(self, box: Box | None, window: Sheet, outline: Outline) -> None:
        """It keeps still until the cursor nears an edge, and then centres it."""
        if box is None and self._scroll:
            return
        spot = box.centre if box else (outline.width // 2, outline.height // 2)
        axes = zip(
            spot,
            self._scroll or (-999, -999),
            _MARGIN,
            (window.width, window.height),
            (outline.width, outline.height),
            strict=True,
        )
        x, y = (
            max(0, min(old if margin <= at - old < size - margin else at - size // 2, whole - size))
            for at, old, margin, size, whole in axes
        )
        self._scroll = x, y

    def names_at(self, scene: Scene, x: int, y: int) -> list[str]:
        boxes, (left, top) = self._picture_of(scene).boxes, self._scroll or (0, 0)
        return [name for name, box in boxes.items() if box.holds(x + left, y + top)]

    def _spots(self, scene: Scene) -> Mapping[str, Spot]:
        return {name: box.centre for name, box in self._picture_of(scene).boxes.items()}

    def _picture_of(self, scene: Scene) -> Picture:
        self._outline = self._outline or self._outlines(*fitted(self._map, 0, 0))
        if self._picture is None or self._picture.scene is not scene:
            self._picture = Picture(self._outline, self._scenario, scene, self._look)
        return self._picture

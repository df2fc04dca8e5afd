"""An area map in the room that the screen gives it: scaled to fit or, failing that, scrolled."""

from collections.abc import Mapping

from maproom.core.areamap import AreaMap
from maproom.core.geometry import Point
from maproom.core.scenario import Scenario
from maproom.core.scene import Scene
from maproom.tui.board.highlights import Highlights
from maproom.tui.board.outline import Outline, fitted
from maproom.tui.board.picture import Picture
from maproom.tui.board.viewport import Spot, Viewport
from maproom.tui.palette import Look
from maproom.tui.sheet import Sheet


class AreaView(Viewport):
    def __init__(self, area_map: AreaMap, scenario: Scenario, look: Look) -> None:
        self._map, self._scenario, self._look = area_map, scenario, look
        self._room: Point | None = None
        self._outline: Outline | None = None
        self._picture: Picture | None = None
        self._scroll = (0, 0)

    def fit(self, width: int, height: int) -> Point:
        if self._outline is None or self._room != (width, height):
            self._room, self._picture = (width, height), None
            self._outline = Outline(self._map, *fitted(self._map, width, height))
        return min(width, self._outline.width), min(height, self._outline.height)

    def draw(self, scene: Scene, highlights: Highlights, width: int, height: int) -> Sheet:
        sheet = Sheet(*self.fit(width, height))
        picture = self._picture_of(scene)
        if box := picture.boxes.get(highlights.cursor or min(highlights.lit, default="")):
            x, y = box.centre
            self._scroll = (
                max(0, min(x - sheet.width // 2, picture.outline.width - sheet.width)),
                max(0, min(y - sheet.height // 2, picture.outline.height - sheet.height)),
            )
        sheet.paste(-self._scroll[0], -self._scroll[1], picture.draw(highlights))
        return sheet

    def names_at(self, scene: Scene, x: int, y: int) -> list[str]:
        boxes = self._picture_of(scene).boxes
        return [name for name, box in boxes.items() if box.holds(x + self._scroll[0], y + self._scroll[1])]

    def _spots(self, scene: Scene) -> Mapping[str, Spot]:
        return {name: box.centre for name, box in self._picture_of(scene).boxes.items()}

    def _picture_of(self, scene: Scene) -> Picture:
        if self._outline is None:
            self.fit(0, 0)
        assert self._outline is not None
        if self._picture is None or self._picture.scene is not scene:
            self._picture = Picture(self._outline, self._scenario, scene, self._look)
        return self._picture

"""The map in the room that the screen gives it: scaled to fit or, failing that, scrolled."""

from collections.abc import Iterable

from maproom.core.areamap import AreaMap
from maproom.core.geometry import Point
from maproom.core.scenario import Scenario
from maproom.core.scene import Scene
from maproom.tui.board.outline import Outline, fitted
from maproom.tui.board.picture import Highlights, Picture
from maproom.tui.palette import Look
from maproom.tui.sheet import Sheet

_CELL_ASPECT = 2  # a cell is twice as tall as it is wide
_SIDEWAYS_COST = 2


class Viewport:
    def __init__(self, area_map: AreaMap, scenario: Scenario, look: Look) -> None:
        self._map, self._scenario, self._look = area_map, scenario, look
        self._room: Point | None = None
        self._outline: Outline | None = None
        self._picture: Picture | None = None
        self._scroll = (0, 0)

    def fit(self, width: int, height: int) -> Point:
        """How much of this room the map will fill."""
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
        """The counter and the space under a point of the viewport."""
        boxes = self._picture_of(scene).boxes
        return [name for name, box in boxes.items() if box.holds(x + self._scroll[0], y + self._scroll[1])]

    def toward(self, scene: Scene, start: str, among: Iterable[str], way: Point) -> str | None:
        """What an arrow key should reach: the nearest thing that way, or None if there is none."""
        boxes = self._picture_of(scene).boxes
        if start not in boxes:
            return None
        here = boxes[start].centre
        costs = []
        for name in filter(boxes.__contains__, among):
            dx, dy = boxes[name].centre[0] - here[0], (boxes[name].centre[1] - here[1]) * _CELL_ASPECT
            ahead, aside = dx * way[0] + dy * way[1], abs(dx * way[1] + dy * way[0])
            if ahead > 0:
                costs.append((ahead + _SIDEWAYS_COST * aside, name))
        return min(costs)[1] if costs else None

    def _picture_of(self, scene: Scene) -> Picture:
        if self._outline is None:
            self.fit(0, 0)
        assert self._outline is not None
        if self._picture is None or self._picture.scene is not scene:
            self._picture = Picture(self._outline, self._scenario, scene, self._look)
        return self._picture

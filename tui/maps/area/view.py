"""An area map in the room that the screen gives it: scaled to fit or, failing that, scrolled, a theatre at a time."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.geometry import Point, Rect
from maproom.tui.maps.area.outline import Outline, fitted, too_fine
from maproom.tui.maps.area.overview import Miniature
from maproom.tui.maps.area.picture import Picture
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewport import Spot, Viewport, nearest
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, width_of
from maproom.tui.render.look import Look

_MARGIN = (14, 4)  # cells kept between the cursor and the edge


class AreaView(Viewport):
    def __init__(self, area_map: AreaMap, scenario: Scenario, look: Look) -> None:
        self._scenario, self._look = scenario, look
        self.scrolls = area_map.scrolls
        self._parts = parts = area_map.parts()
        self._homes = {area.id: name for name, part in parts.items() for area in part.areas}
        # Where every border can be seen, the neighbours need no pointing out.
        self._borders = area_map.borders() if area_map.links or area_map.barriers else {}
        self._outlines = lru_cache(2 * len(parts))(lambda name, width, height: Outline(parts[name], width, height))
        self._theatre = next(iter(parts))
        self._room: Point = (0, 0)
        self._whole = False
        self._pictures: dict[str, Picture] = {}
        self._miniature: Miniature | None = None
        """While it is shown in place of the picture."""
        self._scroll: Point | None = None

    def fit(self, width: int, height: int) -> Point:
        across, down = map(max, zip(*(fitted(part, width, height) for part in self._parts.values()), strict=True))
        return min(width, across), min(height, down)

    def draw(self, scene: Scene, highlights: Highlights, width: int, height: int) -> CellGrid:
        grid, homes = CellGrid(*self.fit(width, height)), self._homes_in(scene)
        attended = self._attended(highlights, homes)
        theatre = homes.get(attended, self._theatre)
        size = fitted(part := self._parts[theatre], width, height, whole=True)
        tiny = highlights.overview and too_fine(part, *size)
        shown = theatre, (width, height), highlights.overview and not tiny
        if shown != (self._theatre, self._room, self._whole) or tiny:
            self._scroll = None
        self._theatre, self._room, self._whole = shown
        near = frozenset(() if highlights.lit or highlights.held else self._borders.get(highlights.cursor or "", ()))
        if tiny:
            old = self._miniature
            self._miniature = old if old and (old.map, old.size) == (part, size) else Miniature(part, size)
            grid.paste(0, 0, self._miniature.draw(self._scenario, scene, highlights, near, self._look))
        else:
            self._miniature, picture = None, self._picture_of(scene, theatre)
            self._follow(picture.boxes.get(attended), grid, picture.outline)
            x, y = self._scroll or (0, 0)
            grid.paste(-x, -y, picture.draw(highlights, near))
        if theatre:
            label = [(f" {theatre} ", palette.THEATRE_NAME)]
            grid.write(grid.width - width_of(label), 0, label)
        return grid

    def _attended(self, highlights: Highlights, homes: Mapping[str, str]) -> str:
        """Of several, one in the theatre that is shown already."""
        names = highlights.reported or highlights.lit
        return highlights.cursor or min(names, key=lambda name: (homes.get(name) != self._theatre, name), default="")

    def _homes_in(self, scene: Scene) -> dict[str, str]:
        """The theatre of each space and counter."""
        return self._homes | {counter.id: self._homes[counter.space] for counter in scene.counters if counter.space}

    def _follow(self, box: Rect | None, window: CellGrid, outline: Outline) -> None:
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
        if self._miniature:
            return self._miniature.names_at(x, y)
        boxes, (left, top) = self._picture_of(scene, self._theatre).boxes, self._scroll or (0, 0)
        return [name for name, box in boxes.items() if box.holds(x + left, y + top)]

    def toward(self, scene: Scene, start: str, among: Iterable[str], way: Point) -> str | None:
        """Past the last choice to the east or west lies the next theatre, and so round the world."""
        homes, among, theatres = self._homes_in(scene), list(among), list(self._parts)
        if start not in homes:
            return None
        here = self._spots(scene, homes[start])
        if (found := nearest(here, start, among, way)) or not way[0]:
            return found
        place, level = theatres.index(homes[start]), here[start][1]
        for step in range(1, len(theatres)):
            spots = self._spots(scene, theatres[(place + step * way[0]) % len(theatres)])
            if there := [name for name in among if name in spots]:
                linked = [name for name in there if name in self._borders.get(start, ())]
                return min(linked or there, key=lambda name: way[0] * spots[name][0] + 2 * abs(spots[name][1] - level))
        return None

    def _spots(self, scene: Scene, theatre: str = "") -> Mapping[str, Spot]:
        return {name: box.centre for name, box in self._picture_of(scene, theatre or self._theatre).boxes.items()}

    def _picture_of(self, scene: Scene, theatre: str) -> Picture:
        outline = self._outlines(theatre, *fitted(self._parts[theatre], *self._room, whole=self._whole))
        picture = self._pictures.get(theatre)
        if picture is None or picture.scene is not scene or picture.outline is not outline:
            picture = self._pictures[theatre] = Picture(outline, self._scenario, scene, self._look)
        return picture

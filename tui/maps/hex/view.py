"""A hex map in the room that the screen gives it. It keeps still until the cursor nears an edge."""

from collections.abc import Iterable, Mapping
from statistics import median_low

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.hex_map import HexMap, place_of
from maproom.tui.maps.hex.background import Ground
from maproom.tui.maps.hex.lattice import SIZES, Lattice
from maproom.tui.maps.hex.overview import Overview
from maproom.tui.maps.hex.picture import HexPicture
from maproom.tui.maps.hex.stacks import rows_of
from maproom.tui.maps.hex.terrain import Terrain
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewport import Spot, Viewport
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.look import Look

_LEAST_SEEN = (13, 10)  # hexes; they are drawn larger only while this many fit
_HAIR = 0.01


class HexView(Viewport):
    overview_stride = 2

    def __init__(self, chart: HexMap, scenario: Scenario, look: Look) -> None:
        self._terrain, self._scenario, self._look = Terrain(chart), scenario, look
        self.scrolls = chart.scrolls
        self._lattice = SIZES[0]
        self._zoomed: Lattice | None = None
        self._grounds: dict[Lattice, Ground] = {}
        self._picture: HexPicture | None = None
        self._overview: Overview | None = None
        self._window: Rect | None = None
        self._shown = Highlights()

    def fit(self, width: int, height: int) -> Point:
        roomy = [s for s in SIZES if width >= s.across * _LEAST_SEEN[0] and height >= s.down * _LEAST_SEEN[1]]
        lattice = self._zoomed or max(roomy, default=SIZES[0])
        if lattice != self._lattice:
            self._lattice, self._window = lattice, None
        whole = self._extent
        return min(width, whole[0]), min(height, whole[1])

    def zoom(self, by: int) -> bool:
        place = SIZES.index(self._lattice) + by
        self._zoomed = SIZES[max(0, min(place, len(SIZES) - 1))]
        return 0 <= place < len(SIZES)

    def draw(self, scene: Scene, highlights: Highlights, width: int, height: int) -> CellGrid:
        room, self._shown = self.fit(width, height), highlights
        picture = self._picture_of(scene)
        window = self._window = self._following(picture, highlights, room)
        if not highlights.overview:
            return picture.draw(highlights, window)
        if self._overview is None or self._overview.room != room:
            self._overview = Overview(self._terrain, self._scenario, self._look, room)
        (wide, tall), (x, y, _, _) = self._extent, window
        return self._overview.draw(scene, highlights, (x / wide, y / tall, (x + room[0]) / wide, (y + room[1]) / tall))

    def names_at(self, scene: Scene, x: int, y: int) -> list[str]:
        window = self._window
        if window is None or not window.holds(x + window.x, y + window.y):
            return []
        if self._shown.overview and self._overview:
            hex_id = self._overview.hex_under(x, y)
            return [hex_id] * (hex_id in self._terrain.in_play)
        hex_id = self._lattice.hex_under(x + window.x, y + window.y)
        if hex_id not in self._terrain.in_play:
            return []
        stack, body = self._picture_of(scene).stacks.get(hex_id, []), self._lattice.shape(hex_id).body
        rows = enumerate(rows_of(stack, body, self._look, [self._shown.cursor]), body.y)
        clicked = [row.counter for at, row in rows if at == y + window.y]
        return [*(counter.id for counter in (*clicked, *stack)), hex_id]

    def toward(self, scene: Scene, start: str, among: Iterable[str], way: Point) -> str:
        """At the last choice the cursor stays, as a leap across a scrolling map would lose the player."""
        return super().toward(scene, start, among, way) or start

    def _spots(self, scene: Scene) -> Mapping[str, Spot]:
        """Odd rows lean a hair to the left, so that up and down keep to a column; and go through a stack."""
        spots: dict[str, Spot] = {}
        for hex_id in self._terrain.in_play:
            column, row = place_of(hex_id)
            spots[hex_id] = 4 * column + row % 2 * (2 - _HAIR), 2 * row
        for hex_id, stack in self._picture_of(scene).stacks.items():
            x, y = spots[hex_id]
            spots |= {counter.id: (x, y + _HAIR * index) for index, counter in enumerate(stack)}
        return spots

    @property
    def _extent(self) -> Point:
        return self._lattice.extent(self._terrain.columns, self._terrain.rows)

    def _picture_of(self, scene: Scene) -> HexPicture:
        if self._lattice not in self._grounds:
            self._grounds[self._lattice] = Ground(self._terrain, self._lattice, self._look)
        ground = self._grounds[self._lattice]
        if self._picture is None or self._picture.scene is not scene or self._picture.ground is not ground:
            self._picture = HexPicture(ground, self._scenario, scene)
        return self._picture

    def _following(self, picture: HexPicture, highlights: Highlights, room: Point) -> Rect:
        """A scroll redraws every cell, so it is rare and goes far: it brings the cursor to the middle."""
        old = self._window if self._window and self._window[2:] == room and not highlights.overview else None
        wanted: list[Iterable[str]] = [[highlights.cursor or ""], highlights.reported, highlights.held]
        wanted += [] if old else [picture.stacks, self._terrain.in_play]
        for names in wanted:
            hexes = (picture.homes.get(name, name) for name in names)
            if points := [self._lattice.shape(each).body.centre for each in hexes if each in self._terrain.cells]:
                break
        else:
            return old or Rect(0, 0, *room)
        x, y = (self._scrolled(axis, _most_central(points), room, old) for axis in (0, 1))
        return Rect(x, y, *room)

    def _scrolled(self, axis: int, point: Point, room: Point, old: Rect | None) -> int:
        margin = min(self._lattice[axis] * 3 // 2, room[axis] // 3)
        if old and old[axis] + margin <= point[axis] < old[axis] + room[axis] - margin:
            return old[axis]
        return max(0, min(point[axis] - room[axis] // 2, self._extent[axis] - room[axis]))


def _most_central(points: list[Point]) -> Point:
    x, y = (median_low(axis) for axis in zip(*points, strict=True))
    return min(points, key=lambda point: (abs(point[0] - x) + 2 * abs(point[1] - y), point))

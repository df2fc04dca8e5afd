"""What the screens ask of a map in the room that they give it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping

from maproom.core.display.scene import Scene
from maproom.core.maps.geometry import Point
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render.cell_grid import CellGrid

Spot = tuple[float, float]

_CELL_ASPECT = 2  # a cell is twice as tall as it is wide
_SIDEWAYS_COST = 2


def nearest(spots: Mapping[str, Spot], start: str, among: Iterable[str], way: Point) -> str | None:
    if start not in spots:
        return None
    here = spots[start]
    costs = []
    for name in filter(spots.__contains__, among):
        dx, dy = spots[name][0] - here[0], (spots[name][1] - here[1]) * _CELL_ASPECT
        ahead, aside = dx * way[0] + dy * way[1], abs(dx * way[1] + dy * way[0])
        if ahead > 0:
            costs.append((ahead + _SIDEWAYS_COST * aside, name))
    return min(costs)[1] if costs else None


class Viewport(ABC):
    scrolls: bool
    """Whether the map outgrows a screen."""
    overview_stride = 1
    """The steps that an arrow key takes in the overview."""

    @abstractmethod
    def fit(self, width: int, height: int) -> Point:
        """How much of this room the map will fill."""

    @abstractmethod
    def draw(self, scene: Scene, highlights: Highlights, width: int, height: int) -> CellGrid: ...

    @abstractmethod
    def names_at(self, scene: Scene, x: int, y: int) -> list[str]:
        """The counters and the space under a point of the viewport."""

    @abstractmethod
    def _spots(self, scene: Scene) -> Mapping[str, Spot]:
        """Where each counter and space is, in cells."""

    def toward(self, scene: Scene, start: str, among: Iterable[str], way: Point) -> str | None:
        """What an arrow key should reach: the nearest thing that way, or None if there is none."""
        return nearest(self._spots(scene), start, among, way)

    def zoom(self, by: int) -> bool:
        """Says whether the map has another size to give."""
        return False

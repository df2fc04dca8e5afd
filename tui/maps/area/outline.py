"""An area map scaled to a size: which cells of the screen are inside each area, and which lie on a border.

"Ground" is what a map is painted with: an area's id, or the sign for open sea or for neutral land.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from functools import cached_property
from typing import ClassVar, NamedTuple

from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.geometry import Point, Rect


class Corners(NamedTuple):
    """The ground at the four corners of a screen cell, or in its four quarters."""

    north_west: str
    north_east: str
    south_west: str
    south_east: str


class Outline(ABC):
    """The shapes of a map's areas at one size. It is slow to make, and holds nothing that a game changes."""

    allows_overflow: ClassVar[bool] = False
    """Whether counters may lie over a small area's borders."""

    def __init__(self, area_map: AreaMap, width: int, height: int) -> None:
        self.map = area_map
        self.width = width
        self.height = height
        self.waters = area_map.waters()
        self.rivers = area_map.crossings() if area_map.rivers else {}
        self.is_crowded = False
        """Whether names, besides ids, would hide the borders."""
        self.inside: dict[str, list[Point]] = defaultdict(list)
        """For each kind of ground, the cells that are wholly on it, in reading order."""
        self.borders: dict[tuple[str, str], list[Point]] = defaultdict(list)
        """For two kinds of ground, the cells of their border, in reading order."""
        self.box_choices: dict[str, list[Rect]] = {}
        """For each area, the rectangles that its title and counters may go in, the best first."""

    @cached_property
    def label_boxes(self) -> dict[str, Rect]:
        """Each area's best box."""
        return {area: boxes[0] for area, boxes in self.box_choices.items()}

    @abstractmethod
    def grounds_at(self, x: int, y: int) -> Corners:
        """The ground that a cell has a part of."""

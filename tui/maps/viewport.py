"""All that the rest of the program asks of a map on the screen, whatever its kind."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Scene
from maproom.core.engine.validation import Fault
from maproom.core.maps.geometry import Point
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.legend_entry import LegendEntry
from maproom.tui.render.cell_grid import CellGrid, Size


class Viewport(ABC):
    """Draws scenes on one map, and remembers how it is scrolled and zoomed. `viewports.viewport_for` makes one."""

    overview_stride: ClassVar[int] = 1
    """The steps that an arrow key takes in the overview."""

    @property
    @abstractmethod
    def scrolls(self) -> bool:
        """Whether the map outgrows a screen."""

    @abstractmethod
    def fit(self, width: int, height: int) -> Size:
        """Chooses a scale for this much room, and returns how much of the room the map will fill."""

    @abstractmethod
    def draw(self, scene: Scene, highlights: Highlights, width: int, height: int) -> CellGrid:
        """Draws a scene at the size that `fit` gives, scrolling if need be to show what is highlighted."""

    @abstractmethod
    def names_at(self, scene: Scene, x: int, y: int) -> list[str]:
        """The ids of the counters, and then of the space, under a cell of what was last drawn."""

    @abstractmethod
    def toward(self, scene: Scene, start: str, among: Iterable[str], direction: Point) -> str | None:
        """Which of some spaces and counters an arrow key reaches from `start`. `way` is (1, 0) for right, and so on.

        Returns None if there is none that way and the caller may wrap round, or `start` if the cursor should stay.
        """

    def zoom(self, by: int) -> bool:
        """Makes the map some sizes larger, or smaller if negative. Returns False if it has no such size."""
        return False

    @abstractmethod
    def legend_entries(self, presenter: AnyPresenter) -> list[LegendEntry]:
        """What this kind of map draws of a game."""

    # For a scenario's author

    @abstractmethod
    def preview(self, scene: Scene, width: int) -> list[CellGrid]:
        """The whole map, in one picture or several, for a terminal of this width. A large map may be wider."""

    def border_list(self) -> list[str]:
        """A line for each space that names its neighbours, on a map where the author decides them."""
        return []

    def cramped_areas(self) -> list[Fault]:
        """A warning for each space that is too small for its label on the smallest screen."""
        return []

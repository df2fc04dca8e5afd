"""What lies under an area map's labels, however it is drawn: the ground, with its highlights and scenery."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import combinations

from rich.cells import cell_len

from maproom.core.display.scene import Scene
from maproom.core.maps.geometry import Point
from maproom.tui.maps.area.outline import Outline
from maproom.tui.maps.highlights import SHADED
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.display_options import DisplayOptions, Symbol
from maproom.tui.render.palette import SideColours

MAJOR_RIVER = Symbol("≈", "w")
MINOR_RIVER = "~"
FRONT_ON_RIVER = Symbol("▒", "&")
"""For where there are no colours to draw the two in."""
WAVE = "~"

_WAVE_SPACING = 9
_WAVE_STAGGER = 5  # how far each row of waves is set along from the last

_SCENERY = {"forest": "♣", "hills": "^", "marsh": "„"}
_SCENERY_SCATTER = 3  # shifts each row unevenly, so that no columns form


class Background(ABC):
    """The ground in one scene. It keeps its last drawing, and repaints only the areas whose highlight has changed."""

    def __init__(
        self, outline: Outline, colours: Mapping[str, SideColours], scene: Scene, display_options: DisplayOptions
    ) -> None:
        """`colours` has those of each land area."""
        self._colours = colours
        self._display_options = display_options
        self._fronts = {frozenset(pair) for pair in _fronts(scene, colours)}
        self._walls = {frozenset(pair) for pair in scene.walls}
        self._grid = CellGrid(outline.width, outline.height)
        self.city_cells: Set[Point] = frozenset()
        """Those of the cities that it shows, and of their names."""
        self._highlights: Mapping[str, int] = {}

    def draw(self, highlights: Mapping[str, int]) -> CellGrid:
        """A new grid of the ground. `highlights` gives some areas one, such as `palette.LIT_GROUND`."""
        changed = {area for area, _ in self._highlights.items() ^ highlights.items()}
        self._highlights = highlights
        self._repaint(changed)
        return self._grid.copy()

    @abstractmethod
    def _repaint(self, grounds: Set[str]) -> None:
        """Paints some kinds of ground with their present highlights."""

    def _filling(self, ground: str) -> str:
        """The character that fills a highlighted area."""
        is_shaded = self._highlights.get(ground) == palette.SHADED_GROUND
        return SHADED if is_shaded and not self._display_options.colour else " "


def _fronts(scene: Scene, land: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The pairs of areas that have a front line wherever they touch."""
    if scene.fronts is not None:
        yield from scene.fronts
        return
    owners = {space.id: space.owner for space in scene.spaces}
    for one, other in combinations(land, 2):
        if owners[one] != owners[other]:
            yield one, other


def waves(outline: Outline, display_options: DisplayOptions) -> Iterator[Point]:
    """The cells of the sea that have a wave."""
    # Without colour, only dense waves tell a sea area from a land one.
    has_sea_areas = len(outline.waters) > 1
    is_dense = has_sea_areas and not display_options.colour
    for water in outline.waters:
        for x, y in outline.inside[water]:
            if is_dense:
                has_wave = (x + y) % 2 == 0
            else:
                has_wave = y % 2 == 0 and (x + _WAVE_STAGGER * y // 2) % _WAVE_SPACING == 0
            if has_wave:
                yield x, y


def scenery(outline: Outline, spacing: int) -> Iterator[tuple[Point, str, int]]:
    """Each piece of scenery, about `spacing` cells from the next: its cell, its character and its colour."""
    for area in outline.map.areas:
        if not area.scenery:
            continue
        for x, y in outline.inside[area.id]:
            if (x + _SCENERY_SCATTER * y * y) % spacing == 0:
                yield (x, y), _SCENERY[area.scenery], palette.SCENERY[area.scenery]


def write_caption(grid: CellGrid, outline: Outline, text: str, middle: Point) -> None:
    """Writes a name across sea or neutral land."""
    x, y = middle
    is_at_sea = y < outline.height and x < outline.width and outline.waters.issuperset(outline.grounds_at(x, y))
    style = palette.SEA_NAME if is_at_sea else palette.NEUTRAL
    padded = f" {text} "
    left = max(min(x - cell_len(padded) // 2, outline.width - cell_len(padded) + 1), -1)
    grid.write(left, y, [(padded, style)])

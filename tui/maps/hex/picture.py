"""A scene on a hex map, with all worked out that the highlights don't change."""

from msgspec.structs import replace

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.geometry import Point, Rect
from maproom.tui.maps.hex.background import HexBackground
from maproom.tui.maps.hex.cities import place_labels
from maproom.tui.maps.hex.colours import Ink
from maproom.tui.maps.hex.frame import Frame, Layers
from maproom.tui.maps.hex.ground import Ground
from maproom.tui.maps.hex.stacks import stack_rows, stacks_of
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid

# The harm of writing a name over one cell.
_COST_OF_RIVER = 1
_COST_OF_FRONT = 3


class HexPicture:
    """One scene on one background. When only the cursor moves, it draws only the hexes under the cursor again."""

    def __init__(self, background: HexBackground, scenario: Scenario, scene: Scene) -> None:
        self.background = background
        self.scene = scene
        self.stacks = stacks_of(scene)
        self._hex_of_counter = {counter.id: counter.space for counter in scene.counters if counter.space}

        front = self._front()
        costs = dict.fromkeys(background.rivers, _COST_OF_RIVER) | dict.fromkeys(front, _COST_OF_FRONT)
        covered = self._covered_cells()
        labels = place_labels(background, scenario, scene, covered.copy(), costs)
        for label in labels:
            covered.update(label.cells)
        self.layers = Layers(
            background=background,
            scenario=scenario,
            scene=scene,
            ground=Ground(background, background.terrain.grounds_in(scene), background.ink | front),
            contested=frozenset(space.id for space in scene.spaces if space.contested),
            labels=labels,
            covered=covered,
            stacks=self.stacks,
            spaces={space.id: space for space in scene.spaces},
        )
        self._still: tuple[Highlights, Rect, CellGrid] | None = None

    def hex_of(self, name: str) -> str:
        """The hex that a counter on the map is in. Any other name is returned as it is."""
        return self._hex_of_counter.get(name, name)

    def draw(self, highlights: Highlights, window: Rect) -> CellGrid:
        """Draws the part of the map that is in a window."""
        grid = self._without_cursor(highlights, window).copy()
        cursor_hex = self.hex_of(highlights.cursor or "")
        if cursor_hex in self.background.terrain.in_play:
            around = self.background.size.shape(cursor_hex).box
            patch = Frame(self.layers, highlights, around).draw(cursor_hex)
            grid.paste(around.x - window.x, around.y - window.y, patch)
        Frame(self.layers, highlights, window).add_move_being_built(grid)
        return grid

    def _without_cursor(self, highlights: Highlights, window: Rect) -> CellGrid:
        lasting = replace(highlights, cursor=None, arrow=None, badge=Highlights().badge)
        if self._still is None or self._still[:2] != (lasting, window):
            self._still = (lasting, window, Frame(self.layers, lasting, window).draw())
        _, _, grid = self._still
        return grid

    def _front(self) -> dict[Point, Ink]:
        background = self.background
        hexsides = {frozenset(pair) for pair in self.scene.fronts or ()}
        ink = background.line_over_rivers("front", hexsides)
        ink |= background.line_over_rivers("fortified front", hexsides & background.terrain.fortified)
        # A pale band, as on an area map, hides where the two sides' colours meet.
        return {point: cell._replace(background=cell.background or palette.FRONT_GROUND) for point, cell in ink.items()}

    def _covered_cells(self) -> set[Point]:
        """The cells that counters and marks will be drawn over."""
        size = self.background.size
        covered: set[Point] = set()
        for hex_id, stack in self.stacks.items():
            shape = size.shape(hex_id)
            first_free_row = shape.body.y + len(stack_rows(stack, shape.body, self.background.display_options))
            covered.update((x, y) for x, y in shape.body_cells if y < first_free_row)
        for space in self.scene.spaces:
            if space.marks or space.contested:
                covered.add(size.shape(space.id).bottom)
        return covered

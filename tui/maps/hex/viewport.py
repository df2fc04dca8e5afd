"""A hex map in the room that the screen gives it: a window that follows the cursor, or an overview of the whole."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from statistics import median_low

from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Scene, Trail
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.hex_map import HexMap, place_of
from maproom.tui.maps.cursor_movement import CELL_ASPECT, Location, nearest, scroll_offset
from maproom.tui.maps.hex.background import HexBackground
from maproom.tui.maps.hex.legend import hex_legend
from maproom.tui.maps.hex.overview import HexOverview
from maproom.tui.maps.hex.picture import HexPicture
from maproom.tui.maps.hex.preview import draw_numbered
from maproom.tui.maps.hex.shapes import SIZES, SMALLEST, HexSize, neighbours
from maproom.tui.maps.hex.stacks import stack_rows
from maproom.tui.maps.hex.terrain import Terrain
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.legend_entry import LegendEntry
from maproom.tui.maps.viewport import Viewport
from maproom.tui.render.cell_grid import CellGrid, Size
from maproom.tui.render.display_options import DisplayOptions

# Hexes are drawn larger only while this many fit.
_LEAST_COLUMNS_SEEN = 13
_LEAST_ROWS_SEEN = 10

# The margin kept between the cursor and the edge: so many hexes, but no more than one part in so many of the window.
_MARGIN_HEXES = 1.5
_MARGIN_PARTS = 3

_NUDGE = 0.01  # of a cell: enough to settle which of two is the nearer


class HexViewport(Viewport):
    """Shows as much of a hex map as fits, at the size that suits the room until the player zooms."""

    overview_stride = 2

    def __init__(self, hex_map: HexMap, scenario: Scenario, display_options: DisplayOptions) -> None:
        self._terrain = Terrain(hex_map)
        self._scenario = scenario
        self._display_options = display_options
        self._size = SMALLEST
        self._zoomed_size: HexSize | None = None
        self._backgrounds: dict[HexSize, HexBackground] = {}

        # What was last drawn.
        self._picture: HexPicture | None = None
        self._overview: HexOverview | None = None
        self._window: Rect | None = None
        self._highlights = Highlights()

    @property
    def scrolls(self) -> bool:
        return self._terrain.map.scrolls

    def fit(self, width: int, height: int) -> Size:
        size = self._zoomed_size or _size_for(width, height)
        if size != self._size:
            self._size = size
            self._window = None
        whole = self._map_size
        return Size(min(width, whole.width), min(height, whole.height))

    def zoom(self, by: int) -> bool:
        wanted = SIZES.index(self._size) + by
        possible = max(0, min(wanted, len(SIZES) - 1))
        self._zoomed_size = SIZES[possible]
        return possible == wanted

    def draw(self, scene: Scene, highlights: Highlights, width: int, height: int) -> CellGrid:
        room = self.fit(width, height)
        picture = self._picture_of(scene)
        self._highlights = highlights
        self._window = self._next_window(picture, highlights, room)
        if not highlights.overview:
            return picture.draw(highlights, self._window)
        if self._overview is None or self._overview.room != room:
            self._overview = HexOverview(self._terrain, self._scenario, self._display_options, room)
        return self._overview.draw(scene, highlights, self._window, self._map_size)

    def names_at(self, scene: Scene, x: int, y: int) -> list[str]:
        window = self._window
        if window is None or not window.holds(x + window.x, y + window.y):
            return []
        if self._highlights.overview and self._overview:
            hex_id = self._overview.hex_under(x, y)
            return [hex_id] if hex_id in self._terrain.in_play else []
        hex_id = self._size.hex_under(x + window.x, y + window.y)
        if hex_id not in self._terrain.in_play:
            return []

        stack = self._picture_of(scene).stacks.get(hex_id, [])
        names = [counter.id for counter in stack]
        body = self._size.shape(hex_id).body
        rows = stack_rows(stack, body, self._display_options, on_top=[self._highlights.cursor])
        row_number = y + window.y - body.y
        if 0 <= row_number < len(rows):
            names.insert(0, rows[row_number].counter.id)
        return [*names, hex_id]

    def toward(self, scene: Scene, start: str, among: Iterable[str], direction: Point) -> str:
        """At the last choice the cursor stays, as a leap across a scrolling map would lose the player."""
        choices = set(among)
        in_play = self._terrain.in_play.keys()
        if start in in_play and set(neighbours(start)) <= choices <= in_play:
            choices = set(neighbours(start))  # no other hex can be nearer
        return nearest(self._locations(scene), start, choices, direction) or start

    def legend_entries(self, presenter: AnyPresenter) -> list[LegendEntry]:
        return hex_legend(self._scenario, self._display_options)

    def preview(self, scene: Scene, width: int) -> list[CellGrid]:
        picture = HexPicture(self._background_at(SMALLEST), self._scenario, scene)
        return [draw_numbered(picture)]

    @property
    def _map_size(self) -> Size:
        return self._size.map_size(self._terrain.columns, self._terrain.rows)

    def _locations(self, scene: Scene) -> dict[str, Location]:
        """Where arrow keys find each hex and counter. Those of a stack are nudged apart, for up and down."""
        locations = self._hex_locations.copy()
        for hex_id, stack in self._picture_of(scene).stacks.items():
            x, y = locations[hex_id]
            for depth, counter in enumerate(stack):
                locations[counter.id] = (x, y + _NUDGE * depth)
        return locations

    @cached_property
    def _hex_locations(self) -> dict[str, Location]:
        """The same at any zoom. Odd rows are nudged left, so that up and down keep to a column."""
        across, down = SMALLEST
        odd_row_indent = across // 2 - _NUDGE
        locations: dict[str, Location] = {}
        for hex_id in self._terrain.in_play:
            column, row = place_of(hex_id)
            indent = odd_row_indent if row % 2 == 1 else 0
            locations[hex_id] = (across * column + indent, down * row)
        return locations

    def _background_at(self, size: HexSize) -> HexBackground:
        if size not in self._backgrounds:
            self._backgrounds[size] = HexBackground(self._terrain, size, self._display_options)
        return self._backgrounds[size]

    def _picture_of(self, scene: Scene) -> HexPicture:
        background = self._background_at(self._size)
        if self._picture is None or self._picture.scene is not scene or self._picture.background is not background:
            self._picture = HexPicture(background, self._scenario, scene)
        return self._picture

    def _next_window(self, picture: HexPicture, highlights: Highlights, room: Size) -> Rect:
        """The part of the map to show. It stays put while it can, except in the overview, where it follows closely."""
        previous = self._window
        if previous and (highlights.overview or Size(previous.width, previous.height) != room):
            previous = None
        focus = self._first_focus(picture, [highlights.cursor or ""], highlights.reported, highlights.held)
        if highlights.cursor is None and highlights.trails and (focus is None or len(highlights.trails) == 1):
            return self._window_on_trails(picture, highlights.trails, previous, room)
        if focus is None:
            if previous:
                return previous
            focus = self._first_focus(picture, picture.stacks, self._terrain.in_play)
        return self._window_near(focus or (0, 0), previous, room)

    def _window_on_trails(
        self, picture: HexPicture, trails: Sequence[Trail], previous: Rect | None, room: Size
    ) -> Rect:
        """A window on the midst of some trails. It shows the whole of a lone one, or at least its end."""
        if len(trails) > 1:
            ends = [trail.spaces[-1] for trail in trails]
            return self._window_near(self._first_focus(picture, ends) or (0, 0), previous, room)
        start_x, start_y = self._size.shape(trails[0].spaces[0]).body.centre
        end = self._size.shape(trails[0].spaces[-1]).body.centre
        end_x, end_y = end
        window = self._window_near(end, previous, room)
        if window.holds(start_x, start_y):
            return window
        window = self._window_near(((start_x + end_x) // 2, (start_y + end_y) // 2), None, room)
        return window if window.holds(end_x, end_y) else self._window_near(end, None, room)

    def _window_near(self, focus: Point, previous: Rect | None, room: Size) -> Rect:
        """The previous window if a cell is well within it, and otherwise one that is scrolled to that cell."""
        x, y = focus
        left, top = (previous.x, previous.y) if previous else (None, None)
        whole = self._map_size
        margin_across = _margin(self._size.across, room.width)
        margin_down = _margin(self._size.down, room.height)
        left = scroll_offset(x, left, window=room.width, whole=whole.width, margin=margin_across)
        top = scroll_offset(y, top, window=room.height, whole=whole.height, margin=margin_down)
        return Rect(left, top, room.width, room.height)

    def _first_focus(self, picture: HexPicture, *groups: Iterable[str]) -> Point | None:
        """The cell in the midst of the first group of hexes and counters that has any on the map."""
        for names in groups:
            hexes = [picture.hex_of(name) for name in names]
            centres = [self._size.shape(hex_id).body.centre for hex_id in hexes if hex_id in self._terrain.hexes]
            if centres:
                return _most_central(centres)
        return None


def _size_for(width: int, height: int) -> HexSize:
    """The largest size of hex at which enough of the map is seen in this room."""
    for size in reversed(SIZES):
        if width >= size.across * _LEAST_COLUMNS_SEEN and height >= size.down * _LEAST_ROWS_SEEN:
            return size
    return SMALLEST


def _margin(hex_length: int, window_length: int) -> int:
    return min(int(hex_length * _MARGIN_HEXES), window_length // _MARGIN_PARTS)


def _most_central(points: list[Point]) -> Point:
    """The one that is nearest to their median."""
    median_x = median_low(x for x, _ in points)
    median_y = median_low(y for _, y in points)

    def distance(point: Point) -> int:
        x, y = point
        return abs(x - median_x) + CELL_ASPECT * abs(y - median_y)

    return min(sorted(points), key=distance)

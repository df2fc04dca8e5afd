"""An area map in the room that the screen gives it: scaled to fit or, failing that, scrolled, a theatre at a time."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Scene, Trail
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.validation import Fault
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.geometry import Point, Rect, rect_around
from maproom.tui.maps.area import preview, scrolling
from maproom.tui.maps.area.fine.outline import FineOutline
from maproom.tui.maps.area.legend import area_legend
from maproom.tui.maps.area.outline import Outline
from maproom.tui.maps.area.outlines import Outlines
from maproom.tui.maps.area.overview import AreaOverview
from maproom.tui.maps.area.painted.outline import PaintedOutline
from maproom.tui.maps.area.picture import AreaPicture
from maproom.tui.maps.area.scale import drawing_size, is_too_small_for_borders
from maproom.tui.maps.cursor_movement import CELL_ASPECT, Location, nearest
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.legend_entry import LegendEntry
from maproom.tui.maps.viewport import Viewport
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Size, width_of
from maproom.tui.render.display_options import DisplayOptions

_STEEP_SLOPE = 3
_ROOMS_KEPT = 2  # that which is offered, and the part of it that is taken
_OUTLINES_PER_THEATRE = 3  # the usual size, and two that the overview tries


class _Followed(NamedTuple):
    """The latest trails, and what was in focus when they appeared."""

    trails: tuple[Trail, ...]
    focus: str


class AreaViewport(Viewport):
    """Shows the theatre that the cursor is in. A map without theatres has one, whose name is empty."""

    def __init__(self, area_map: AreaMap, scenario: Scenario, display_options: DisplayOptions) -> None:
        self._map = area_map
        self._scenario = scenario
        self._display_options = display_options
        self._theatres = area_map.parts()
        self._theatre_of_area: dict[str, str] = {}
        for name, theatre in self._theatres.items():
            for area in theatre.areas:
                self._theatre_of_area[area.id] = name
        self._outlines = {name: Outlines(theatre, display_options) for name, theatre in self._theatres.items()}
        self._cached_outline = lru_cache(_OUTLINES_PER_THEATRE * len(self._theatres))(self._make_outline)
        self._cached_overview = lru_cache(len(self._theatres))(self._make_overview)
        self._cached_drawing_sizes = lru_cache(_ROOMS_KEPT)(self._drawing_sizes)
        self._wants_grid = False
        """Whether the player has asked for the painted grid, in place of the finer picture."""
        self._pictures: dict[str, AreaPicture] = {}
        """The latest of each theatre."""

        # What was last drawn.
        self._theatre = next(iter(self._theatres))
        self._room = Size(0, 0)
        self._has_counters = True
        """Whether the game has any, on the map or off it. Without them, labels need less room."""
        self._is_shrunk = False
        """Whether the picture is shrunk to show the whole theatre."""
        self._overview: AreaOverview | None = None
        """Shown in place of a picture that can't shrink so far."""
        self._scroll: Point | None = None
        self._followed = _Followed((), "")

    @property
    def scrolls(self) -> bool:
        return self._map.scrolls

    def fit(self, width: int, height: int) -> Size:
        """It is the same for every theatre, and for the overview, so that the panels stay put."""
        room = Size(width, height)
        if len(self._theatres) > 1:
            sizes = self._cached_drawing_sizes(room)
        else:
            outline = self._cached_outline(self._theatre, room, False, self._has_counters)
            sizes = [Size(outline.width, outline.height)]
        widest = max(size.width for size in sizes)
        tallest = max(size.height for size in sizes)
        return Size(min(width, widest), min(height, tallest))

    def draw(self, scene: Scene, highlights: Highlights, width: int, height: int) -> CellGrid:
        theatre_of = self._theatre_of_each(scene)
        focus = self._focus(highlights, theatre_of)
        theatre = theatre_of.get(focus, self._theatre)
        room = Size(width, height)
        self._has_counters = bool(scene.counters) or self._map.small_counters
        window = self.fit(width, height)
        overview = self._cached_overview(theatre, window) if highlights.overview else None
        is_shrunk = highlights.overview and overview is None
        if overview or theatre != self._theatre or room != self._room or is_shrunk != self._is_shrunk:
            self._scroll = None
        self._theatre = theatre
        self._room = room
        self._is_shrunk = is_shrunk
        self._overview = overview

        if overview:
            right = overview.size.width
            grid = CellGrid(*window)
            grid.paste(0, 0, overview.draw(scene, highlights, self._neighbours_to_mark(highlights)))
        else:
            picture = self._picture_of(scene, theatre)
            self._scroll = self._scroll_to(picture, focus, highlights, window)
            grid = picture.draw(highlights, self._neighbours_to_mark(highlights, picture.outline))
            right = min(grid.width, window.width)
            if (grid.width, grid.height) != window:
                grid = grid.cropped(Rect(*self._scroll, *window))
        if theatre:
            label = [(f" {theatre} ", palette.THEATRE_NAME)]
            grid.write(right - width_of(label), 0, label)
        return grid

    def names_at(self, scene: Scene, x: int, y: int) -> list[str]:
        if self._overview:
            return self._overview.names_at(x, y)
        left, top = self._scroll or (0, 0)
        return self._picture_of(scene, self._theatre).names_at(x + left, y + top)

    def toward(self, scene: Scene, start: str, among: Iterable[str], direction: Point) -> str | None:
        """Past the last choice to the east or west lies the next theatre, and so round the world."""
        theatre = self._theatre_of_each(scene).get(start)
        if theatre is None:
            return None
        choices = list(among)
        locations = self._locations(scene, theatre)
        found = nearest(locations, start, choices, direction)
        eastward, _ = direction
        if eastward == 0 or (found and not self._prefers_link(start, found, locations, choices)):
            return found
        _, start_y = locations[start]
        for other in self._theatres_beyond(theatre, eastward):
            way_in = self._way_in(self._locations(scene, other), start, start_y, choices, eastward)
            if way_in:
                return way_in
        return found

    def zoom(self, by: int) -> bool:
        """The smaller map is the painted grid, whose lines are in every font."""
        wants_grid = by < 0
        if wants_grid == self._wants_grid or self._theatres[self._theatre].picture() is None:
            return False
        self._wants_grid = wants_grid
        self._cached_outline.cache_clear()
        self._cached_overview.cache_clear()
        self._scroll = None
        return True

    def legend_entries(self, presenter: AnyPresenter) -> list[LegendEntry]:
        return list(area_legend(self._map, self._scenario, presenter, self._display_options))

    def preview(self, scene: Scene, width: int) -> list[CellGrid]:
        grids = []
        for theatre in self._theatres.values():
            grids += preview.draw_theatre(theatre, self._scenario, scene, self._display_options, width)
        return grids

    def border_list(self) -> list[str]:
        return preview.border_list(self._map)

    def cramped_areas(self) -> list[Fault]:
        return preview.cramped_areas(self._map)

    # What to show

    def _theatre_of_each(self, scene: Scene) -> dict[str, str]:
        """The theatre of each area, and of each counter on the map."""
        theatre_of = dict(self._theatre_of_area)
        for counter in scene.counters:
            if counter.space:
                theatre_of[counter.id] = self._theatre_of_area[counter.space]
        return theatre_of

    def _focus(self, highlights: Highlights, theatre_of: Mapping[str, str]) -> str:
        """What to keep in sight: the cursor, a trail's end, or something reported or lit, best in this theatre."""
        if highlights.cursor:
            return highlights.cursor
        names = highlights.reported or highlights.lit
        if highlights.trails and not highlights.lit:
            ends = {trail.spaces[-1] for trail in highlights.trails}
            names = frozenset(ends & highlights.reported or highlights.reported or ends)
        in_this_theatre = [name for name in names if theatre_of.get(name) == self._theatre]
        return min(in_this_theatre or names, default="")

    @cached_property
    def _borders(self) -> Mapping[str, tuple[str, ...]]:
        return self._map.borders()

    def _neighbours_to_mark(self, highlights: Highlights, outline: Outline | None = None) -> frozenset[str]:
        """The neighbours of the area under the cursor, unless a move is being picked or they are plain to see."""
        if highlights.lit or highlights.held or not highlights.cursor:
            return frozenset()
        if self._map.links or self._map.barriers or isinstance(outline, FineOutline):
            return frozenset(self._borders.get(highlights.cursor, ()))
        return frozenset()

    def _scroll_to(self, picture: AreaPicture, focus: str, highlights: Highlights, window: Size) -> Point:
        """The top left of the part to show. With no focus it stays as it is, or starts in the middle of the map."""
        outline = picture.outline
        whole = Size(outline.width, outline.height)
        label = picture.label_of(focus)
        if label is None:
            return self._scroll or scrolling.middle(window, whole)
        scroll = scrolling.following(label, self._scroll, window, whole)
        if highlights.trails != self._followed.trails:
            self._followed = _Followed(highlights.trails, focus)
        # Once the player has moved the cursor on, the trails no longer pull the map about.
        trails = _extent_of_trails(picture, focus, highlights) if focus == self._followed.focus else None
        return scrolling.showing(trails, scroll, window, whole) if trails else scroll

    # Where an arrow key leads

    def _locations(self, scene: Scene, theatre: str) -> Mapping[str, Location]:
        return self._picture_of(scene, theatre).centres

    def _prefers_link(self, start: str, found: str, locations: Mapping[str, Location], choices: list[str]) -> bool:
        """Whether a neighbour in another theatre is a better way east or west than a choice far up or down this one."""
        start_x, start_y = locations[start]
        x, y = locations[found]
        is_steep = CELL_ASPECT * abs(y - start_y) > _STEEP_SLOPE * abs(x - start_x)
        return is_steep and any(name in choices and name not in locations for name in self._borders.get(start, ()))

    def _theatres_beyond(self, theatre: str, eastward: int) -> list[str]:
        """The other theatres, in the order that they are met going east (1) or west (-1)."""
        names = list(self._theatres)
        index = names.index(theatre)
        return [names[(index + steps * eastward) % len(names)] for steps in range(1, len(names))]

    def _way_in(
        self, locations: Mapping[str, Location], start: str, start_y: float, choices: list[str], eastward: int
    ) -> str | None:
        """The choice by which to enter another theatre: a neighbour if there is one, near the edge and about level."""

        def distance(name: str) -> float:
            x, y = locations[name]
            return eastward * x + CELL_ASPECT * abs(y - start_y)

        present = [name for name in choices if name in locations]
        linked = [name for name in present if name in self._borders.get(start, ())]
        return min(linked or present, key=distance, default=None)

    # Pictures, which are kept from one frame to the next

    def _drawing_sizes(self, room: Size) -> list[Size]:
        return [drawing_size(theatre, *room) for theatre in self._theatres.values()]

    def _make_outline(self, theatre: str, room: Size, whole: bool, has_counters: bool) -> PaintedOutline | FineOutline:
        if self._wants_grid:
            return self._outlines[theatre].painted(room, whole=whole)
        return self._outlines[theatre].best(room, whole=whole, has_counters=has_counters)

    def _picture_of(self, scene: Scene, theatre: str) -> AreaPicture:
        has_own_room = len(self._theatres) == 1 and not self._is_shrunk
        room = self._room if has_own_room else self.fit(*self._room)
        outline = self._cached_outline(theatre, room, self._is_shrunk, self._has_counters)
        picture = self._pictures.get(theatre)
        if picture is None or picture.scene is not scene or picture.outline is not outline:
            picture = AreaPicture(outline, self._scenario, scene, self._display_options)
            self._pictures[theatre] = picture
        return picture

    def _make_overview(self, theatre: str, room: Size) -> AreaOverview | None:
        """None if the usual picture can be shrunk to show the whole theatre in this room."""
        theatre_map = self._theatres[theatre]
        if isinstance(self._cached_outline(theatre, room, False, self._has_counters), FineOutline):
            if isinstance(self._cached_outline(theatre, room, True, self._has_counters), FineOutline):
                return None
            outline = self._outlines[theatre].unlabelled(room)
            if outline:
                return AreaOverview(theatre_map, self._scenario, self._display_options, outline)
        size = drawing_size(theatre_map, room.width, room.height, whole=True)
        if not is_too_small_for_borders(theatre_map, size):
            return None
        return AreaOverview(theatre_map, self._scenario, self._display_options, size)


def _extent_of_trails(picture: AreaPicture, focus: str, highlights: Highlights) -> Rect | None:
    """The rectangle round the trails that pass through the focus, unless the cursor is moving among choices."""
    if highlights.lit:
        return None
    trails = [trail for trail in highlights.trails if focus in trail.spaces]
    boxes = [picture.boxes[space] for trail in trails for space in trail.spaces if space in picture.boxes]
    return rect_around(boxes) if boxes else None

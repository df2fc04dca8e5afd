"""Draws a scene on a hex map: its cities once, and the rest only where the player is looking."""

from collections.abc import Sequence, Set
from itertools import chain

from maproom.core.display.scene import Counter, Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.hex_map import hex_at
from maproom.tui.maps.counters import BATTLE, mark_symbols
from maproom.tui.maps.hex.background import HexBackground
from maproom.tui.maps.hex.cities import with_cities
from maproom.tui.maps.hex.shapes import DIRECTIONS, EAST, SMALLEST, WEST, HexShape
from maproom.tui.maps.hex.stacks import StackRow, stack_rows, stacks_of
from maproom.tui.maps.highlights import LIT, SHADED, Highlights, arrow_style, counter_style
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CONTINUATION, CellGrid
from maproom.tui.render.palette import CellStyle

# For each direction: the arrow that comes in by that side, and an x and y that point out of it. The y is stretched,
# because cells are tall.
_INWARD_ARROWS = "←↖↗→↘↙"
_OUTWARD = ((2, 0), (1, 3.5), (-1, 3.5), (-2, 0), (-1, -3.5), (1, -3.5))

_BLANKS = (" ", ".")  # without colour, the grid is dots


class HexPicture:
    """One scene on one background. It does once all that the highlights don't change, so that `draw` is quick."""

    def __init__(self, background: HexBackground, scenario: Scenario, scene: Scene) -> None:
        self.background = background
        self.scenario = scenario
        self.scene = scene
        self.spaces = {space.id: space for space in scene.spaces}
        self.contested = {space.id for space in scene.spaces if space.contested}
        self.stacks = stacks_of(scene)
        self._hex_of_counter = {counter.id: counter.space for counter in scene.counters if counter.space}
        self.base = with_cities(background, scenario, scene, self.stacks)
        """The whole map, without its counters, marks, arrows and highlights."""

    def hex_of(self, name: str) -> str:
        """The hex that a counter on the map is in. Any other name is returned as it is."""
        return self._hex_of_counter.get(name, name)

    def draw(self, highlights: Highlights, window: Rect) -> CellGrid:
        """Draws the part of the map that is in a window."""
        return _Frame(self, highlights, window).draw()


class _Frame:
    """One drawing of a picture. Its methods take cells of the whole map, and draw what falls in the window."""

    def __init__(self, picture: HexPicture, highlights: Highlights, window: Rect) -> None:
        self._picture = picture
        self._highlights = highlights
        self._window = window
        self._terrain = picture.background.terrain
        self._size = picture.background.size
        self._display_options = picture.background.display_options
        self._shaded = highlights.overlay.spaces if highlights.overlay else frozenset()
        self._cursor_hex = picture.hex_of(highlights.cursor or "")
        self._grid = picture.base.cropped(window)

    def draw(self) -> CellGrid:
        highlights = self._highlights
        visible = self._visible_hexes()
        # Each highlight covers those before it.
        self._highlight(visible, self._shaded, palette.SHADED_GROUND)
        self._highlight(visible, self._picture.contested, palette.CONTESTED_GROUND)
        self._highlight(visible, highlights.lit | highlights.reported, palette.LIT_GROUND)
        self._highlight(visible, highlights.held | {self._cursor_hex}, palette.CURSOR_GROUND)
        for hex_id in visible:
            self._draw_hex(hex_id)
        for arrow in self._picture.scene.arrows:
            self._draw_arrow(arrow.origin, arrow.target, arrow_style(arrow))
        if highlights.arrow:
            origin, target = highlights.arrow
            self._draw_arrow(origin, target, palette.PLANNED_ARROW)
        if self._cursor_hex in visible:
            self._draw_brackets(self._cursor_hex)
        return self._grid

    def _visible_hexes(self) -> list[str]:
        """The hexes in play that may have a cell in the window, in reading order."""
        window = self._window
        first_column = max(window.x // self._size.across - 1, 0)
        last_column = (window.x + window.width) // self._size.across
        first_row = max((window.y - 1) // self._size.down, 0)
        last_row = (window.y + window.height) // self._size.down
        hexes = []
        for row in range(first_row, last_row + 1):
            hexes += [hex_at(column, row) for column in range(first_column, last_column + 1)]
        return [hex_id for hex_id in hexes if hex_id in self._terrain.in_play]

    def _highlight(self, visible: list[str], hexes: Set[str], colour: int) -> None:
        for hex_id in visible:
            if hex_id in hexes:
                self._recolour_hex(hex_id, colour)

    def _recolour_hex(self, hex_id: str, colour: int) -> None:
        """Changes the background of a hex and its sides, but not of its coast."""
        shape = self._size.shape(hex_id)
        window = self._window
        base_rows = self._picture.base.rows
        sea = palette.SEA.background
        rough_colours = palette.ROUGH_LIT if colour == palette.LIT_GROUND else {}
        for x, y in chain(shape.inside, *shape.sides):
            base_char, style = base_rows[y][x]
            is_coast = style.foreground == sea or style.background == sea
            if base_char == CONTINUATION or is_coast or not window.holds(x, y):
                continue
            row = self._grid.rows[y - window.y]
            char, _ = row[x - window.x]
            row[x - window.x] = (char, style.on(rough_colours.get(style.background, colour)))

    def _draw_hex(self, hex_id: str) -> None:
        shape = self._size.shape(hex_id)
        stack = self._picture.stacks.get(hex_id)
        if not self._display_options.colour:
            self._draw_monochrome_highlights(hex_id, shape)
        if stack:
            self._draw_stack(stack, shape)

        # The smallest hexes have no room for a badge beside their stacks, so only the cursor's has one.
        has_room_for_badge = self._size != SMALLEST or hex_id == self._highlights.cursor
        badge = self._highlights.badge(hex_id) if has_room_for_badge else ""
        space = self._picture.spaces.get(hex_id)
        if badge:
            is_occupied = stack or hex_id in self._terrain.cities
            self._write_centred(shape.bottom if is_occupied else shape.body.centre, badge, palette.BADGE)
        elif space and (space.marks or space.contested):
            self._write_centred(
                shape.bottom, mark_symbols(space.marks or [BATTLE], self._display_options), palette.ALARM
            )

    def _draw_monochrome_highlights(self, hex_id: str, shape: HexShape) -> None:
        if hex_id in self._shaded:
            self._write_where_blank(SHADED, [shape.top, shape.bottom, shape.body.centre])
        if hex_id in self._highlights.lit:
            if hex_id in self._picture.stacks:
                self._write_where_blank(LIT, [shape.bottom, shape.top])
            else:
                self._write_where_blank(LIT, [shape.body.centre, shape.bottom, shape.top])

    def _draw_stack(self, stack: list[Counter], shape: HexShape) -> None:
        highlights = self._highlights
        scenario = self._picture.scenario
        rows = stack_rows(stack, shape.body, self._display_options, on_top=[highlights.cursor, *highlights.held])
        middle, _ = shape.body.centre
        for index, row in enumerate(rows):
            style = counter_style(scenario, row.counter, highlights, below=len(stack) > 1 and index % 2 == 1)
            start = (middle - len(row.text) // 2, shape.body.y + index)
            self._write(start, row.text, style)
            if row.id_width:
                id_colour = palette.PLACE_NAME if style == palette.CURSOR else palette.COUNTER_NAME
                self._write(start, row.text[: row.id_width], style._replace(foreground=id_colour, bold=False))
        overflow = self._overflow(stack, rows, shape)
        if overflow:
            self._write(shape.top, overflow, counter_style(scenario, rows[0].counter, highlights))

    def _overflow(self, stack: list[Counter], rows: list[StackRow], shape: HexShape) -> str:
        """What a hex's top point shows: the size of a stack too tall for the body, and a mark that is left out."""
        count = str(len(stack)) if len(stack) > shape.body.height else ""
        shown = "".join(row.text for row in rows)
        for counter in stack:
            for symbol in mark_symbols(counter.marks, self._display_options):
                if symbol not in shown:
                    return count + symbol
        return count

    def _draw_arrow(self, origin: str, target: str, style: CellStyle) -> None:
        """Draws an arrow on the side of its target that faces its origin."""
        if origin == target:
            return
        shape = self._size.shape(target)
        origin_x, origin_y = self._size.shape(origin).top
        target_x, target_y = shape.top

        def how_well_it_faces(direction: int) -> float:
            x, y = _OUTWARD[direction]
            return x * (origin_x - target_x) + y * (origin_y - target_y)

        direction = max(DIRECTIONS, key=how_well_it_faces)
        side = shape.sides[direction]
        self._write(side[len(side) // 2], _INWARD_ARROWS[direction], style)

    def _draw_brackets(self, hex_id: str) -> None:
        sides = self._size.shape(hex_id).sides
        for point in sides[WEST]:
            self._write(point, "[", palette.CURSOR)
        for point in sides[EAST]:
            self._write(point, "]", palette.CURSOR)

    def _write_where_blank(self, char: str, places: Sequence[Point]) -> None:
        """Writes in the first of some places that is blank or, if none is, in the first."""
        for x, y in places:
            existing, _ = self._picture.base.rows[y][x]
            if existing in _BLANKS:
                self._write((x, y), char, palette.KEY)
                return
        self._write(places[0], char, palette.KEY)

    def _write_centred(self, centre: Point, text: str, style: CellStyle) -> None:
        x, y = centre
        self._write((x - len(text) // 2, y), text, style)

    def _write(self, start: Point, text: str, style: CellStyle) -> None:
        x, y = start
        self._grid.write(x - self._window.x, y - self._window.y, [(text, style)])

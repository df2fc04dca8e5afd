"""Draws a part of a hex map, from the ground up."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.display.scene import Arrow, Counter, Scene, Space, Trail
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.hex_map import place_of
from maproom.tui.maps.counters import BATTLE, mark_symbols
from maproom.tui.maps.hex import colours, trails
from maproom.tui.maps.hex.background import HexBackground
from maproom.tui.maps.hex.ground import Ground
from maproom.tui.maps.hex.labels import Label
from maproom.tui.maps.hex.shapes import EAST, SMALLEST, WEST, HexShape
from maproom.tui.maps.hex.stacks import stack_rows
from maproom.tui.maps.highlights import CHANGED, LIT, SHADED, Highlights, arrow_style, counter_style
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.palette import CellStyle


class Layers(NamedTuple):
    """All that a scene puts on the whole map."""

    background: HexBackground
    scenario: Scenario
    scene: Scene
    ground: Ground
    contested: frozenset[str]
    labels: Sequence[Label]
    covered: Container[Point]
    """The cells of the counters, marks and labels."""
    stacks: Mapping[str, list[Counter]]
    spaces: Mapping[str, Space]


class Frame:
    """One drawing. Its methods take cells of the whole map, and draw what falls in the window."""

    def __init__(self, layers: Layers, highlights: Highlights, window: Rect) -> None:
        self._layers = layers
        self._highlights = highlights
        self._window = window
        self._terrain = layers.background.terrain
        self._size = layers.background.size
        self._display_options = layers.background.display_options
        self._shaded = highlights.overlay.spaces if highlights.overlay else frozenset()
        self._visible = layers.background.hexes_in(window)

    def draw(self, cursor_hex: str | None = None) -> CellGrid:
        """Everything but the move being built."""
        grid = self._layers.ground.paint(self._window, self._highlighted_grounds(cursor_hex))
        for trail in self._highlights.trails:
            self._draw_trail_dots(grid, trail)
        for label in self._layers.labels:
            is_under_numbers = self._highlights.numbered and label.y % self._size.down == 0
            if not is_under_numbers:
                label.write_on(grid, (self._window.x, self._window.y))
        for hex_id in self._visible:
            self._draw_hex(grid, hex_id)
        for trail in self._highlights.trails:
            self._draw_trail_head(grid, trail)
        for arrow in self._layers.scene.arrows:
            self._draw_arrow(grid, arrow.origin, arrow.target, arrow_style(arrow))
        if cursor_hex:
            self._draw_brackets(grid, cursor_hex)
        return grid

    def add_move_being_built(self, grid: CellGrid) -> None:
        """Adds the badges and the arrow, which may change with each key."""
        highlights = self._highlights
        for hex_id in self._visible:
            # The smallest hexes have no room for a badge beside their stacks, so only picked ones have one.
            has_room = self._size != SMALLEST or hex_id == highlights.cursor or hex_id in highlights.held
            badge = highlights.badge(hex_id) if has_room else ""
            if badge:
                shape = self._size.shape(hex_id)
                is_occupied = hex_id in self._layers.stacks or hex_id in self._terrain.cities
                self._write_centred(grid, shape.bottom if is_occupied else shape.body.centre, badge, palette.BADGE)
        if highlights.arrow:
            origin, target = highlights.arrow
            self._draw_arrow(grid, origin, target, palette.PLANNED_ARROW)

    def _highlighted_grounds(self, cursor_hex: str | None) -> dict[str, CellStyle]:
        highlights = self._highlights
        # Each highlight covers those before it.
        layers: list[tuple[Container[str], CellStyle]] = [
            (self._shaded, colours.SHADED),
            (self._layers.contested, colours.CONTESTED),
            (highlights.lit | highlights.reported, colours.LIT),
            (highlights.held | {cursor_hex or ""}, colours.CURSOR),
        ]
        grounds = {}
        for hexes, ground in layers:
            grounds.update({hex_id: ground for hex_id in self._visible if hex_id in hexes})
        return grounds

    # What stands in a hex

    def _draw_hex(self, grid: CellGrid, hex_id: str) -> None:
        shape = self._size.shape(hex_id)
        if not self._display_options.colour:
            self._draw_monochrome_highlights(grid, hex_id, shape)
        if hex_id in self._layers.stacks:
            self._draw_stack(grid, self._layers.stacks[hex_id], shape)
        if self._highlights.numbered and self._has_room_for_number(hex_id):
            self._write_centred(grid, shape.top, hex_id, colours.NUMBER)

        space = self._layers.spaces.get(hex_id)
        if space and (space.marks or space.contested):
            symbols = mark_symbols(space.marks or [BATTLE], self._display_options)
            self._write_centred(grid, shape.bottom, symbols, palette.ALARM if space.contested else colours.MARK)
        if hex_id in self._highlights.changed and not self._highlights.numbered:
            places = [shape.top, shape.bottom, *shape.sides[EAST], *shape.sides[WEST]]
            place = next((place for place in places if place not in self._layers.covered), shape.top)
            self._write(grid, place, mark_symbols([CHANGED], self._display_options), colours.MARK)

    def _has_room_for_number(self, hex_id: str) -> bool:
        """The numbers of the smallest hexes would run together, so only every second column has them."""
        column, _ = place_of(hex_id)
        return self._size != SMALLEST or column % 2 == 0

    def _draw_monochrome_highlights(self, grid: CellGrid, hex_id: str, shape: HexShape) -> None:
        """Puts signs in the hex where they hide no counter, no name and no scenery."""
        signs = []
        if hex_id in self._highlights.lit:
            signs.append(LIT)
        if hex_id in self._shaded:
            signs.append(SHADED)
        if not signs:
            return
        x, y = shape.body.centre
        places = [(x, y), (x + 1, y), (x - 1, y), shape.bottom, shape.top]
        if self._terrain.ground(hex_id) != "clear":
            places.remove((x, y))
        free = [place for place in places if place not in self._layers.covered]
        for sign, place in zip(signs, [*free, shape.bottom, shape.top], strict=False):
            self._write(grid, place, sign, palette.KEY)

    def _draw_stack(self, grid: CellGrid, stack: list[Counter], shape: HexShape) -> None:
        highlights = self._highlights
        if stack[0].space in highlights.lit:  # the counters hide most of the lit ground
            highlights = replace(highlights, lit=frozenset(counter.id for counter in stack))
        rows = stack_rows(stack, shape.body, self._display_options, on_top=[highlights.cursor, *highlights.held])
        middle, _ = shape.body.centre
        for index, row in enumerate(rows):
            is_below = len(stack) > 1 and index % 2 == 1
            style = counter_style(self._layers.scenario, row.counter, highlights, below=is_below)
            name_colour = style.foreground if style == palette.CURSOR else palette.COUNTER_TEXT
            line = [(row.name, style._replace(foreground=name_colour, bold=False)), (row.figures, style)]
            grid.write(middle - row.width // 2 - self._window.x, shape.body.y + index - self._window.y, line)

    # Trails and arrows

    def _draw_trail_dots(self, grid: CellGrid, trail: Trail) -> None:
        dot = trails.TRAIL_DOTS[trail.kind].text(self._display_options)
        for point in trails.trail_dots(self._size, trail):
            self._write_on_ground(grid, point, dot, palette.SIDE_COLOURS[trail.colour].counter)

    def _draw_trail_head(self, grid: CellGrid, trail: Trail) -> None:
        if len(set(trail.spaces[-2:])) < 2:
            return
        *_, origin, target = trail.spaces
        point, arrow = trails.arrowhead(self._size, origin, target)
        if trail.kind == "attack":  # a solid patch, where any other head is only ink
            self._write(grid, point, arrow, arrow_style(Arrow(origin, target, trail.colour)))
        elif point not in self._layers.covered:
            self._write_on_ground(grid, point, arrow, palette.SIDE_COLOURS[trail.colour].counter)

    def _draw_arrow(self, grid: CellGrid, origin: str, target: str, style: CellStyle) -> None:
        if origin != target:
            point, arrow = trails.arrowhead(self._size, origin, target)
            self._write(grid, point, arrow, style)

    def _draw_brackets(self, grid: CellGrid, hex_id: str) -> None:
        sides = self._size.shape(hex_id).sides
        for point in sides[WEST]:
            self._write(grid, point, "[", palette.CURSOR)
        for point in sides[EAST]:
            self._write(grid, point, "]", palette.CURSOR)

    # Writing

    def _write_on_ground(self, grid: CellGrid, point: Point, char: str, colour: int) -> None:
        x, y = point
        if self._window.holds(x, y):
            Label(x, y, char, colour, bold=True).write_on(grid, (self._window.x, self._window.y))

    def _write_centred(self, grid: CellGrid, centre: Point, text: str, style: CellStyle) -> None:
        x, y = centre
        self._write(grid, (x - len(text) // 2, y), text, style)

    def _write(self, grid: CellGrid, start: Point, text: str, style: CellStyle) -> None:
        x, y = start
        grid.write(x - self._window.x, y - self._window.y, [(text, style)])

"""Draws arrows from label to label: a scene's attacks, the last turn's trails, and the moves being planned."""

from collections.abc import Iterator, Set
from itertools import pairwise
from typing import NamedTuple

from maproom.core.display.scene import Scene, Trail
from maproom.core.engine.scenario import Colour, Scenario
from maproom.core.maps.geometry import Point
from maproom.tui.maps.area.labels import Labels
from maproom.tui.maps.area.outline import Outline
from maproom.tui.maps.area.routes import EAST, NORTH, SOUTH, WEST, Route, Router
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle

# The two ways that a line leaves a cell, in the order of the characters of a shaft.
_ARMS = [{EAST, WEST}, {NORTH, SOUTH}, {SOUTH, EAST}, {SOUTH, WEST}, {NORTH, EAST}, {NORTH, WEST}]
_SHAFTS = {"attack": "━┃┏┓┗┛", "move": "═║╔╗╚╝", "retreat": "╍╏┏┓┗┛"}
_ASCII_SHAFTS = {"attack": "=H====", "move": "-|++++", "retreat": "::::::"}

_HEADINGS = (NORTH, EAST, SOUTH, WEST)
_SOLID_HEADS = "▲►▼◄"
_HOLLOW_HEADS = "△▷▽◁"


class Pen(NamedTuple):
    """How one kind of arrow is drawn for one side."""

    shaft: str
    heads: str
    head_style: CellStyle
    is_opaque: bool
    """If not, it is drawn on the colour of the ground."""

    def sample(self) -> str:
        """For the legend."""
        return 4 * self.shaft[0] + self.heads[_HEADINGS.index(EAST)]


def pen_for(kind: str, colour: Colour, side_number: int, display_options: DisplayOptions) -> Pen:
    """Without colour, a head is reversed or underlined, as its side's counters are."""
    shaft = (_ASCII_SHAFTS if display_options.ascii else _SHAFTS)[kind]
    heads = _HOLLOW_HEADS if kind == "retreat" else _SOLID_HEADS
    monochrome = palette.COUNTER_MONOCHROME[side_number % len(palette.COUNTER_MONOCHROME)]
    shades = palette.SIDE_COLOURS[colour]
    if kind == "attack":
        return Pen(shaft, heads, CellStyle(palette.WHITE, shades.counter, True, monochrome), is_opaque=True)
    return Pen(shaft, heads, CellStyle(shades.trail, shades.ground, True, monochrome), is_opaque=False)


def planning_pen(display_options: DisplayOptions) -> Pen:
    shaft = (_ASCII_SHAFTS if display_options.ascii else _SHAFTS)["attack"]
    return Pen(shaft, _SOLID_HEADS, palette.PLANNED_ARROW, is_opaque=True)


class _Mark(NamedTuple):
    """One cell of an arrow."""

    x: int
    y: int
    char: str
    style: CellStyle
    is_opaque: bool


class Arrows:
    """The arrows of one scene on one outline. A route is found once, and stays put as the cursor moves."""

    def __init__(
        self,
        outline: Outline,
        labels: Labels,
        scenario: Scenario,
        scene: Scene,
        display_options: DisplayOptions,
        city_cells: Set[Point],
    ) -> None:
        self._outline = outline
        self._labels = labels
        self._scene = scene
        self._display_options = display_options
        self._side_numbers = _side_numbers(scenario, scene)
        self._city_cells = city_cells
        self._router = Router(outline, labels, city_cells)
        self._shown: tuple[tuple[Trail, ...], tuple[tuple[str, str], ...]] | None = None
        """The trails and the plan that `_marks` were made for."""
        self._marks: list[_Mark] = []
        self._planned: dict[tuple[str, str], list[_Mark]] = {}

    def draw(self, grid: CellGrid, highlights: Highlights) -> None:
        """Draws all but the arrow that follows the cursor."""
        if self._shown != (highlights.trails, highlights.plan_arrows):
            self._route_all(highlights)
        self._write(grid, self._marks)

    def draw_planned(self, grid: CellGrid, areas: tuple[str, str]) -> None:
        if areas not in self._planned:
            route = self._router.route(*areas)
            self._planned[areas] = self._marks_along(route, planning_pen(self._display_options)) if route else []
        self._write(grid, self._planned[areas])

    def _write(self, grid: CellGrid, marks: list[_Mark]) -> None:
        for x, y, char, style, is_opaque in marks:
            _, covered = grid.rows[y][x]
            if covered == palette.BADGE:  # one on a spare row is outside the room reserved for its label
                continue
            grid.write(x, y, [(char, style if is_opaque else style.on(self._ground_colour(grid, x, y)))])

    def _ground_colour(self, grid: CellGrid, x: int, y: int) -> int:
        """A trail would be lost on the dark of a front line or of another arrow."""
        _, style = grid.rows[y][x]
        for colour in (style.background, style.foreground):  # a block character may have the ground in either
            if colour in palette.LIGHT_GROUNDS:
                return colour
        return palette.FRONT_GROUND

    def _route_all(self, highlights: Highlights) -> None:
        self._shown = (highlights.trails, highlights.plan_arrows)
        self._router = Router(self._outline, self._labels, self._city_cells)
        self._planned = {}
        shafts = []
        heads = []
        for (origin, target), pen in dict.fromkeys(self._legs(highlights)):
            route = self._router.route(origin, target)
            if route:
                self._router.claim(route)
                *shaft, head = self._marks_along(route, pen)
                shafts += shaft
                heads.append(head)
        self._marks = shafts + heads  # so that no crossing hides a head

    def _legs(self, highlights: Highlights) -> Iterator[tuple[tuple[str, str], Pen]]:
        """Those that matter most come first, and so have the best routes."""
        for arrow in self._scene.arrows:
            yield (arrow.origin, arrow.target), self._pen("attack", arrow.colour)
        for areas in highlights.plan_arrows:
            yield areas, planning_pen(self._display_options)
        for trail in sorted(highlights.trails, key=lambda trail: trail.kind != "attack"):
            for areas in pairwise(trail.spaces):
                yield areas, self._pen(trail.kind, trail.colour)

    def _pen(self, kind: str, colour: Colour) -> Pen:
        return pen_for(kind, colour, self._side_numbers.get(colour, 0), self._display_options)

    def _marks_along(self, route: Route, pen: Pen) -> list[_Mark]:
        """The head is last."""
        shaft_style = pen.head_style._replace(monochrome="")  # reversed, it would be taken for the front line
        if self._display_options.ascii:
            shaft_style = pen.head_style  # plain, it would be taken for a border
        marks = []
        for step, following in pairwise(route.steps):
            if (step.x, step.y) not in self._labels.reserved:
                arms = {_opposite(step.heading), following.heading}
                marks.append(_Mark(step.x, step.y, pen.shaft[_ARMS.index(arms)], shaft_style, pen.is_opaque))
        last = route.steps[-1]
        head = pen.heads[_HEADINGS.index(route.pointing)]
        return [*marks, _Mark(last.x, last.y, head, pen.head_style, pen.is_opaque)]


def _opposite(heading: Point) -> Point:
    across, down = heading
    return -across, -down


def _side_numbers(scenario: Scenario, scene: Scene) -> dict[Colour, int]:
    """The place in the scenario of the side that has each colour, as its own or as one of its nations'."""
    numbers = {side.id: number for number, side in enumerate(scenario.sides)}
    of_nations = {counter.colour: numbers[counter.side] for counter in scene.counters}
    return of_nations | {side.colour: numbers[side.id] for side in scenario.sides}

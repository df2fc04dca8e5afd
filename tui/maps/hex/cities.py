"""Draws a hex map's cities, their names and its captions, clear of the counters."""

from collections.abc import Iterable, Mapping

from rich.cells import cell_len

from maproom.core.display.scene import Counter, Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.hex_map import City, hex_at
from maproom.tui.maps.hex.background import HexBackground
from maproom.tui.maps.hex.labels import LabelWriter
from maproom.tui.maps.hex.shapes import SMALLEST, HexSize
from maproom.tui.maps.hex.stacks import stack_rows
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.display_options import DisplayOptions, Symbol
from maproom.tui.render.palette import CellStyle

CITY_SYMBOLS = {"city": Symbol("●", "o"), "major city": Symbol("■", "O"), "capital": Symbol("★", "@")}


def city_symbol(city: City, display_options: DisplayOptions) -> str:
    """The character that marks a city's hexes."""
    if city.capital:
        return CITY_SYMBOLS["capital"].text(display_options)
    if city.size == "major":
        return CITY_SYMBOLS["major city"].text(display_options)
    return CITY_SYMBOLS["city"].text(display_options)


def by_importance(cities: Iterable[City]) -> list[City]:
    """Capitals first, and then major cities."""
    return sorted(cities, key=lambda city: (not city.capital, city.size != "major"))


def with_cities(
    background: HexBackground, scenario: Scenario, scene: Scene, stacks: Mapping[str, list[Counter]]
) -> CellGrid:
    """A copy of the background, with cities and captions wherever the scene's stacks and marks leave room."""
    grid = background.grid.copy()
    taken = _covered_cells(background, scene, stacks)
    _draw_symbols(grid, background, scenario, scene, taken)
    writer = LabelWriter(grid, taken, avoid=background.feature_cells)
    _write_names(writer, background)
    _write_captions(writer, background)
    return grid


def _covered_cells(background: HexBackground, scene: Scene, stacks: Mapping[str, list[Counter]]) -> set[Point]:
    """The cells that counters and marks will be drawn over."""
    covered: set[Point] = set()
    for hex_id, stack in stacks.items():
        shape = background.size.shape(hex_id)
        first_free_row = shape.body.y + len(stack_rows(stack, shape.body, background.display_options))
        covered.update((x, y) for x, y in shape.body_cells if y < first_free_row)
        if len(stack) > shape.body.height or any(counter.marks for counter in stack):
            covered.add(shape.top)
    for space in scene.spaces:
        if space.marks or space.contested:
            covered.add(background.size.shape(space.id).bottom)
    return covered


def _draw_symbols(
    grid: CellGrid, background: HexBackground, scenario: Scenario, scene: Scene, taken: set[Point]
) -> None:
    """Marks each hex of a city with its owner's emblem and its symbol, and adds their cells to those `taken`."""
    owners = {space.id: space.owner for space in scene.spaces}
    for hex_id, city in background.terrain.cities.items():
        body = background.size.shape(hex_id).body
        x = body.x + body.width // 2 - 1
        y = body.y + (body.height - 1) // 2
        if (x, y) in taken:
            continue
        emblem = " "
        colour = palette.PLACE_NAME
        owner = owners.get(hex_id)
        if owner:
            side = scenario.side(owner)
            emblem = side.emblem or " "
            colour = palette.SIDE_COLOURS[side.colour].counter
        text = f"{emblem}{city_symbol(city, background.display_options)} "
        grid.write(x, y, [(text, CellStyle(colour, background.terrain.style(hex_id).background, bold=True))])
        taken.update((x + offset, y) for offset in range(len(text)))


def _write_names(writer: LabelWriter, background: HexBackground) -> None:
    for city in by_importance(background.terrain.map.cities):
        starts = []
        for hex_id in city.hexes:
            if hex_id in background.terrain.hexes:
                starts += _name_starts(city.name, background.size.shape(hex_id).body, background.size)
        writer.write_name(city.name, starts, bold=city.size == "major")


def _name_starts(name: str, body: Rect, size: HexSize) -> list[Point]:
    """Where the name of a hex might start, the best first: inside it, below, above, to the right, to the left."""
    width = cell_len(name)
    middle_x, middle_y = body.centre
    centred = middle_x - width // 2
    below = body.y + body.height
    outside = [(centred, below), (centred, body.y - 1), (body.x + body.width, middle_y), (body.x - width, middle_y)]
    if size == SMALLEST:
        return outside
    return [(centred, below - 1), (centred, body.y), *outside]


def _write_captions(writer: LabelWriter, background: HexBackground) -> None:
    hexes = {caption.text: hex_at(caption.column, caption.row) for caption in background.terrain.map.captions}
    for text, hex_id in hexes.items():
        if hex_id in background.terrain.hexes:
            writer.write_caption(text, background.size.shape(hex_id).body.centre)

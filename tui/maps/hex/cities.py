"""Places a hex map's cities, its towns, their names and its captions, clear of the counters."""

from collections.abc import Iterable, Mapping

from rich.cells import cell_len

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.geometry import Point, Rect
from maproom.core.maps.hex_map import City, hex_at
from maproom.tui.maps.hex import colours
from maproom.tui.maps.hex.background import HexBackground
from maproom.tui.maps.hex.labels import Label, LabelPlacer
from maproom.tui.maps.hex.shapes import SMALLEST
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Size
from maproom.tui.render.display_options import DisplayOptions, Symbol

CITY_SYMBOLS = {"city": Symbol("●", "o"), "major city": Symbol("■", "O"), "capital": Symbol("★", "@")}
_SHORTENED_NAME = 4  # letters, for a city that is hemmed in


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


def place_labels(
    background: HexBackground, scenario: Scenario, scene: Scene, taken: set[Point], costs: Mapping[Point, int]
) -> list[Label]:
    """The symbols and names. They keep off the cells that are `taken`, and cover the others at the least cost."""
    symbols = _city_symbols(background, scenario, scene, taken)
    placer = LabelPlacer(Size(background.width, background.height), taken, costs)
    _name_cities(placer, background)
    _place_captions(placer, background)
    if background.size != SMALLEST:
        _name_towns(placer, background)
    return symbols + placer.labels


def _city_symbols(background: HexBackground, scenario: Scenario, scene: Scene, taken: set[Point]) -> list[Label]:
    """For each hex of a city, its owner's emblem and its symbol. Their cells are added to those `taken`."""
    owners = {space.id: space.owner for space in scene.spaces}
    labels = []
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
        labels.append(Label(x, y, emblem + city_symbol(city, background.display_options), colour, bold=True))
        taken.update([(x, y), (x + 1, y)])
    return labels


def _name_cities(placer: LabelPlacer, background: HexBackground) -> None:
    for city in by_importance(background.terrain.map.cities):
        bodies = [background.size.shape(hex_id).body for hex_id in city.hexes if hex_id in background.terrain.hexes]
        for name in (city.name, f"{city.name[:_SHORTENED_NAME]}."):
            starts = []
            for body in bodies:
                starts += _name_starts(name, body)
            starts = [start for start in starts if not _strays(background, city, start, cell_len(name))]
            if placer.place(name, starts, palette.LABEL, bold=city.size == "major"):
                break


def _strays(background: HexBackground, city: City, start: Point, width: int) -> bool:
    """Whether a name would reach into another city's hex, and so be taken for that one's."""
    x, y = start
    if y % background.size.down == 0:  # between two rows of hexes
        return False
    hexes = {background.size.hex_under(x + offset, y) for offset in range(1, width - 1)}
    return any(background.terrain.cities.get(hex_id, city) != city for hex_id in hexes)


def _name_starts(name: str, body: Rect) -> list[Point]:
    """Where the name of a hex might start, the best first: in or under it, above, to either side, and off centre."""
    width = cell_len(name)
    middle_x, middle_y = body.centre
    centred = middle_x - width // 2
    below = body.y + body.height
    above = body.y - 1
    starts = [(centred, below - 1)] if body.height > 1 else []
    starts += [(centred, below), (centred, above)]
    starts += [(middle_x + 1, middle_y), (body.x + body.width + 1, middle_y), (body.x - width - 1, middle_y)]
    for shift in range(1, width // 2 + 1):
        for y in (below, above):
            starts += [(centred + shift, y), (centred - shift, y)]
    return starts


def _name_towns(placer: LabelPlacer, background: HexBackground) -> None:
    for town in background.terrain.map.towns:
        if town.hex in background.terrain.in_play:
            body = background.size.shape(town.hex).body
            x, y = body.centre
            left = x - cell_len(town.name) // 2
            placer.place(town.name, [(left, y), (left, body.y + body.height - 1)], colours.TOWN)


def _place_captions(placer: LabelPlacer, background: HexBackground) -> None:
    terrain = background.terrain
    for caption in terrain.map.captions:
        hex_id = hex_at(caption.column, caption.row)
        if hex_id in terrain.hexes:
            x, y = background.size.shape(hex_id).body.centre
            left = x - cell_len(caption.text) // 2
            colour = palette.SEA_TITLE if terrain.is_sea(hex_id) else terrain.grounds[hex_id].foreground
            placer.place(caption.text, [(left, y), (left, y + 1), (left, y - 1)], colour)

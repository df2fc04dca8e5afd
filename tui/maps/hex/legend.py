"""The legend's entries for a hex map."""

from collections.abc import Iterator

from maproom.core.engine.scenario import Scenario
from maproom.tui.maps.counters import SMALL_KINDS
from maproom.tui.maps.hex.cities import CITY_SYMBOLS
from maproom.tui.maps.hex.shapes import NORTH_EAST, NORTH_WEST, SMALLEST, WEST
from maproom.tui.maps.hex.strokes import Feature, stroke_for
from maproom.tui.maps.hex.terrain import scenery
from maproom.tui.maps.highlights import LIT, SHADED
from maproom.tui.maps.legend_entry import SAMPLE_COUNTER, LegendEntry
from maproom.tui.render import palette
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle

_SAMPLE_WIDTH = 6
_SAMPLE_GROUND = palette.HEX_LANDS["sand"].background
_HEXSIDES: dict[Feature, str] = {
    "river": "a river",
    "major river": "a major river",
    "fortified": "a fortified hexside",
    "border": "a national border",
}


def hex_legend(scenario: Scenario, display_options: DisplayOptions) -> list[LegendEntry]:
    """An entry for each thing that a hex map draws."""
    return [
        *_counters(),
        *_terrain(display_options),
        *_cities(scenario, display_options),
        *_highlights(display_options),
    ]


def _counters() -> Iterator[LegendEntry]:
    tank = f"4{SMALL_KINDS['tank']}6"
    yield LegendEntry(tank, SAMPLE_COUNTER, "a troop: its strength, its kind and its movement points")
    yield LegendEntry(" ".join(SMALL_KINDS.values()), SAMPLE_COUNTER, ", ".join(SMALL_KINDS))
    yield LegendEntry("2", SAMPLE_COUNTER, "above a counter: how many troops are in the hex")


def _terrain(display_options: DisplayOptions) -> Iterator[LegendEntry]:
    for ground, style in palette.HEX_GROUNDS.items():
        char = scenery(ground, display_options)
        yield LegendEntry(f" {char}  {char} ", style, ground)
    for feature, meaning in _HEXSIDES.items():
        stroke = stroke_for(feature, display_options)
        sides = " ".join(stroke.side(SMALLEST, direction) for direction in (WEST, NORTH_WEST, NORTH_EAST))
        yield LegendEntry(f"{sides} ", CellStyle(palette.HEXSIDES[feature], _SAMPLE_GROUND, bold=True), meaning)


def _cities(scenario: Scenario, display_options: DisplayOptions) -> Iterator[LegendEntry]:
    symbols = " ".join(symbol.text(display_options) for symbol in CITY_SYMBOLS.values())
    yield LegendEntry(f"{symbols} ", CellStyle(palette.PLACE_NAME, _SAMPLE_GROUND), ", ".join(CITY_SYMBOLS))
    city = CITY_SYMBOLS["city"].text(display_options)
    for side in scenario.sides:
        style = CellStyle(palette.SIDE_COLOURS[side.colour].counter, _SAMPLE_GROUND, bold=True)
        yield LegendEntry(f" {side.emblem or ' '}{city}   ", style, f"a city that the {side.people} hold")


def _highlights(display_options: DisplayOptions) -> Iterator[LegendEntry]:
    lit = " " if display_options.colour else LIT
    yield LegendEntry(
        lit.center(_SAMPLE_WIDTH), CellStyle(palette.LABEL, palette.LIT_GROUND), "a hex that you can pick"
    )
    shaded = " " if display_options.colour else SHADED
    key = display_options.keys.shown("z")
    yield LegendEntry(
        shaded * _SAMPLE_WIDTH, CellStyle(palette.LABEL, palette.SHADED_GROUND), f"shaded by the {key} key"
    )
    yield LegendEntry("→ ↗ ↘", palette.ARROW, "an attack across a hexside")
    yield LegendEntry("2:1", palette.BADGE, "the gist of a move to this hex, or against the troops just above it")

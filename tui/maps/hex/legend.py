"""The legend's entries for a hex map."""

from collections.abc import Iterator

from maproom.core.engine.scenario import Scenario
from maproom.tui.maps.counters import half_symbol, kind_symbol, mark_symbols
from maproom.tui.maps.hex import colours
from maproom.tui.maps.hex.cities import CITY_SYMBOLS
from maproom.tui.maps.hex.lines import Feature, sample
from maproom.tui.maps.hex.shapes import SIZES
from maproom.tui.maps.hex.terrain import scenery
from maproom.tui.maps.hex.trails import TRAIL_DOTS
from maproom.tui.maps.highlights import CHANGED, LIT, SHADED
from maproom.tui.maps.legend_entry import SAMPLE_COUNTER, LegendEntry
from maproom.tui.render import palette
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle

_SAMPLE_WIDTH = 6
_SAMPLE_GROUND = colours.GROUNDS["sand"].background
_LINES: dict[Feature, str] = {
    "front": "the front. It is only a guide: an invader's colour covers the ground that is nearest to its troops",
    "river": "a river. A front that follows one has blue behind it",
    "major river": "a major river",
    "fortified": "a fortified hexside",
}
_TRAILS = {"move": "a move in the last turn", "retreat": "a retreat", "attack": "an attack"}


def hex_legend(scenario: Scenario, display_options: DisplayOptions) -> list[LegendEntry]:
    """An entry for each thing that a hex map draws."""
    return [
        *_counters(display_options),
        *_lines(display_options),
        *_scenery(display_options),
        *_cities(scenario, display_options),
        *_trails(display_options),
        *_highlights(display_options),
    ]


def _counters(display_options: DisplayOptions) -> Iterator[LegendEntry]:
    tank = kind_symbol("tank", display_options)
    yield LegendEntry(f"{tank} 4-6", SAMPLE_COUNTER, "where there is room: its strength, then its movement points")
    yield LegendEntry(
        f"{half_symbol('tank', display_options)}11",
        SAMPLE_COUNTER,
        "in a small hex: the strength of all its units, after the symbol of the strongest, or half of it. "
        "Infantry has none",
    )
    yield LegendEntry("+2 7", SAMPLE_COUNTER, "two more units in the hex, and their strength")


def _lines(display_options: DisplayOptions) -> Iterator[LegendEntry]:
    meanings = dict(_LINES)
    if not display_options.colour:
        meanings["frontier"] = "a national border, on the larger hexes"
    for feature, meaning in meanings.items():
        small, large = (sample(feature, size, display_options) for size in SIZES[:2])
        yield LegendEntry(f"{small.char} {large.char}", small.style_on(colours.GROUNDS["sand"]), meaning)


def _scenery(display_options: DisplayOptions) -> Iterator[LegendEntry]:
    for ground, colour in colours.SCENERY.items():
        char = scenery(ground, display_options)
        yield LegendEntry(f" {char}  {char} ", CellStyle(colour, _SAMPLE_GROUND), ground)


def _trails(display_options: DisplayOptions) -> Iterator[LegendEntry]:
    style = CellStyle(SAMPLE_COUNTER.background, _SAMPLE_GROUND, bold=True)
    for kind, meaning in _TRAILS.items():
        dot = TRAIL_DOTS[kind].text(display_options)
        yield LegendEntry(f"{dot} {dot} → ", style, f"{meaning}, in its side's colour")
    yield LegendEntry(mark_symbols([CHANGED], display_options), colours.MARK, f"at the edge of a hex: {CHANGED.effect}")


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
    yield LegendEntry("→ ↗ ↘", palette.ARROW.on(SAMPLE_COUNTER.background), "an attack across a hexside")
    yield LegendEntry("1207", colours.NUMBER, "the number of the hex below: its column, then its row")
    yield LegendEntry("2:1", palette.BADGE, "the gist of a move to this hex, or against the troops just above it")

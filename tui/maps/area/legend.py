"""The legend's entries for an area map."""

from collections.abc import Iterator

from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import CounterKind
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import AreaMap
from maproom.tui.maps.area.arrows import pen_for, planning_pen
from maproom.tui.maps.area.background import FRONT_ON_RIVER, MAJOR_RIVER
from maproom.tui.maps.area.fine.cities import CITY
from maproom.tui.maps.area.fine.edges import FRONT, WALL
from maproom.tui.maps.area.labels import LINK
from maproom.tui.maps.area.picture import BRIDGE
from maproom.tui.maps.counters import kind_symbol, mark_symbols
from maproom.tui.maps.highlights import CHANGED
from maproom.tui.maps.legend_entry import SAMPLE_COUNTER, LegendEntry
from maproom.tui.render import palette
from maproom.tui.render.display_options import DisplayOptions, Symbol
from maproom.tui.render.palette import CellStyle

_FIRESTORM_KINDS: tuple[CounterKind, ...] = ("tank", "infantry", "fortification", "motorised", "cavalry")
_WINDING_LINE = Symbol("⠤⠒⠊⠒⠤", ".--'-")
_HEAVY_WINDING_LINE = "⣤⠶⠞⠶⣤"


def area_legend(
    area_map: AreaMap, scenario: Scenario, presenter: AnyPresenter, display_options: DisplayOptions
) -> Iterator[LegendEntry]:
    """An entry for each thing that this map draws."""
    example = max(area_map.areas, key=lambda area: area.vp)
    label = example.name if area_map.named else f"{example.id} {example.vp}"
    points = "" if area_map.named else f", worth {example.vp} victory points"
    for side in scenario.sides:
        style = CellStyle(palette.LABEL, palette.SIDE_COLOURS[side.colour].ground)
        yield LegendEntry(f" {side.emblem}{label} ", style, f"an area that the {side.people} hold{points}")
    if any(area.sea for area in area_map.areas):
        yield LegendEntry(f" {label} ", CellStyle(palette.LABEL, palette.UNOWNED.ground), "a neutral country")
        yield LegendEntry(
            "╌╌╌╌╌" if display_options.has_graphics else "·····", palette.SEA_BORDER, "the border between two seas"
        )
    has_picture = any(theatre.picture() for theatre in area_map.parts().values())
    yield from _line_entries(area_map, has_picture, display_options)
    if area_map.links:
        _, linked = area_map.links[0]
        name = next(area.short or area.name for area in area_map.areas if area.id == linked)
        yield LegendEntry(f"{LINK}{name}", palette.TEXT, "a neighbour over a strait, or off this map")
    if area_map.links or has_picture:
        yield LegendEntry(label, palette.NEIGHBOUR, "a neighbour of the area under the cursor")
    if area_map.small_counters:
        yield LegendEntry("+2", palette.HIDDEN_COUNT, "more counters than there is room for")
    if area_map.rivers:
        yield LegendEntry(5 * MAJOR_RIVER.text(display_options), palette.MAJOR_RIVER, "a major river")
        yield LegendEntry("~~~~~", palette.MINOR_RIVER, "a minor river")
        yield LegendEntry(BRIDGE, palette.BRIDGE, "a bridge")
    for face, meaning in presenter.faces.items():
        yield LegendEntry(face, SAMPLE_COUNTER, meaning)
    if not (presenter.faces or presenter.counter_kinds):  # a Firestorm game
        yield LegendEntry("═════", palette.FRONT_LINE, "a fortified border")
        if has_picture and display_options.has_graphics:
            yield LegendEntry("▄ ▄ ▄", CellStyle(palette.WALL_BAND, palette.FRONT_BAND), "the same, on a large map")
        elif has_picture:
            yield LegendEntry(5 * WALL.text(display_options), palette.FRONT_LINE, "the same, on a large map")
        sample = "AB:3" if display_options.ascii else "AB³"
        yield LegendEntry(sample, SAMPLE_COUNTER, "a troop, and its value in battle")
        symbols = " ".join(kind_symbol(kind, display_options) for kind in _FIRESTORM_KINDS)
        yield LegendEntry(symbols, SAMPLE_COUNTER, ", ".join(_FIRESTORM_KINDS))
    yield from _arrow_entries(scenario, display_options)
    if presenter.has_odds:
        yield LegendEntry("72%", palette.BADGE, "the attacker's chance, if you make this move")


def _line_entries(area_map: AreaMap, has_picture: bool, display_options: DisplayOptions) -> Iterator[LegendEntry]:
    if not has_picture:
        yield LegendEntry("━━━━━", palette.FRONT_LINE, "the front line")
        return
    band = FRONT.text(display_options)
    yield LegendEntry(f"━━━━━ {5 * band}", palette.FRONT_LINE, "the front line, on a small map and on a large")
    ground = palette.UNOWNED.ground
    line = _WINDING_LINE.text(display_options)
    border = _HEAVY_WINDING_LINE if display_options.has_graphics else line
    yield LegendEntry(border, CellStyle(palette.THIN_BORDER, ground), "a border; so is any change of colour")
    if display_options.has_graphics and not area_map.rivers:
        yield LegendEntry(line, CellStyle(palette.SCENIC_RIVER, ground), "a river, only scenery; navy along a border")
    if area_map.rivers and not display_options.has_graphics:
        sample = 5 * FRONT_ON_RIVER.text(display_options)
        yield LegendEntry(sample, palette.FRONT_LINE, "the front line along a river")
    if not display_options.ascii:
        yield LegendEntry(f"{CITY}Name", CellStyle(palette.CITY, ground), "a city, which is only scenery")


def _arrow_entries(scenario: Scenario, display_options: DisplayOptions) -> Iterator[LegendEntry]:
    for number, side in enumerate(scenario.sides):
        pen = pen_for("attack", side.colour, number, display_options)
        yield LegendEntry(pen.sample(), pen.head_style, f"an attack by the {side.people}")
    planning = planning_pen(display_options)
    yield LegendEntry(planning.sample(), planning.head_style, "the move that you are choosing")
    for side in scenario.sides[:1]:
        for kind in ("move", "retreat"):
            pen = pen_for(kind, side.colour, 0, display_options)
            yield LegendEntry(pen.sample(), pen.head_style, f"a {kind} in the last turn, in its side's colour")
    yield LegendEntry(mark_symbols([CHANGED], display_options), palette.KEY, f"{CHANGED.name}: {CHANGED.effect}")

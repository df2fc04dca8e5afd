"""The legend's entries for an area map."""

from collections.abc import Iterator, Mapping

from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import AreaMap
from maproom.tui.maps.area.picture import BRIDGE, LINK
from maproom.tui.maps.counters import KIND_SYMBOLS
from maproom.tui.maps.legend_entry import SAMPLE_COUNTER, LegendEntry
from maproom.tui.render import palette
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle


def area_legend(
    area_map: AreaMap, scenario: Scenario, faces: Mapping[str, str], display_options: DisplayOptions
) -> Iterator[LegendEntry]:
    """An entry for each thing that this map draws. `faces` has the meaning of each counter face, if there are any."""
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
    yield LegendEntry("━━━━━", palette.FRONT_LINE, "the front line")
    if area_map.links:
        _, linked = area_map.links[0]
        yield LegendEntry(f"{LINK}{linked}", palette.TEXT, "a neighbour over a strait, or off this map")
        yield LegendEntry(label, palette.NEIGHBOUR, "a neighbour of the area under the cursor")
    if area_map.small_counters:
        yield LegendEntry("+2", palette.HIDDEN_COUNT, "more counters than there is room for")
    if area_map.rivers:
        yield LegendEntry("≈≈≈≈≈", palette.MAJOR_RIVER, "a major river")
        yield LegendEntry("~~~~~", palette.MINOR_RIVER, "a minor river")
        yield LegendEntry(BRIDGE, palette.BRIDGE, "a bridge")
    if faces:
        for face, meaning in faces.items():
            yield LegendEntry(face, SAMPLE_COUNTER, meaning)
    else:
        yield LegendEntry("═════", palette.FRONT_LINE, "a fortified border")
        yield LegendEntry(
            "AB:3" if display_options.ascii else "AB³", SAMPLE_COUNTER, "a troop, and its value in battle"
        )
        yield LegendEntry(" ".join(KIND_SYMBOLS.values()), SAMPLE_COUNTER, ", ".join(KIND_SYMBOLS))
    yield LegendEntry("━► ▲ ▼ ◄━", palette.ARROW, "an attack across a border")
    yield LegendEntry("72%", palette.BADGE, "the attacker's chance, if you make this move")

"""The legend of the map."""

from collections.abc import Iterator, Mapping

from maproom.core.display.presenter import AnyPresenter
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import AreaMap
from maproom.tui.maps.area.picture import BRIDGE, LINK
from maproom.tui.maps.counters import BATTLE, KINDS, SMALL_KINDS, signs
from maproom.tui.maps.hex.labels import CITY_SIGNS
from maproom.tui.maps.hex.lattice import NORTH_EAST, NORTH_WEST, SIZES, WEST
from maproom.tui.maps.hex.strokes import Feature, stroke
from maproom.tui.maps.hex.terrain import scenery
from maproom.tui.maps.highlights import LIT, SHADED
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, spread
from maproom.tui.render.look import Look
from maproom.tui.render.palette import Ink
from maproom.tui.render.typeset import wrap

Entry = tuple[str, Ink, str]

_TERM_WIDTH = 17
_COUNTER = Ink(255, palette.SIDE_COLOURS["blue"].counter, mono="reverse")
_HEXSIDES: dict[Feature, str] = {
    "river": "a river",
    "major river": "a major river",
    "fortified": "a fortified hexside",
    "border": "a national border",
}


def defined(term: Line, meaning: str, width: int) -> list[Line]:
    lines = enumerate(wrap(meaning, width - _TERM_WIDTH))
    return [[*spread([] if index else term, [], _TERM_WIDTH), (line, palette.TEXT)] for index, line in lines]


def legend(scenario: Scenario, presenter: AnyPresenter, look: Look, width: int) -> list[Line]:
    chart = presenter.map
    entries = [
        *(_areas(chart, scenario, presenter.faces, look) if isinstance(chart, AreaMap) else _hexes(scenario, look)),
        ("[  ]", palette.CURSOR, "the cursor"),
        *((signs((mark,), look), palette.KEY, f"{mark.name}: {mark.effect}") for mark in (BATTLE, *presenter.marks)),
    ]
    lines = [line for term, ink, meaning in entries for line in defined([(term, ink)], meaning, width)]
    note = f"In a crowd, a counter may show only its name or its value. Press {look.keys.shown('i')} to look closer."
    return [*lines, [], *([(line, palette.QUIET)] for line in wrap(note, width))]


def _areas(chart: AreaMap, scenario: Scenario, faces: Mapping[str, str], look: Look) -> Iterator[Entry]:
    area = max(chart.areas, key=lambda each: each.vp)
    label, worth = (area.name, "") if chart.named else (f"{area.id} {area.vp}", f", worth {area.vp} victory points")
    front = Ink(palette.FRONT, palette.FRONT_GROUND, bold=True)
    for side in scenario.sides:
        ink = Ink(palette.LABEL, palette.SIDE_COLOURS[side.colour].ground)
        yield f" {side.emblem}{label} ", ink, f"an area that the {side.people} hold{worth}"
    if len(chart.waters()) > 1:
        yield f" {label} ", Ink(palette.LABEL, palette.UNALIGNED.ground), "a neutral country"
        yield "╌╌╌╌╌" if look.is_full else "·····", palette.SEA_BORDER, "the border between two seas"
    yield "━━━━━", front, "the front line"
    if chart.links:
        yield f"{LINK}{chart.links[0][1]}", palette.TEXT, "a neighbour over a strait, or off this map"
        yield label, palette.NEIGHBOUR, "a neighbour of the area under the cursor"
    if chart.small_counters:
        yield "+2", palette.MORE, "more counters than there is room for"
    if chart.rivers:
        yield "≈≈≈≈≈", palette.MAJOR_RIVER, "a major river"
        yield "~~~~~", palette.MINOR_RIVER, "a minor river"
        yield BRIDGE, palette.BRIDGE, "a bridge"
    yield from ((face, _COUNTER, meaning) for face, meaning in faces.items())
    if not faces:
        yield "═════", front, "a fortified border"
        yield "AB:3" if look.ascii else "AB³", _COUNTER, "a troop, and its value in battle"
        yield " ".join(KINDS.values()), _COUNTER, ", ".join(KINDS)
    yield "━► ▲ ▼ ◄━", palette.ARROW, "an attack across a border"
    yield "72%", palette.BADGE, "the attacker's chance, if you make this move"


def _hexes(scenario: Scenario, look: Look) -> Iterator[Entry]:
    paper = palette.HEX_LANDS["sand"].back
    yield f"4{SMALL_KINDS['tank']}6", _COUNTER, "a troop: its strength, its kind and its movement points"
    yield " ".join(SMALL_KINDS.values()), _COUNTER, ", ".join(SMALL_KINDS)
    yield "2", _COUNTER, "above a counter: how many troops are in the hex"
    for ground, ink in palette.HEX_GROUNDS.items():
        yield f" {scenery(ground, look)} " * 2, ink, ground
    for feature, meaning in _HEXSIDES.items():
        line = " ".join(stroke(feature, look).along(SIZES[0], way) for way in (WEST, NORTH_WEST, NORTH_EAST))
        yield f"{line} ", Ink(palette.HEXSIDES[feature], paper, bold=True), meaning
    cities = " ".join(sign[look.ascii] for sign in CITY_SIGNS.values())
    yield f"{cities} ", Ink(palette.PLACE_NAME, paper), ", ".join(CITY_SIGNS)
    for side in scenario.sides:
        ink = Ink(palette.SIDE_COLOURS[side.colour].counter, paper, bold=True)
        yield f" {side.emblem or ' '}{CITY_SIGNS['city'][look.ascii]}   ", ink, f"a city that the {side.people} hold"
    yield ("" if look.colour else LIT).center(6), Ink(palette.LABEL, palette.LIT_GROUND), "a hex that you can pick"
    yield (
        (" " if look.colour else SHADED) * 6,
        Ink(palette.LABEL, palette.SHADED_GROUND),
        f"shaded by the {look.keys.shown('z')} key",
    )
    yield "→ ↗ ↘", palette.ARROW, "an attack across a hexside"
    yield "2:1", palette.BADGE, "the gist of a move to this hex, or against the troops just above it"

"""Cataclysm's map with a made-up position on it, for drawing it without its rules."""

import tomllib
from importlib.resources import files

import msgspec

from maproom.core.display.scene import Card, Counter, Mark, Progress, Scene, Space
from maproom.core.engine.scenario import Scenario, SideInfo
from maproom.core.maps.area_map import AreaMap

TABLE = tomllib.loads((files("maproom.scenarios") / "data/cataclysm/map.toml").read_text(encoding="utf-8"))["map"]
WORLD = msgspec.convert(TABLE, AreaMap)
SIDES = {"fascist": ("grey", "+"), "democrat": ("blue", "o"), "communist": ("red", "*")}
SCENARIO = Scenario(
    id="world",
    game="world",
    name="World",
    sides=tuple(SideInfo(id=side, name=side, people=side, colour=c, emblem=e) for side, (c, e) in SIDES.items()),
)
NATIONS = {
    ("fascist", "grey"): "BER RUH BAV SIL PRU",
    ("fascist", "green"): "ROM LOM SIC LIB",
    ("fascist", "sand"): "TOK HOK KOR OKI SAI TRK",
    ("democrat", "blue"): "PAR LOR PRO NAF INC",
    ("democrat", "brown"): "LON SCO CAN BUR INA MAL NGU PAP AUL GIB MLT RAB GDC ESP",
    ("democrat", "teal"): "WDC CAL HAW PHI MID",
    ("communist", "red"): "MOS LEN BYE UKR CAU VOL URA IRK MAR",
}
HOLDERS = {area: nation for nation, areas in NATIONS.items() for area in areas.split()}
KINDS = ("infantry", "tank", "air", "fleet", "fortification", "carrier")
MARKS = (Mark("★", "*", "capital", ""), Mark("■", "#", "industry", ""), Mark("●", "o", "resource", ""))


def scene_with(troops, marks=(), fronts=()):
    """`troops` and `marks` say how many each area has."""
    spaces, counters = [], []
    for area in WORLD.areas:
        side, colour = HOLDERS.get(area.id, (None, None))
        spaces.append(Space(area.id, side, marks=(MARKS * 2)[: dict(marks).get(area.id, 0)], colour=colour))
        counters += (
            Counter(f"{area.id}{n}", "", side or "democrat", colour or "brown", KINDS[n % 6], 1, area.id, short="Unit")
            for n in range(troops.get(area.id, 0))
        )
    return Scene(
        progress=Progress(turns=(), turn=0, score={}),
        phase="",
        spaces=tuple(spaces),
        counters=tuple(counters),
        arrows=(),
        spotlight=None,
        fronts=fronts,
        hand=Card("", ()),
        panels=(),
    )

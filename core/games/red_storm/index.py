"""The scenario and its house rules, indexed for play."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from maproom.core.engine.game import Options, Side
from maproom.core.games.red_storm.scenario import HOUSE_RULES, NATO, PACT, Army, RedStormScenario

US_INTERVAL = 3  # turns


class Unit(NamedTuple):
    """As the scenario has it. Its id is only a number, so it gives nothing away."""

    id: str
    side: Side
    face: str
    start: str | None
    turn: int | None
    us: bool


class Index:
    def __init__(self, scenario: RedStormScenario, options: Options) -> None:
        self.scenario, chart = scenario, scenario.map
        self.rules = frozenset(rule for rule in HOUSE_RULES if options.get(rule))
        self.armies: dict[Side, Army] = {PACT: scenario.pact, NATO: scenario.nato}
        self.areas = {area.id: area for area in chart.areas}
        self.borders = chart.borders()
        self.cities = frozenset(scenario.cities)
        self.rough = frozenset(area.id for area in chart.areas if area.scenery) - self.cities
        self.territory: dict[str, Side] = {a: PACT if a in scenario.pact.territory else NATO for a in self.areas}
        self.homeland = frozenset(a for a, side in self.territory.items() if side == NATO and a not in scenario.abroad)
        """West Germany and Denmark."""
        self.rivers = chart.crossings()
        self.landings = frozenset(
            area for r in chart.rivers if r.name == scenario.landing_river for area in (*r.bank, *r.other_bank)
        )
        centres = chart.centres()
        self.depth = {PACT: {a: at.real for a, at in centres.items()}, NATO: {a: -at.real for a, at in centres.items()}}
        """For each side, how far an area is from the enemy's map edge."""
        self.units = {unit.id: unit for side, army in self.armies.items() for unit in _numbered(side, army)}
        self.side = {unit.id: unit.side for unit in self.units.values()}

    def is_major(self, one: str, other: str) -> bool:
        return (river := self.rivers.get((one, other))) is not None and river.major


def _numbered(side: Side, army: Army) -> Iterator[Unit]:
    ids = (f"{side[0].upper()}{number}" for number in count(1))
    for garrison in army.forces:
        yield from (Unit(next(ids), side, face, garrison.area, None, False) for face in garrison.units)
    due = [(turn, face, each.us) for each in army.reinforcements for turn in each.turns for face in each.units]
    for turn, face, us in sorted(due, key=lambda each: (each[2], each[0])):
        yield Unit(next(ids), side, face, None, turn, us)

"""The scenario and its house rules, indexed for play."""

from typing import NamedTuple

from maproom.core.engine.game import Options, Side
from maproom.core.games.red_storm.scenario import HOUSE_RULES, NATO, PACT, Army, RedStormScenario
from maproom.core.maps.paths import distances


class Unit(NamedTuple):
    """A unit as the scenario has it."""

    id: str
    """Its side's initial and a number, such as "P5", which gives nothing away."""
    side: Side
    face: str
    start: str | None
    """Its area at the start, or None for a reinforcement."""
    turn: int | None
    """The turn in which the schedule brings a reinforcement."""
    is_us: bool


class Index:
    """Look-ups that never change during a game."""

    def __init__(self, scenario: RedStormScenario, options: Options) -> None:
        self.scenario = scenario
        self.house_rules = frozenset(rule for rule in HOUSE_RULES if options.get(rule))
        """Those that are on."""

        self.armies: dict[Side, Army] = {PACT: scenario.pact, NATO: scenario.nato}
        all_units = _units_of(PACT, scenario.pact) + _units_of(NATO, scenario.nato)
        self.units = {unit.id: unit for unit in all_units}
        self.side = {unit.id: unit.side for unit in all_units}
        """The side of each unit."""
        self.units_of = {side: frozenset(unit.id for unit in all_units if unit.side == side) for side in self.armies}
        self.given_names: dict[str, str] = {}
        """The name of each unit that the scenario gives one."""
        for side, army in self.armies.items():
            own_units = [unit.id for unit in all_units if unit.side == side]
            self.given_names.update(zip(own_units, army.names, strict=False))

        self.areas = {area.id: area for area in scenario.map.areas}
        self.borders = scenario.map.borders()
        self.distances = {area: distances(self.borders, [area]) for area in self.areas}
        """The steps from each area to every other that can be reached."""
        self.rivers = scenario.map.crossings()
        """The river between two areas, for each border that has one."""
        self.cities = frozenset(scenario.cities)
        self.rough = frozenset(area.id for area in scenario.map.areas if area.scenery) - self.cities
        self.territory: dict[str, Side] = {
            area: PACT if area in scenario.pact.territory else NATO for area in self.areas
        }
        """The side whose own country each area is in, whoever controls it."""
        nato_territory = frozenset(area for area, side in self.territory.items() if side == NATO)
        self.refugee_areas = nato_territory.difference(scenario.abroad)
        """West Germany and Denmark, whose roads house rule 1 fills with refugees."""
        self.landing_areas = _banks(scenario, scenario.landing_river)
        """Where US convoys land."""

        eastings = {area: centre.real for area, centre in scenario.map.centres().items()}
        self.depth = {PACT: eastings, NATO: {area: -easting for area, easting in eastings.items()}}
        """For each side, a number for each area that grows with its distance from the enemy's edge of the map."""

    def has_major_river(self, area: str, neighbour: str) -> bool:
        """Whether a major river runs between two areas."""
        river = self.rivers.get((area, neighbour))
        return river is not None and river.major


def _banks(scenario: RedStormScenario, river_name: str) -> frozenset[str]:
    """The areas on either bank of a river."""
    areas: set[str] = set()
    for river in scenario.map.rivers:
        if river.name == river_name:
            areas.update(river.bank, river.other_bank)
    return frozenset(areas)


def _units_of(side: Side, army: Army) -> list[Unit]:
    """A side's units, numbered: those on the map at the start, then reinforcements by turn, with US divisions last."""
    garrisons = []
    for garrison in army.forces:
        garrisons += [Unit("", side, face, start=garrison.area, turn=None, is_us=False) for face in garrison.units]

    reinforcements = []
    for arrival in army.reinforcements:
        for turn in arrival.turns:
            reinforcements += [Unit("", side, face, start=None, turn=turn, is_us=arrival.us) for face in arrival.units]
    reinforcements.sort(key=lambda unit: (unit.is_us, unit.turn))

    initial = side[0].upper()
    return [unit._replace(id=f"{initial}{number}") for number, unit in enumerate(garrisons + reinforcements, start=1)]

"""What would make a Red Storm Rising scenario unplayable."""

from collections import Counter
from collections.abc import Iterator

from maproom.core.engine.validation import Fault, nested_under, repeated_ids, unknown_ids
from maproom.core.games.red_storm.scenario import HOUSE_RULES, NATO, PACT, SIDES, RedStormScenario


def faults(scenario: RedStormScenario) -> Iterator[Fault]:
    """The scenario's faults, beyond those that any game's scenario can have."""
    yield from scenario.side_faults(*SIDES)
    yield from nested_under("map", scenario.map.faults())
    yield from _name_faults(scenario)
    if scenario.nato.territory:
        yield Fault((NATO, "territory"), "NATO's territory is all that is not the Pact's", "remove it")
    for number, arrival in enumerate(scenario.pact.reinforcements):
        if arrival.us:
            yield Fault((PACT, "reinforcements", number, "us"), "only NATO has US divisions", "remove it")
    if scenario.victory.nato >= scenario.victory.pact:
        yield Fault(("victory", "nato"), "both sides could win", f"write {scenario.victory.pact - 1} or less")
    yield from _garrison_faults(scenario)


def _name_faults(scenario: RedStormScenario) -> Iterator[Fault]:
    """Names that refer to nothing, and those that are listed twice."""
    keys_of_areas = ["cities", "abroad"]
    for side in SIDES:
        keys_of_areas += [f"{side}.territory", f"{side}.entries", f"{side}.sources", f"{side}.forces.area"]
        keys_of_areas += [f"{side}.aims.take", f"{side}.aims.hold"]
    yield from unknown_ids(scenario, "area", [area.id for area in scenario.map.areas], *keys_of_areas)
    yield from unknown_ids(scenario, "river", [river.name for river in scenario.map.rivers], "landing_river")
    yield from unknown_ids(scenario, "house rule", HOUSE_RULES, "options.id")
    yield from repeated_ids(scenario, "city", "cities")
    for side in SIDES:
        yield from repeated_ids(scenario, "entry area", f"{side}.entries")
        yield from repeated_ids(scenario, "aim", f"{side}.aims.id")


def _garrison_faults(scenario: RedStormScenario) -> Iterator[Fault]:
    garrisons_in = Counter(garrison.area for garrison in scenario.pact.forces + scenario.nato.forces)
    for side, army in ((PACT, scenario.pact), (NATO, scenario.nato)):
        for number, garrison in enumerate(army.forces):
            if garrisons_in[garrison.area] > 1:
                yield Fault((side, "forces", number), f"{garrison.area} is garrisoned twice", "list an area once")

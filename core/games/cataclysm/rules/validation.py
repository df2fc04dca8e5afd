"""What would make a scenario unplayable."""

from collections.abc import Iterator

from maproom.core.engine.validation import Fault, nested_under, repeated_ids, unknown_ids
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import invariants, turn
from maproom.core.games.cataclysm.scenario import IDEOLOGIES, POWERS, CataclysmScenario

_LAND_LANDMARKS = ("ruhr", "volga", "urals", "irkutsk", "siberia", "egypt")


def faults(scenario: CataclysmScenario) -> list[Fault]:
    """The faults of the first group of checks that finds any. Each group relies on those before it."""
    found = [*nested_under("map", scenario.map.faults()), *_id_faults(scenario)]
    if not found:
        found = [*_base_faults(scenario), *_capital_faults(scenario)]
    if not found:
        found = _setup_faults(scenario)
    return found


def _id_faults(scenario: CataclysmScenario) -> Iterator[Fault]:
    yield from scenario.side_faults(*IDEOLOGIES, *scenario.EXTRA_SIDES)
    if tuple(power.id for power in scenario.powers) != POWERS:
        yield Fault(("powers",), f"the powers must be {' '.join(POWERS)}, in that order", "change only their figures")

    seas = [area.id for area in scenario.map.areas if area.sea]
    dry_areas = [area.id for area in scenario.map.areas if not area.sea]
    lands = [land.id for land in scenario.lands]
    countries = [land.id for land in scenario.lands if not land.owner]
    bases = [base.id for base in scenario.bases]
    yield from repeated_ids(scenario, "land area", "lands.id")
    yield from unknown_ids(scenario, "area", dry_areas, "lands.id", "bases.id")
    yield from unknown_ids(scenario, "power", POWERS, "lands.owner", "bases.owner", "powers.provokes")
    yield from unknown_ids(scenario, "ideology", IDEOLOGIES, "powers.side")
    yield from unknown_ids(scenario, "place", [*lands, *bases], "powers.forces", "landmarks.treaty_zone")
    yield from unknown_ids(scenario, "country", countries, "powers.cubes")
    yield from unknown_ids(scenario, "land area", lands, *(f"landmarks.{key}" for key in _LAND_LANDMARKS))
    yield from unknown_ids(scenario, "sea", seas, "landmarks.suez", "landmarks.panama")

    for number, area in enumerate(scenario.map.areas):
        is_both_or_neither = (area.id in lands) == (area.id in bases)
        if not area.sea and is_both_or_neither:
            yield Fault(("map", "areas", number), f"{area.id} must be a land area or a base", "list it as one of them")


def _base_faults(scenario: CataclysmScenario) -> Iterator[Fault]:
    borders = scenario.map.borders()
    seas = {area.id for area in scenario.map.areas if area.sea}
    for number, base in enumerate(scenario.bases):
        neighbours = borders[base.id]
        if len(neighbours) != 1 or neighbours[0] not in seas:
            yield Fault(("bases", number), f"base {base.id} must lie in one sea", "let it touch nothing else")


def _capital_faults(scenario: CataclysmScenario) -> Iterator[Fault]:
    for number, power in enumerate(POWERS):
        capitals = sum(land.capital and land.home and land.owner == power for land in scenario.lands)
        if capitals != 1:
            yield Fault(("powers", number), f"{power} must have one capital, at home", "mark one of its lands so")


def _setup_faults(scenario: CataclysmScenario) -> list[Fault]:
    index = Index(scenario, {})
    return [Fault(("powers",), problem, "change the setup") for problem in invariants.faults(index, turn.set_up(index))]

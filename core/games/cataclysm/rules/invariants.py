"""What holds in every position that legal play reaches."""

from collections import Counter
from collections.abc import Iterator

from maproom.core.engine.english import unknown_names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, forces, powers, territory
from maproom.core.games.cataclysm.rules.steps import PROCEDURE
from maproom.core.games.cataclysm.scenario import IDEOLOGIES, POWERS
from maproom.core.games.cataclysm.state import STABILITY, Position, power_of

_OPERATION_STEPS = ("muster", "intercept", "support", "combat", "give-ground", "lose", "fall-back", "stay")


def faults(index: Index, position: Position) -> Iterator[str]:
    """A sentence for each way in which a position could not have been reached."""
    malformed = [*PROCEDURE.faults(position), *_reference_faults(index, position)]
    if malformed:
        # The other checks would look up what isn't there.
        yield from malformed
        return
    for place, unit in forces.stranded(index, position):
        yield f"{unit} has no right or room to be in {place}"
    for power in position.cards:
        yield from _power_faults(index, position, power)
    yield from _land_faults(index, position)
    yield from _fighter_faults(position)


def _reference_faults(index: Index, position: Position) -> Iterator[str]:
    """Whatever the position refers to that doesn't exist."""
    if position.cards.keys() != set(POWERS):
        yield "every power must have its card"
    yield from _unknown_ids(index, position)
    if not 1 <= position.turn <= index.scenario.turns:
        yield f"there is no turn {position.turn}"
    if position.agenda and position.agenda[0].name in _OPERATION_STEPS and position.operation is None:
        yield f"the step {position.agenda[0].name} needs an operation"


def _unknown_ids(index: Index, position: Position) -> Iterator[str]:
    used_places = {*position.control, *position.forces, *position.subdued}
    used_lands = {*position.damaged, *position.limited, *position.pliant}
    used_powers = set(position.control.values())
    used_powers.update(step.side for step in position.agenda if step.side)
    used_units: set[str] = set()
    used_counters = {*position.cup, *position.fresh, *position.track}
    for stack in position.forces.values():
        used_units.update(stack)
    for unit, place in position.crossing:
        used_units.add(unit)
        used_places.add(place)
    for card in position.cards.values():
        used_powers.update(card.enemies)
        if card.reserve:
            used_counters.add(card.reserve)
    return unknown_names(
        {
            "place": (used_places, index.places),
            "land area": (used_lands, index.lands),
            "power": (used_powers, POWERS),
            "unit": (used_units, counters.UNITS),
            "counter": (used_counters, counters.ALL),
            "ideology": (set(position.surrenders), IDEOLOGIES),
        }
    )


def _power_faults(index: Index, position: Position, power: str) -> Iterator[str]:
    card = position.cards[power]
    if not 0 <= card.stability < len(STABILITY):
        yield f"{power} has no such stability"
    if any(power not in position.cards[enemy].enemies for enemy in card.enemies):
        yield f"{power} is at war with a power that is at peace with it"
    if any(position.cards[friend].enemies != card.enemies for friend in territory.friends(position, power)):
        yield f"{power} doesn't share its allies' wars"
    if any(powers.in_stock(index, position, power, kind) < 0 for kind in ("flag", "offensive")):
        yield f"{power} has more flags or offensives than it has markers"
    is_disbanding = any(step.name == "disband" and step.side == power for step in position.agenda)
    if forces.room_in_force_pool(index, position, power) < 0 and not is_disbanding:
        yield f"{power} has more units than its force pool"
    if card.has_surrendered and (power in position.control.values() or forces.units_built(index, position, power)):
        yield f"{power} has surrendered, but is still on the map"


def _land_faults(index: Index, position: Position) -> Iterator[str]:
    for area in index.lands:
        if territory.resources(index, position, area) < 0:
            yield f"{area} has more damage than resources"
        if territory.owner(index, position, area) and area not in position.control:
            yield f"{area} has an owner, and so can't be neutral"


def _fighter_faults(position: Position) -> Iterator[str]:
    if position.operation is None:
        return
    committed = Counter((fighter.place, fighter.unit) for fighter in position.operation.fighters)
    for (place, unit), number in committed.items():
        if position.forces.get(place, ()).count(unit) < number or power_of(unit) not in POWERS:
            yield f"{unit} is fighting from {place}, but is not there"

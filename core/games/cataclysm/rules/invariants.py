"""What holds in every position that legal play reaches."""

from collections import Counter
from collections.abc import Iterator

from maproom.core.engine.english import unknown_names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, powers, territory
from maproom.core.games.cataclysm.rules.steps import PROCEDURE
from maproom.core.games.cataclysm.scenario import IDEOLOGIES, KINDS, POWERS
from maproom.core.games.cataclysm.state import CRISIS, STABILITY, Position, power_of

OTHER_COUNTERS = ("flag", "duce", "offensive", "upgrade", "home-front", "bomb")
UNITS = tuple(f"{power}-{kind}" for power in POWERS for kind in KINDS)
COUNTERS = (*UNITS, *(f"{power}-{kind}" for power in POWERS for kind in OTHER_COUNTERS), CRISIS)
_IN_AN_OPERATION = ("muster", "intercept", "support", "combat", "give-ground", "lose", "fall-back", "stay")


def faults(index: Index, position: Position) -> Iterator[str]:
    # The second group relies on the first.
    yield from [*PROCEDURE.faults(position), *_known(index, position)] or _consistent(index, position)


def _known(index: Index, position: Position) -> Iterator[str]:
    if position.cards.keys() != set(POWERS):
        yield "every power must have its card"
    cards = position.cards.values()
    named = {
        "place": (
            {*position.control, *position.forces, *position.subdued, *(place for _, place in position.crossing)},
            index.places,
        ),
        "land area": ({*position.damaged, *position.limited, *position.pliant}, index.lands),
        "power": (
            {
                *position.control.values(),
                *(e for c in cards for e in c.enemies),
                *(s.side for s in position.agenda if s.side),
            },
            POWERS,
        ),
        "unit": ({unit for unit, _ in position.crossing}.union(*position.forces.values()), UNITS),
        "counter": (
            {*position.cup, *position.fresh, *position.track, *(card.reserve for card in cards if card.reserve)},
            COUNTERS,
        ),
        "ideology": (set(position.surrenders), IDEOLOGIES),
    }
    yield from unknown_names(named)
    if not 1 <= position.turn <= index.scenario.turns:
        yield f"there is no turn {position.turn}"
    if position.agenda and position.agenda[0].name in _IN_AN_OPERATION and position.operation is None:
        yield f"the step {position.agenda[0].name} needs an operation"


def _consistent(index: Index, position: Position) -> Iterator[str]:
    yield from (f"{unit} has no right or room to be in {place}" for place, unit in forces.stranded(index, position))
    for power, card in position.cards.items():
        if not 0 <= card.stability < len(STABILITY):
            yield f"{power} has no such stability"
        if any(power not in position.cards[enemy].enemies for enemy in card.enemies):
            yield f"{power} is at war with a power that is at peace with it"
        if any(position.cards[friend].enemies != card.enemies for friend in territory.friends(position, power)):
            yield f"{power} doesn't share its allies' wars"
        if min(powers.markers_left(index, position, power, kind) for kind in ("flag", "offensive")) < 0:
            yield f"{power} has more flags or offensives than it has markers"
        disbanding = any((step.name, step.side) == ("disband", power) for step in position.agenda)
        if forces.in_pool(position, power).total() > forces.force_pool(index, position, power) and not disbanding:
            yield f"{power} has more units than its force pool"
        if card.final_score is not None and (power in position.control.values() or forces.in_pool(position, power)):
            yield f"{power} has surrendered, but is still on the map"
    for area in index.lands:
        if territory.resources(index, position, area) < 0:
            yield f"{area} has more damage than resources"
        if territory.owner(index, position, area) and area not in position.control:
            yield f"{area} has an owner, and so can't be neutral"
    fighters = Counter((each.place, each.unit) for each in (position.operation.fighters if position.operation else ()))
    for (place, unit), number in fighters.items():
        if position.forces.get(place, ()).count(unit) < number or power_of(unit) not in POWERS:
            yield f"{unit} is fighting from {place}, but is not there"

"""What holds in every position that legal play reaches."""

from collections import Counter
from collections.abc import Iterator

from maproom.core.engine.english import unknown_names
from maproom.core.games.cataclysm.index import Box
from maproom.core.games.cataclysm.rules import forces, powers, territory
from maproom.core.games.cataclysm.rules.steps import PROCEDURE
from maproom.core.games.cataclysm.scenario import IDEOLOGIES, KINDS, POWERS
from maproom.core.games.cataclysm.state import CRISIS, STABILITY, Position, power_of

OTHER_COUNTERS = ("flag", "duce", "offensive", "upgrade", "home-front", "bomb")
UNITS = tuple(f"{power}-{kind}" for power in POWERS for kind in KINDS)
COUNTERS = (*UNITS, *(f"{power}-{kind}" for power in POWERS for kind in OTHER_COUNTERS), CRISIS)
_IN_AN_OPERATION = ("muster", "intercept", "support", "combat", "give-ground", "lose", "fall-back", "stay")


def faults(box: Box, now: Position) -> Iterator[str]:
    # The second group relies on the first.
    yield from [*PROCEDURE.faults(now), *_known(box, now)] or _consistent(box, now)


def _known(box: Box, now: Position) -> Iterator[str]:
    if now.cards.keys() != set(POWERS):
        yield "every power must have its card"
    cards = now.cards.values()
    named = {
        "place": ({*now.control, *now.forces, *now.subdued, *(place for _, place in now.crossing)}, box.places),
        "land area": ({*now.damaged, *now.limited, *now.pliant}, box.lands),
        "power": (
            {*now.control.values(), *(e for c in cards for e in c.enemies), *(s.side for s in now.agenda if s.side)},
            POWERS,
        ),
        "unit": ({unit for unit, _ in now.crossing}.union(*now.forces.values()), UNITS),
        "counter": ({*now.cup, *now.fresh, *now.track, *(card.reserve for card in cards if card.reserve)}, COUNTERS),
        "ideology": (set(now.surrenders), IDEOLOGIES),
    }
    yield from unknown_names(named)
    if not 1 <= now.turn <= box.scenario.turns:
        yield f"there is no turn {now.turn}"
    if now.agenda and now.agenda[0].name in _IN_AN_OPERATION and now.operation is None:
        yield f"the step {now.agenda[0].name} needs an operation"


def _consistent(box: Box, now: Position) -> Iterator[str]:
    yield from (f"{unit} has no right or room to be in {place}" for place, unit in forces.stranded(box, now))
    for power, card in now.cards.items():
        if not 0 <= card.stability < len(STABILITY):
            yield f"{power} has no such stability"
        if any(power not in now.cards[enemy].enemies for enemy in card.enemies):
            yield f"{power} is at war with a power that is at peace with it"
        if any(now.cards[friend].enemies != card.enemies for friend in territory.friends(now, power)):
            yield f"{power} doesn't share its allies' wars"
        if min(powers.markers_left(box, now, power, kind) for kind in ("flag", "offensive")) < 0:
            yield f"{power} has more flags or offensives than it has markers"
        disbanding = any((step.name, step.side) == ("disband", power) for step in now.agenda)
        if forces.in_pool(now, power).total() > forces.force_pool(box, now, power) and not disbanding:
            yield f"{power} has more units than its force pool"
        if card.final_score is not None and (power in now.control.values() or forces.in_pool(now, power)):
            yield f"{power} has surrendered, but is still on the map"
    for area in box.lands:
        if territory.resources(box, now, area) < 0:
            yield f"{area} has more damage than resources"
        if territory.owner(box, now, area) and area not in now.control:
            yield f"{area} has an owner, and so can't be neutral"
    fighters = Counter((each.place, each.unit) for each in (now.operation.fighters if now.operation else ()))
    for (place, unit), number in fighters.items():
        if now.forces.get(place, ()).count(unit) < number or power_of(unit) not in POWERS:
            yield f"{unit} is fighting from {place}, but is not there"

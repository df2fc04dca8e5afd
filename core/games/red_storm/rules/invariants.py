"""What holds in every position that legal play reaches."""

import re
from collections import Counter
from collections.abc import Iterator

from maproom.core.engine.english import unknown_names
from maproom.core.games.red_storm.index import Box
from maproom.core.games.red_storm.rules import nuclear, units
from maproom.core.games.red_storm.rules.steps import PROCEDURE
from maproom.core.games.red_storm.scenario import ENEMY, STACKING
from maproom.core.games.red_storm.state import Position


def faults(box: Box, now: Position) -> Iterator[str]:
    # The second group relies on the first.
    yield from [*PROCEDURE.faults(now), *_known(box, now)] or _consistent(box, now)


def _known(box: Box, now: Position) -> Iterator[str]:
    sets = (now.revealed, now.waiting, now.destroyed, now.isolated, now.moved, now.attacked, *now.stacks.values())
    areas = {*now.stacks, *now.marked, *(a for b in now.bridges for a in b.areas), *(x.area for x in now.launches)}
    sides = {*now.control.values(), *now.chemical, *now.fighters, *(step.side for step in now.agenda if step.side)}
    named = {*now.hits, *now.assets}.union(*sets)
    yield from unknown_names({"unit": (named, box.units), "area": (areas, box.areas), "side": (sides, ENEMY)})
    if now.control.keys() != box.areas.keys():
        yield "every area must have a side in control"
    if now.faces.keys() != box.units.keys() or not all(re.fullmatch("[AI][1-5]g?", f) for f in now.faces.values()):
        yield "every unit must have a face such as A4"
    for name in ("stock", "support", "air", "penalties"):
        if getattr(now, name).keys() != ENEMY.keys():
            yield f"each side must have its {name}"
    if not 1 <= now.turn <= box.scenario.turns:
        yield f"there is no turn {now.turn}"


def _consistent(box: Box, now: Position) -> Iterator[str]:
    places = Counter(unit for group in (*now.stacks.values(), now.waiting, now.destroyed) for unit in group)
    yield from (f"{unit} is in two places" for unit, times in places.items() if times > 1)
    for area, stack in now.stacks.items():
        if not 0 < len(stack) <= STACKING:
            yield f"{area} holds {len(stack)} units"
        if any(box.side[unit] != now.control[area] for unit in stack):
            yield f"{area} holds a unit of the side that doesn't control it"
        if area in now.marked and now.phase not in ("Attack", "Movement"):
            yield f"a unit has stayed in {area}, which is nuked"
    for unit, hits in now.hits.items():
        if not 0 < hits < units.endurance(now.faces[unit]):
            yield f"{unit} can't bear {hits} hits"
    for side in ENEMY:
        if now.support[side] < 0 or not 0 <= now.fighters.get(side, 0) <= now.air[side]:
            yield f"the support or air units of {side} are out of range"
        if nuclear.points_left(now, side) < 0:
            yield f"{side} has launched more than its Nuclear Delivery Points"
    if now.declarer and "nuclear" not in box.rules:
        yield "nuclear war has been declared without house rule 3"

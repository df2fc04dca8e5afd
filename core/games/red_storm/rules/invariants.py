"""What holds in every position that legal play reaches."""

import re
from collections import Counter
from collections.abc import Iterator

from maproom.core.engine.english import unknown_names
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import nuclear, units
from maproom.core.games.red_storm.rules.steps import PROCEDURE
from maproom.core.games.red_storm.scenario import ENEMY, STACKING
from maproom.core.games.red_storm.state import Position


def faults(index: Index, position: Position) -> Iterator[str]:
    # The second group relies on the first.
    yield from [*PROCEDURE.faults(position), *_known(index, position)] or _consistent(index, position)


def _known(index: Index, position: Position) -> Iterator[str]:
    sets = (
        position.revealed,
        position.waiting,
        position.destroyed,
        position.isolated,
        position.moved,
        position.attacked,
        *position.stacks.values(),
    )
    areas = {
        *position.stacks,
        *position.marked,
        *(a for b in position.bridges for a in b.areas),
        *(x.area for x in position.launches),
    }
    sides = {
        *position.control.values(),
        *position.chemical,
        *position.fighters,
        *(step.side for step in position.agenda if step.side),
    }
    named = {*position.hits, *position.assets}.union(*sets)
    yield from unknown_names({"unit": (named, index.units), "area": (areas, index.areas), "side": (sides, ENEMY)})
    if position.control.keys() != index.areas.keys():
        yield "every area must have a side in control"
    if position.faces.keys() != index.units.keys() or not all(
        re.fullmatch("[AI][1-5]g?", f) for f in position.faces.values()
    ):
        yield "every unit must have a face such as A4"
    for name in ("stock", "support", "air", "penalties"):
        if getattr(position, name).keys() != ENEMY.keys():
            yield f"each side must have its {name}"
    if not 1 <= position.turn <= index.scenario.turns:
        yield f"there is no turn {position.turn}"


def _consistent(index: Index, position: Position) -> Iterator[str]:
    places = Counter(
        unit for group in (*position.stacks.values(), position.waiting, position.destroyed) for unit in group
    )
    yield from (f"{unit} is in two places" for unit, times in places.items() if times > 1)
    for area, stack in position.stacks.items():
        if not 0 < len(stack) <= STACKING:
            yield f"{area} holds {len(stack)} units"
        if any(index.side[unit] != position.control[area] for unit in stack):
            yield f"{area} holds a unit of the side that doesn't control it"
        if area in position.marked and position.phase not in ("Attack", "Movement"):
            yield f"a unit has stayed in {area}, which is nuked"
    for unit, hits in position.hits.items():
        if not 0 < hits < units.endurance(position.faces[unit]):
            yield f"{unit} can't bear {hits} hits"
    for side in ENEMY:
        if position.support[side] < 0 or not 0 <= position.fighters.get(side, 0) <= position.air[side]:
            yield f"the support or air units of {side} are out of range"
        if nuclear.points_left(position, side) < 0:
            yield f"{side} has launched more than its Nuclear Delivery Points"
    if position.declarer and "nuclear" not in index.rules:
        yield "nuclear war has been declared without house rule 3"

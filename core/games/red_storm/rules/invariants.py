"""What is true of every position that legal play reaches."""

import re
from collections import Counter
from collections.abc import Iterator

from maproom.core.engine.english import unknown_names
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import nuclear, units
from maproom.core.games.red_storm.rules.steps import PROCEDURE
from maproom.core.games.red_storm.scenario import FACE_PATTERN, SIDES, STACKING_LIMIT
from maproom.core.games.red_storm.state import Position


def faults(index: Index, position: Position) -> Iterator[str]:
    """The invariants that a position breaks."""
    basic_faults = [*PROCEDURE.faults(position), *_name_faults(index, position), *_missing_parts(index, position)]
    if basic_faults:
        # The checks below would fail to look up what is unknown or missing.
        yield from basic_faults
        return
    yield from _placement_faults(index, position)
    yield from _hit_faults(position)
    yield from _movement_faults(position)
    yield from _track_faults(index, position)


def _name_faults(index: Index, position: Position) -> Iterator[str]:
    """The units, areas and sides that the position names, and that the scenario doesn't have."""
    named_units = {*position.hits, *position.assets}
    named_units.update(position.revealed, position.waiting, position.destroyed, position.isolated)
    named_units.update(position.moved, position.hurried, position.fronted, position.attacked)
    for stack in position.stacks.values():
        named_units.update(stack)

    named_areas = {*position.stacks, *position.marked}
    named_areas.update(launch.area for launch in position.launches)
    for bridge in position.bridges:
        named_areas.update(bridge.areas)

    named_sides = {*position.control.values(), *position.chemical, *position.chemicals_until, *position.fighters}
    named_sides.update(step.side for step in position.agenda if step.side)

    return unknown_names(
        {"unit": (named_units, index.units), "area": (named_areas, index.areas), "side": (named_sides, SIDES)}
    )


def _missing_parts(index: Index, position: Position) -> Iterator[str]:
    if position.control.keys() != index.areas.keys():
        yield "every area must have a side in control"
    are_faces_valid = all(re.match(FACE_PATTERN, face) for face in position.faces.values())
    if position.faces.keys() != index.units.keys() or not are_faces_valid:
        yield "every unit must have a face such as A4"
    for field in ("stock", "support", "air", "penalties"):
        if set(getattr(position, field)) != set(SIDES):
            yield f"each side must have its {field}"
    if not 1 <= position.turn <= index.scenario.turns:
        yield f"there is no turn {position.turn}"


def _placement_faults(index: Index, position: Position) -> Iterator[str]:
    places = Counter[str]()
    for group in (*position.stacks.values(), position.waiting, position.destroyed):
        places.update(group)
    for unit, count in places.items():
        if count > 1:
            yield f"{unit} is in two places"

    for area, stack in position.stacks.items():
        if not 0 < len(stack) <= STACKING_LIMIT:
            yield f"{area} holds {len(stack)} units"
        if any(index.side[unit] != position.control[area] for unit in stack):
            yield f"{area} holds a unit of the side that doesn't control it"
        if area in position.marked and position.phase not in ("Attack", "Movement"):
            yield f"a unit has stayed in {area}, which is nuked"


def _hit_faults(position: Position) -> Iterator[str]:
    for unit, hits in position.hits.items():
        if not 0 < hits < units.hits_to_destroy(position.faces[unit]):
            yield f"{unit} can't bear {hits} hits"


def _movement_faults(position: Position) -> Iterator[str]:
    for unit in sorted(position.hurried - position.moved):
        yield f"{unit} has used fast movement without moving"
    for unit in sorted(position.hurried & position.attacked):
        yield f"{unit} has both used fast movement and attacked"


def _track_faults(index: Index, position: Position) -> Iterator[str]:
    for side in SIDES:
        if position.support[side] < 0 or not 0 <= position.fighters.get(side, 0) <= position.air[side]:
            yield f"the support or air units of {side} are out of range"
        if nuclear.points_left(position, side) < 0:
            yield f"{side} has launched more than its Nuclear Delivery Points"
    if position.declarer and "nuclear" not in index.house_rules:
        yield "nuclear war has been declared without house rule 3"

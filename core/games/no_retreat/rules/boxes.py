"""The holding boxes, in which units wait or end up off the map."""

from collections.abc import Iterable

from maproom.core.engine.game import Side
from maproom.core.engine.mappings import without_key
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules.steps import Play
from maproom.core.games.no_retreat.state import Box, Position


def in_box(index: Index, position: Position, side: Side, box: Box) -> list[str]:
    """A side's units in one of the boxes."""
    return [unit for unit in index.army[side] if position.boxes.get(unit) == box]


def reserve_has_room(index: Index, position: Position, side: Side) -> bool:
    return len(in_box(index, position, side, "reserve")) < index.limits.reserve


def has_arrived(position: Position, unit: str) -> bool:
    return unit in position.at or unit in position.boxes


def bring_on(play: Play, arrivals: Iterable[str]) -> None:
    """Puts in the Reserve any of these units that have yet to arrive."""
    for unit in arrivals:
        if not has_arrived(play.position, unit):
            play.position.boxes = {**play.position.boxes, unit: "reserve"}
            play.tell("arrives", play.index.side_of[unit], unit)


def take_off_map(position: Position, unit: str, box: Box) -> None:
    """Moves a unit from the map to a box, and clears its markers."""
    position.at = without_key(position.at, unit)
    position.boxes = {**position.boxes, unit: box}
    position.no_actions -= {unit}
    position.blitzing -= {unit}
    position.unsupplied -= {unit}
    position.limited -= {unit}


def withdraw(play: Play, unit: str) -> None:
    """Moves a unit from the map to the Reserve."""
    play.tell("withdraws", play.index.side_of[unit], unit, play.position.at[unit])
    take_off_map(play.position, unit, "reserve")

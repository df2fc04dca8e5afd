"""The supply that a move would leave its own side's units in."""

from collections import Counter

from maproom.core.engine.english import series
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.display import names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import aftermath, fighters, forces, territory
from maproom.core.games.cataclysm.rules.steps import PROCEDURE
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.state import Position, kind_of, power_of

_Arrival = tuple[str, str | None, str]
"""A unit, the place that it leaves if it is on the map, and the place that it goes to."""


def _arrivals(index: Index, position: Position, move: Move) -> list[_Arrival]:
    step = position.agenda[0]
    match move.split():
        case ["move", start, kind, end]:
            return [(f"{step.side}-{kind}", start, end)]
        case ["place", place]:
            return [(f"{step.side}-{step.subject[0]}", None, place)]
        case ["withdraw", port] if step.name == "choose-port":
            return [(step.subject[0], step.subject[1], port)]
        case ["withdraw", place]:
            return [(step.subject[0], fighters.current_operation(position).target, place)]
        case ["stay", place, unit]:
            return [(unit, place, fighters.current_operation(position).target)]
        case ["all"] if step.name == "stay":
            target = fighters.current_operation(position).target
            return [(fighter.unit, fighter.place, target) for fighter in aftermath.all_who_stay(index, position, step)]
    return []


def position_after(index: Index, position: Position, move: Move) -> Position:
    """A copy of a position, with the units that a move places or moves at the end of their way."""
    after = PROCEDURE.play(index, position).position
    for unit, start, end in _arrivals(index, position, move):
        if start:
            forces.remove_unit(after, start, unit)
        forces.add_unit(after, end, unit)
    return after


def warning(index: Index, position: Position, move: Move) -> str | None:
    """A sentence that names each friendly unit that a move would put out of supply, if there is any."""
    if not _arrivals(index, position, move):
        return None
    cut_off = _unsupplied(index, position_after(index, position, move)) - _unsupplied(index, position)
    if not cut_off:
        return None
    units = series(f"the {names.KINDS[kind_of(unit)]} in {index.names[place]}" for place, unit in cut_off)
    return f"No supply for {units}."


def _unsupplied(index: Index, position: Position) -> Counter[tuple[str, str]]:
    """The place and the counter of each unit without a line, of the current power or its allies."""
    lines = Supply(index, position)
    units: list[tuple[str, str]] = []
    for power in territory.friends(position, position.agenda[0].side):
        units += forces.on_map(index, position, power)
    return Counter((place, unit) for place, unit in units if not lines.reaches(power_of(unit), place))

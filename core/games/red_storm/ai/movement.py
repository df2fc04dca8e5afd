"""The movement step: empty cities first, then each unit in turn, then the stronger of each pair to the front."""

from collections.abc import Sequence

from maproom.core.engine.game import FINISH, Move
from maproom.core.games.red_storm.ai.area_values import Survey, hits_left, strength
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import movement, units
from maproom.core.games.red_storm.state import Position

_WORTH_MOVING = 0.05
_CITY, _AREA = 3.0, 0.1
_CROWD = 3  # units near a river that make a bridge worth its engineer


def next_move(index: Index, position: Position, moves: Sequence[Move]) -> Move:
    side = position.agenda[0].side
    ways, survey, stacks = (
        movement.Ways(index, position, side),
        Survey(index, position, side),
        units.held_by(index, position, side),
    )
    for move in (each for each in moves if each.startswith("bridge")):
        _, unit, area = move.split()
        start = units.area_of(position, unit) or ""
        behind = sum(len(stacks.get(each, ())) for each in (start, *index.borders[start]))
        if behind >= _CROWD and area not in ways.contact and index.depth[side][area] < index.depth[side][start]:
            return move

    def gain(unit: str, start: str, end: str) -> float:
        taken = (area for area in ways.route(unit, start, end).path if position.control[area] != side)
        spoils = sum(_CITY if area in index.cities else _AREA for area in taken)
        return spoils + survey.worth(unit, end) - survey.worth(unit, start)

    # Those nearest the enemy go first, and make room for the rest.
    movers = [
        (unit, area) for area in sorted(stacks, key=lambda a: survey.gap.get(a, 0)) for unit in stacks[area][::-1]
    ]
    empty = {city for city in index.cities if position.control[city] != side and city not in position.stacks}
    raids = [
        (gain(u, a, end), u, end) for u, a in (movers if empty else ()) for end in ways.reach(u, a) if end in empty
    ]
    if raids and (best := max(raids))[0] > _WORTH_MOVING:
        return f"move {best[1]} {best[2]}"
    for unit, start in movers:
        worth, end = max(((gain(unit, start, end), end) for end in ways.reach(unit, start)), default=(0, ""))
        if worth > _WORTH_MOVING:
            return f"move {unit} {end}"

    def fitness(unit: str) -> tuple[bool, int, int]:
        return (
            not (position.moving_first and unit in position.hurried),
            strength(position, unit) + (unit in position.assets),
            hits_left(position, unit),
        )

    for area, (front, *rear) in stacks.items():
        if rear and rear[0] not in position.fronted and fitness(rear[0]) > fitness(front):
            return f"move {rear[0]} {area}"
    return FINISH

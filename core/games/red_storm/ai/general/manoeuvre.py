"""A general's moves of single units: marches, changes of the front unit, arrivals, breakthroughs and retreats."""

from collections.abc import Sequence

from maproom.core.ai.strategy import Choice
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.red_storm.ai.general import bridges, reasons
from maproom.core.games.red_storm.ai.general.deployment import Deployment, March
from maproom.core.games.red_storm.ai.general.forces import force_of
from maproom.core.games.red_storm.ai.general.ground import NEAR, Command, Ground, ground_for
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.state import Position

_STAYING_COST = 1.0  # in hits, for each that a unit takes rather than retreat
_LAST_HIT_COST = 2.0  # more, if that destroys it


def march(index: Index, position: Position, command: Command) -> Choice:
    """The next move of a movement step, by a quick look."""
    found = Deployment(index, position, command).next_march()
    return follow(index, position, command, [found] if found else [])


def follow(index: Index, position: Position, command: Command, marches: Sequence[March]) -> Choice:
    """The first of some marches that is still to be made and can be. Then it orders the stacks, and finishes."""
    ground = ground_for(index, position, command)
    for planned in marches:
        unit, end, is_bridging = planned
        if is_bridging:
            served = bridges.units_served(index, position, command.side, marches)
            if served and unit not in position.moved and planned in bridges.sites(index, position, command.side):
                return Choice(f"bridge {unit} {end}", reasons.for_bridge(index, position, unit, end, served))
        elif unit not in position.moved and _can_march(index, position, unit, end):
            return Choice(f"move {unit} {end}", reasons.for_march(index, position, command, ground, unit, end))
    for area, stack in units.stacks_of(index, position, command.side).items():
        front, *rest = stack
        for rear in rest:
            if rear not in position.fronted and _is_fitter(index, position, ground, area, rear, front):
                return Choice(f"move {rear} {area}", reasons.for_relief(index, position, ground, rear, area))
    return Choice(FINISH, "leaves the other units where they are of most use")


def _can_march(index: Index, position: Position, unit: str, end: str) -> bool:
    """A player who took over from the plan may have filled the area, or spent the engineer that the way needed."""
    side = index.side[unit]
    if not units.has_room(index, position, side, end):
        return False
    return end in RouteFinder(index, position, side).reach(unit, units.area_of(position, unit))


def _is_fitter(index: Index, position: Position, ground: Ground, area: str, rear: str, front: str) -> bool:
    def fitness(unit: str) -> tuple[float, int]:
        force = force_of(index, position, unit)
        return ground.front_worth(force, area), force.hits_left

    return ground.distance_to_enemy(area) <= NEAR and fitness(rear) > fitness(front)


def place(index: Index, position: Position, command: Command, moves: Sequence[Move]) -> Choice:
    ground = ground_for(index, position, command)
    move = max(moves, key=lambda move: _worth_in(index, position, ground, *move.split()[1:]))
    _, unit, area = move.split()
    return Choice(move, reasons.for_standing(index, position, command, ground, unit, area))


def break_through(index: Index, position: Position, command: Command, moves: Sequence[Move]) -> Choice:
    """Advances if the ground and the further attack are worth more than the unit's place in the second rank."""
    ground = ground_for(index, position, command)
    for move in moves:
        if move == FINISH:
            continue
        _, unit, area = move.split()
        gain = _worth_in(index, position, ground, unit, area) + ground.capture_worth(area)
        gain -= _worth_in(index, position, ground, unit, units.area_of(position, unit))
        if unit not in position.attacked:
            gain += command.doctrine.attack_now * ground.best_attack_worth(force_of(index, position, unit), area)
        if gain > 0:
            return Choice(move, reasons.for_breakthrough(index, position, ground, unit, area))
    return Choice(FINISH, "keeps the unit in the second rank, which is worth more than the ground")


def retreat(index: Index, position: Position, command: Command, moves: Sequence[Move]) -> Choice:
    ground = ground_for(index, position, command)
    _, unit, _ = moves[0].split()
    here = units.area_of(position, unit)

    def worth(move: Move) -> float:
        area = move.split()[-1]
        standing = _worth_in(index, position, ground, unit, area)
        if area != here:
            return standing
        if units.hits_left(position, unit) == 1:
            return min(standing, 0) - (_STAYING_COST + _LAST_HIT_COST) * command.doctrine.hit
        return standing - _STAYING_COST * command.doctrine.hit

    move = max(moves, key=worth)
    area = move.split()[-1]
    if area == here:
        return Choice(move, reasons.for_staying(index, ground, here))
    return Choice(move, reasons.for_standing(index, position, command, ground, unit, area))


def _worth_in(index: Index, position: Position, ground: Ground, unit: str, area: str) -> float:
    """What a unit adds in an area, with every other where it is now."""
    others = tuple(force_of(index, position, other) for other in position.stacks.get(area, ()) if other != unit)
    return ground.stack_worth(area, (*others, force_of(index, position, unit))) - ground.stack_worth(area, others)

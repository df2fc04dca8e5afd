"""Air forces and fleets that join a battle from nearby."""

from collections.abc import Sequence
from functools import cache

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import SUPPORT_RANGE, Index
from maproom.core.games.cataclysm.rules import counters, fighters, forces, orders, territory
from maproom.core.games.cataclysm.rules.fighters import current_operation, fighting, role_in
from maproom.core.games.cataclysm.rules.steps import Offer, Play
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.state import Fighter, Operation, Position, Role, power_of


def supporters(index: Index, position: Position, operation: Operation, role: Role, lines: Supply) -> list[Fighter]:
    """Each unit that could still join one side, the strongest first."""
    leader = operation.leader(role)
    if leader is None:
        return []
    # Allies join in only against a common enemy.
    owners = territory.friends(position, leader) if operation.foe else [leader]
    arms = ("air", "naval") if operation.domain == "naval" else ("air",)
    wanted_arms = [arm for arm in arms if _has_room_for(operation, role, arm)]
    wanted_units = _units_of(tuple(owners), tuple(wanted_arms))

    nearby = []
    for place in index.in_support_range(operation.target):
        for unit in position.forces.get(place, ()):
            if unit not in wanted_units:
                continue
            arm = forces.arm_of(unit)
            is_in_range = orders.distance(index, position, arm, place, operation.target) <= SUPPORT_RANGE
            if is_in_range and lines.reaches(power_of(unit), place):
                nearby.append(Fighter(role, place, unit))
    for fighter in operation.fighters:
        if fighter in nearby:
            nearby.remove(fighter)
    return fighters.strongest_first(nearby)


@cache
def _units_of(owners: tuple[str, ...], arms: tuple[str, ...]) -> frozenset[str]:
    return frozenset(unit for unit in counters.UNITS if power_of(unit) in owners and forces.arm_of(unit) in arms)


def _has_room_for(operation: Operation, role: Role, arm: str) -> bool:
    return len(fighting(operation, role, arm)) < fighters.MOST_OF_AN_ARM


def with_full_support(index: Index, position: Position, operation: Operation, role: Role, lines: Supply) -> Operation:
    """A copy of an operation in which one side has brought all the support that it can."""
    for supporter in supporters(index, position, operation, role, lines):
        if _has_room_for(operation, role, forces.arm_of(supporter.unit)):
            operation = operation.joined_by(supporter)
    return operation


class Support(Offer, id="support"):
    """One side adds its support, a unit at a time or all at once."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        able = supporters(index, position, current_operation(position), role_in(step), Supply(index, position))
        return fighters.all_or_one_moves("support", able)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position = play.position
        operation = current_operation(position)
        role = role_in(step)
        if verb == "all":
            position.operation = with_full_support(play.index, position, operation, role, Supply(play.index, position))
        else:
            position.operation = operation.joined_by(Fighter(role, *nouns))
            play.again(step)

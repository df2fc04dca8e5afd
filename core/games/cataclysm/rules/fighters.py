"""Questions about the operation that is under way, and the units that are fighting in it.

The subject of a step in an operation starts with a role. In a combat, the domain comes next.
"""

from collections.abc import Iterable, Sequence
from typing import cast

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.rules import forces
from maproom.core.games.cataclysm.state import ROLES, Domain, Fighter, Operation, Position, Role

MOST_OF_AN_ARM = 2
"""How many units of each arm one side may field."""


def current_operation(position: Position) -> Operation:
    """The operation that is under way. There must be one."""
    assert position.operation
    return position.operation


def role_in(step: Step) -> Role:
    """The side that a step of an operation is for."""
    return "defender" if step.subject[0] == "defender" else "attacker"


def domain_in(step: Step) -> Domain:
    """The combat that a step of an operation belongs to."""
    return cast(Domain, step.subject[1])


def opponent(role: Role) -> Role:
    return "defender" if role == "attacker" else "attacker"


def step_for_each_side(operation: Operation, name: str) -> list[Step]:
    """A step with this name for the attacker, and then one for the defender if that is a power."""
    steps = []
    for role in ROLES:
        power = operation.leader(role)
        if power:
            steps.append(Step(name, power, subject=(role,)))
    return steps


def fighting(operation: Operation, role: Role, arm: str) -> list[Fighter]:
    """One side's fighters of one arm."""
    return [fighter for fighter in operation.fighters if fighter.role == role and forces.arm_of(fighter.unit) == arm]


def total_steps(operation: Operation, role: Role, arm: str) -> int:
    """The steps of one side's fighters of one arm."""
    total = 0
    for fighter in operation.fighters:
        if fighter.role == role and forces.arm_of(fighter.unit) == arm:
            total += forces.steps(fighter.unit)
    return total


def count_upgraded(fighters: Iterable[Fighter]) -> int:
    return sum(forces.steps(fighter.unit) > 1 for fighter in fighters)


def strongest_first(fighters: Iterable[Fighter]) -> list[Fighter]:
    return sorted(fighters, key=lambda fighter: -forces.steps(fighter.unit))


def all_or_one_moves(verb: str, candidates: Sequence[Fighter]) -> list[Move]:
    """The move "all", if there are any candidates; and a move for each of them, if there are several."""
    if not candidates:
        return []
    if len(candidates) == 1:
        return ["all"]
    return ["all", *(f"{verb} {fighter.place} {fighter.unit}" for fighter in dict.fromkeys(candidates))]


def is_interception(operation: Operation, domain: str) -> bool:
    """Whether a combat in this domain is the interception of an invasion."""
    return operation.mission == "invade" and domain == "naval"


def add_consequences(position: Position, *steps: Step) -> None:
    """Holds some steps back until the current operation is over."""
    operation = current_operation(position)
    position.operation = replace(operation, consequences=(*operation.consequences, *steps))

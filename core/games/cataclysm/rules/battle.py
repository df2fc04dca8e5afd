"""What each side rolls in a combat, and the exact odds of a whole operation."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice, forces, operations, territory
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.scenario import JP, SU
from maproom.core.games.cataclysm.state import ROLES, Domain, Fighter, Operation, Position, Role, power_of


def fighting(operation: Operation, role: Role, domain: str) -> list[Fighter]:
    return [each for each in operation.fighters if each.role == role and forces.arm_of(each.unit) == domain]


def steps_of(operation: Operation, role: Role, domain: str) -> int:
    return sum(forces.steps(each.unit) for each in fighting(operation, role, domain))


def alone(amounts: tuple[int, int]) -> Role | None:
    """The side that has some left, if only one has."""
    return None if (amounts[0] > 0) == (amounts[1] > 0) else ROLES[amounts[1] > 0]


def has_fortress(position: Position, operation: Operation, domain: str) -> bool:
    in_target = any(unit.endswith("fortress") for unit in position.forces.get(operation.target, ()))
    return in_target and domain == operation.domain != "air"


def _resists(index: Index, position: Position, area: str) -> bool:
    """A reconstructed mend adds home areas to the countries with resistance, or one army overruns a power in a turn."""
    if territory.is_country(index, position, area):
        return territory.resistance(index, position, area) > 0
    return index.lands[area].home and position.control[area] == index.lands[area].owner


def hands(
    index: Index, position: Position, operation: Operation, domain: Domain, lines: Supply
) -> tuple[dice.Hand, dice.Hand]:
    main, target = domain == operation.domain, operation.target
    heavy = [sum(forces.steps(each.unit) - 1 for each in fighting(operation, role, domain)) for role in ROLES]
    given = dice.Circumstances(
        domain,
        superiority=operation.superiority,
        heavier=None if heavy[0] == heavy[1] else ROLES[heavy[1] > heavy[0]],
        adverse=target in index.lands and index.lands[target].adverse,
        invasion=operation.mission == "invade",
        fortress=has_fortress(position, operation, domain),
        militia_dice=0
        if fighting(operation, "defender", domain)
        else 1 + (domain == "land" and _resists(index, position, target)),
    )

    def modifiers(role: Role) -> dice.Reasons:
        # An interception is a battle of its own, but an air combat is part of the main one.
        counted = fighting(operation, role, operation.domain if domain == "air" else domain)
        whose = {power_of(each.unit) for each in fighting(operation, role, domain)} or {
            operations.leader(operation, role) or ""
        }
        attacking = main and role == "attacker"
        return (
            ("Augmentation", operation.augmentation * attacking),
            ("Extended range", -(operation.extended and attacking)),
            ("Landing forces", int(attacking and operation.mission == "invade" and operation.power == JP)),
            ("Supply", min((lines.penalty(power_of(each.unit), each.place) for each in counted), default=0)),
            ("Purges", -(SU in whose and position.posture == "purges")),
        )

    return dice.combat_hands(given, {role: modifiers(role) for role in ROLES})


class Forecast(NamedTuple):
    """If the loser of any air combat withdraws, and before any voluntary retreat from the main one."""

    operation: Operation
    superiority: dict[Role | None, float]
    losses: dict[tuple[int, int], float]

    def _steps(self, role: Role) -> int:
        return steps_of(self.operation, role, self.operation.domain)

    @property
    def wins(self) -> float:
        return sum(chance for (mine, _), chance in self.losses.items() if not mine)

    @property
    def ties(self) -> float:
        return self.losses.get((1, 1), 0)

    @property
    def clears(self) -> float:
        """The chance of destroying every defender, with an attacker left."""
        attackers, defenders = self._steps("attacker"), self._steps("defender") or 1
        return sum(chance for (mine, theirs), chance in self.losses.items() if mine < attackers and theirs >= defenders)

    def expected(self, role: Role) -> float:
        """The steps that a side will lose."""
        index, steps = ROLES.index(role), self._steps(role)
        return sum(chance * min(each[index], steps) for each, chance in self.losses.items())


def forecast(
    index: Index, position: Position, operation: Operation, lines: Supply, supporting: tuple[Role, ...] = ROLES
) -> Forecast:
    """With all the support that the sides in `supporting` can bring."""
    for role in supporting:
        operation = operations.fully_supported(index, position, operation, role, lines)
    air = steps_of(operation, "attacker", "air"), steps_of(operation, "defender", "air")
    superiority: dict[Role | None, float] = defaultdict(float)
    if operation.domain != "air" and all(air):
        for (mine, theirs), chance in dice.outcomes(*hands(index, position, operation, "air", lines)).items():
            superiority[alone((air[0] - 1, air[1] - 1) if mine == theirs else (theirs, mine))] += chance
    else:
        superiority[None if operation.domain == "air" else alone(air)] = 1
    losses: dict[tuple[int, int], float] = defaultdict(float)
    for holder, share in superiority.items():
        rolled = hands(index, position, replace(operation, superiority=holder), operation.domain, lines)
        for each, chance in dice.outcomes(*rolled).items():
            losses[each] += share * chance
    return Forecast(operation, dict(superiority), dict(losses))

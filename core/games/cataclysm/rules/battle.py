"""What each side rolls in one of an operation's combats."""

from maproom.core.engine.agenda import Step
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice, forces, supply, territory
from maproom.core.games.cataclysm.rules.dice import CombatPools, Factor
from maproom.core.games.cataclysm.rules.fighters import fighting
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.scenario import JP, POWERS, SU
from maproom.core.games.cataclysm.state import Domain, Operation, Position, Role, power_of

_FORTRESSES = frozenset(f"{power}-fortress" for power in POWERS)


def combat_step(domain: Domain) -> Step:
    """The step that rolls a combat. It is for both sides, so its role is empty."""
    return Step("combat", subject=("", domain))


def air_superiority(attacker_steps: int, defender_steps: int) -> Role | None:
    """The side that has air steps left, if only one has."""
    if attacker_steps > 0 and defender_steps <= 0:
        return "attacker"
    if defender_steps > 0 and attacker_steps <= 0:
        return "defender"
    return None


def has_fortress(position: Position, operation: Operation, domain: str) -> bool:
    """Whether a fortress helps the defender in this combat. It does only in the main one, on land or at sea."""
    if domain != operation.domain or domain == "air":
        return False
    return not _FORTRESSES.isdisjoint(position.forces.get(operation.target, ()))


def circumstances(index: Index, position: Position, operation: Operation, domain: Domain) -> dice.Circumstances:
    """The facts that decide how many dice are rolled in an operation's combat in one domain."""
    target = operation.target
    upgraded_lead = 0
    is_defended = False
    for fighter in operation.fighters:
        if forces.arm_of(fighter.unit) != domain:
            continue
        is_upgraded = forces.steps(fighter.unit) > 1
        if fighter.role == "attacker":
            upgraded_lead += is_upgraded
        else:
            upgraded_lead -= is_upgraded
            is_defended = True
    return dice.Circumstances(
        domain,
        superiority=operation.superiority,
        heavier=_heavier_side(upgraded_lead),
        adverse=target in index.lands and index.lands[target].adverse,
        invasion=operation.mission == "invade",
        fortress=has_fortress(position, operation, domain),
        militia_dice=0 if is_defended else _militia_dice(index, position, target, domain),
    )


def dice_pools(index: Index, position: Position, operation: Operation, domain: Domain, lines: Supply) -> CombatPools:
    """What each side rolls in an operation's combat in one domain."""
    facts = circumstances(index, position, operation, domain)
    return dice.combat_pools(facts, *modifiers(position, operation, domain, lines))


def modifiers(
    position: Position, operation: Operation, domain: Domain, lines: Supply
) -> tuple[list[Factor], list[Factor]]:
    """The attacker's modifiers and the defender's, beyond those for the ground and a fortress."""
    attacker_modifiers = _mission_modifiers(operation) if domain == operation.domain else []
    attacker_modifiers += _penalties(position, operation, "attacker", domain, lines)
    return attacker_modifiers, _penalties(position, operation, "defender", domain, lines)


def _heavier_side(upgraded_lead: int) -> Role | None:
    if upgraded_lead == 0:
        return None
    return "attacker" if upgraded_lead > 0 else "defender"


def _militia_dice(index: Index, position: Position, target: str, domain: Domain) -> int:
    if domain == "land" and _resists(index, position, target):
        return dice.RESISTING_MILITIA_DICE
    return dice.MILITIA_DICE


def _resists(index: Index, position: Position, area: str) -> bool:
    if territory.is_country(index, position, area):
        return territory.resistance(index, position, area) > 0
    # Our own rule: home areas resist too, or one army could overrun a power in a turn.
    return index.lands[area].home and position.control[area] == index.lands[area].owner


def _mission_modifiers(operation: Operation) -> list[Factor]:
    """The modifiers that only the attacker has, and only in the main combat."""
    modifiers = []
    if operation.augmentation:
        modifiers.append(Factor("Augmentation", operation.augmentation))
    if operation.extended:
        modifiers.append(Factor("Extended range", -1))
    if operation.mission == "invade" and operation.power == JP:
        modifiers.append(Factor("Landing forces", 1))
    return modifiers


def _penalties(position: Position, operation: Operation, role: Role, domain: Domain, lines: Supply) -> list[Factor]:
    """One side's modifiers for its supply and for the Soviet purges."""
    penalties = []
    # An interception is a battle of its own, but an air combat is part of the main one, and shares its supply.
    supplied_arm = operation.domain if domain == "air" else domain
    worst_supply = supply.IN_SUPPLY
    for fighter in fighting(operation, role, supplied_arm):
        worst_supply = min(worst_supply, lines.penalty(power_of(fighter.unit), fighter.place))
    if worst_supply != supply.IN_SUPPLY:
        penalties.append(Factor("Supply", worst_supply))
    if position.posture == "purges" and _is_soviet(operation, role, domain):
        penalties.append(Factor("Purges", -1))
    return penalties


def _is_soviet(operation: Operation, role: Role, domain: Domain) -> bool:
    """Whether a side has a Soviet unit in this combat, or is a Soviet militia."""
    engaged = fighting(operation, role, domain)
    if engaged:
        return any(power_of(fighter.unit) == SU for fighter in engaged)
    return operation.leader(role) == SU

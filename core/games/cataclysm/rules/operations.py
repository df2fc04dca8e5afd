"""Military actions; and an operation, from its declaration until both sides have committed their support."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, politics, powers, production, specials, supply, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play, routine
from maproom.core.games.cataclysm.scenario import DEMOCRACY, US
from maproom.core.games.cataclysm.state import DOMAINS, ROLES, Fighter, Operation, Position, Role, kind_of, power_of

RANGES = {"fleet": 2, "carrier": 2, "air": 1, "bomber": 2}
MOST_OF_A_TYPE = 2
ATOMIC = "atom"
_ABLE = {
    **dict.fromkeys(("attack", "invade"), ("tank", "army")),
    **dict.fromkeys(("raid", "capture"), ("carrier", "fleet")),
    "strike": ("bomber", "air"),
    "bomb": ("bomber",),
}
_FAR = 99

Order = tuple[str, ...]
"""A mission, its origin and its target; and for a naval raid, the port whose fleets defend."""


def targets(index: Index, position: Position, power: str) -> set[str]:
    """Enemy places, neutral ones, and countries that another ideology holds without units."""
    enemies = position.cards[power].enemies
    # A reconstructed mend: otherwise the Democracies win by invading every neutral with a coast.
    scruples = index.ideology[power] == DEMOCRACY
    found = {
        place
        for place in index.places
        if position.control.get(place) in enemies
        or (not scruples and (place not in position.control or politics.is_open(index, position, power, place)))
    }
    treaty_zone = index.landmarks.treaty_zone if "naval-treaty" in position.markers else ()
    return found.difference(treaty_zone, territory.off_limits(index, position, power))


def distance(index: Index, position: Position, arm: str, origin: str, target: str) -> int:
    return (index.by_sea if arm == "naval" else index.by_air["railroad" in position.markers])[origin].get(target, _FAR)


def orders(index: Index, position: Position, power: str) -> Iterator[Order]:
    legal, supplied = targets(index, position, power), supply.lines(index, position, power)
    places = [place for place in index.places if place in legal]
    escorted = supply.covered(index, position, territory.friends(position, power))
    enemies = position.cards[power].enemies
    arms = {
        p: {forces.arm_of(unit) for unit in position.forces.get(p, ()) if power_of(unit) in enemies}
        for p in index.places
    }
    for origin in (place for place in index.places if place in supplied and place in position.forces):
        kinds = {kind_of(unit) for unit in position.forces[origin] if unit.startswith(power)}
        if kinds & {"army", "tank"}:
            delayed = (
                () if "railroad" in position.markers or origin not in index.urals_crossing else index.urals_crossing
            )
            yield from (("attack", origin, a) for a in index.overland[origin] if a in legal and a not in delayed)
            shores = {area for sea in index.waters[origin] if sea in escorted for area in index.overland[sea]}
            yield from (("invade", origin, area) for area in places if area in shores)
        if kinds & {"fleet", "carrier"}:
            near = {each for each, steps in index.by_sea[origin].items() if steps <= RANGES["fleet"] + 1}
            yield from (("capture", origin, base) for base in places if base in near)
            for port in (place for place in places if "naval" in arms[place]):
                yield from (("raid", origin, sea, port) for sea in index.waters[port] if sea in near)
        if reach := max((RANGES[kind] + 1 for kind in kinds & {"air", "bomber"}), default=0):
            for place in (each for each in places if distance(index, position, "air", origin, each) <= reach):
                yield from [("strike", origin, place)] * ("air" in arms[place])
                bombable = "bomber" in kinds and place in index.lands and position.control.get(place) in enemies
                yield from [("bomb", origin, place)] * bombable


def declared(index: Index, position: Position, power: str, order: Order) -> Operation:
    """With the defenders that must take part, and as yet no attackers."""
    mission, (_, origin, target, *port) = next(each for each in DOMAINS if each == order[0]), order
    place = port[0] if port else target
    foe = position.control.get(place) if position.control.get(place) in position.cards[power].enemies else None
    defenders = (
        Fighter("defender", place, u) for u in position.forces.get(place, ()) if forces.arm_of(u) == DOMAINS[mission]
    )
    return Operation(mission, power, origin, target, foe, tuple(defenders))


def task_forces(index: Index, position: Position, operation: Operation, actions: int) -> list[tuple[str, ...]]:
    """The kinds of unit that could go together, the strongest first."""
    mission, power = operation.mission, operation.power
    away = distance(index, position, operation.domain, operation.origin, operation.target)
    stack = position.forces[operation.origin]
    able = [k for k in _ABLE[mission] for unit in stack if unit == f"{power}-{k}" and RANGES.get(k, _FAR) + 1 >= away]
    sizes = range(min(MOST_OF_A_TYPE, actions) if mission == "invade" else MOST_OF_A_TYPE, 0, -1)
    found = list(dict.fromkeys(group for size in sizes for group in combinations(able, size)))
    at_home = operation.foe is not None and operation.target in index.homes[operation.foe]
    atomic = mission == "bomb" and power == US and position.bomb == "ready" and at_home
    return found + [(*group, ATOMIC) for group in found if atomic]


def cost(operation: Operation, kinds: Sequence[str]) -> int:
    return len(kinds) if operation.mission == "invade" else 1


def mustered(
    index: Index, position: Position, operation: Operation, kinds: Sequence[str], augmentation: int
) -> Operation:
    units = [kind for kind in kinds if kind != ATOMIC]
    away = distance(index, position, operation.domain, operation.origin, operation.target)
    return replace(
        operation,
        fighters=(
            *(Fighter("attacker", operation.origin, f"{operation.power}-{k}") for k in units),
            *operation.fighters,
        ),
        augmentation=augmentation,
        extended=any(RANGES.get(kind, _FAR) < away for kind in units),
        atomic=ATOMIC in kinds,
    )


class Actions(Decision, id="actions"):
    """The count is the military actions that are left."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        power = step.side
        kinds = forces.buildable(index, position, power) if position.cards[power].enemies else []
        return [
            *(" ".join(order) for order in orders(index, position, power)),
            "deploy",
            *(f"build {kind}" for kind in kinds if production.COSTS[kind] == 1),
            *["special rhineland"] * ("rhineland" in specials.available(position, power)),
            *specials.renunciation(position, power),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb in DOMAINS:
            play.position.operation = declared(play.index, play.position, step.side, (verb, *nouns))
            play.then(replace(step, name="muster"))
            return
        play.again(step, less=verb != specials.RENOUNCE)
        if verb == "deploy":
            play.then(Step("deploy", step.side))
        elif verb == "build":
            production.manufacture(play, step.side, nouns[0])
        else:
            specials.enact(play, nouns[0] if nouns else verb)


def under_way(position: Position) -> Operation:
    assert position.operation
    return position.operation


class Muster(Decision, id="muster"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        operation = under_way(position)
        return [
            f"commit {'+'.join(kinds)} {extra}"
            for kinds in task_forces(index, position, operation, step.count)
            for extra in range(step.count - cost(operation, kinds) + 1)
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        index, position, kinds, extra = play.index, play.position, nouns[0].split("+"), int(nouns[1])
        position.operation = operation = mustered(index, position, under_way(position), kinds, extra)
        play.again(replace(step, name="actions"), less=cost(operation, kinds) + extra)
        play.tell(operation.mission, operation.power, operation.origin, operation.target)
        if operation.atomic:
            position.bomb = "available"
        if operation.target in position.control:
            powers.wake(position, territory.friends(position, position.control[operation.target]), "trouble")
        if territory.is_country(index, position, operation.target):
            powers.provoke(play, politics.interested(index, position, operation.power, operation.target))
        # Enemies of two ideologies may each have fleets there.
        watchers = {
            index.ideology[p]: p for each in interceptors(index, position, operation) for p in [power_of(each.unit)]
        }
        play.then(*(Step("intercept", power) for power in watchers.values()), Step("engage"))


def crossing(index: Index, position: Position, operation: Operation) -> str:
    """An invasion's sea: if it can, one that no enemy covers."""
    escorted = supply.covered(index, position, territory.friends(position, operation.power))
    watched = supply.covered(index, position, position.cards[operation.power].enemies)
    seas = (s for s in index.waters[operation.origin] if s in escorted and s in index.waters[operation.target])
    return min(seas, key=watched.__contains__)


def covering(index: Index, position: Position, sea: str, whose: Sequence[str], role: Role) -> list[Fighter]:
    """Carriers first."""
    ports = (place for place in index.borders[sea] if place in position.forces)
    fleets = (
        Fighter(role, p, u)
        for p in ports
        for u in position.forces[p]
        if forces.arm_of(u) == "naval" and power_of(u) in whose
    )
    return sorted(fleets, key=lambda fighter: -forces.steps(fighter.unit))


def interceptors(index: Index, position: Position, operation: Operation) -> list[Fighter]:
    if operation.mission != "invade":
        return []
    return covering(
        index, position, crossing(index, position, operation), position.cards[operation.power].enemies, "defender"
    )


def leader(operation: Operation, role: Role) -> str | None:
    return operation.power if role == "attacker" else operation.foe


def supporters(
    index: Index, position: Position, operation: Operation, role: Role, lines: supply.Supply
) -> list[Fighter]:
    """Each unit that could still join, the strongest first."""
    power = leader(operation, role)
    if power is None:
        return []
    allied = territory.friends(position, power) if operation.foe else [power]
    fielded = Counter(forces.arm_of(each.unit) for each in operation.fighters if each.role == role)
    arms = [arm for arm in {"air", operation.domain} - {"land"} if fielded[arm] < MOST_OF_A_TYPE]
    near = Counter(
        Fighter(role, place, unit)
        for place in index.within_support[operation.target]
        for unit in position.forces.get(place, ())
        if power_of(unit) in allied and (arm := forces.arm_of(unit)) in arms
        if distance(index, position, arm, place, operation.target) <= 1 and lines.reaches(power_of(unit), place)
    )
    return sorted((near - Counter(operation.fighters)).elements(), key=lambda fighter: -forces.steps(fighter.unit))


def fully_supported(
    index: Index, position: Position, operation: Operation, role: Role, lines: supply.Supply
) -> Operation:
    for fighter in supporters(index, position, operation, role, lines):
        alike = (each for each in operation.fighters if each.role == role)
        if sum(forces.arm_of(each.unit) == forces.arm_of(fighter.unit) for each in alike) < MOST_OF_A_TYPE:
            operation = replace(operation, fighters=(*operation.fighters, fighter))
    return operation


@routine("engage")
def engage(play: Play, step: Step) -> None:
    sides = ((role, leader(under_way(play.position), role)) for role in ROLES)
    play.then(*(Step("support", power, subject=(role,)) for role, power in sides if power), Step("join-battle"))


def role_in(step: Step) -> Role:
    return ROLES[step.subject[0] == "defender"]


class Support(Decision, id="support"):
    optional = True

    def waits(self, index: Index, position: Position, step: Step) -> bool:
        return bool(self.moves(index, position, step))

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        able = supporters(index, position, under_way(position), role_in(step), supply.Supply(index, position))
        return ["all"] * bool(able) + [f"support {each.place} {each.unit}" for each in dict.fromkeys(able) if able[1:]]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        index, position, role = play.index, play.position, role_in(step)
        if verb == "all":
            position.operation = fully_supported(
                index, position, under_way(position), role, supply.Supply(index, position)
            )
        else:
            position.operation = replace(
                under_way(position), fighters=(*under_way(position).fighters, Fighter(role, *nouns))
            )
            play.again(step)

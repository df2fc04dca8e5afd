"""Military actions; and an operation, from its declaration until both sides have committed their support."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Box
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


def targets(box: Box, now: Position, power: str) -> set[str]:
    """Enemy places, neutral ones, and countries that another ideology holds without units."""
    enemies = now.cards[power].enemies
    # A reconstructed mend: otherwise the Democracies win by invading every neutral with a coast.
    scruples = box.ideology[power] == DEMOCRACY
    found = {
        place
        for place in box.places
        if now.control.get(place) in enemies
        or (not scruples and (place not in now.control or politics.is_open(box, now, power, place)))
    }
    treaty_zone = box.landmarks.treaty_zone if "naval-treaty" in now.markers else ()
    return found.difference(treaty_zone, territory.off_limits(box, now, power))


def distance(box: Box, now: Position, arm: str, origin: str, target: str) -> int:
    return (box.by_sea if arm == "naval" else box.by_air["railroad" in now.markers])[origin].get(target, _FAR)


def orders(box: Box, now: Position, power: str) -> Iterator[Order]:
    legal, supplied = targets(box, now, power), supply.lines(box, now, power)
    places = [place for place in box.places if place in legal]
    escorted = supply.covered(box, now, territory.friends(now, power))
    enemies = now.cards[power].enemies
    arms = {p: {forces.arm_of(unit) for unit in now.forces.get(p, ()) if power_of(unit) in enemies} for p in box.places}
    for origin in (place for place in box.places if place in supplied and place in now.forces):
        kinds = {kind_of(unit) for unit in now.forces[origin] if unit.startswith(power)}
        if kinds & {"army", "tank"}:
            delayed = () if "railroad" in now.markers or origin not in box.urals_crossing else box.urals_crossing
            yield from (("attack", origin, a) for a in box.overland[origin] if a in legal and a not in delayed)
            shores = {area for sea in box.waters[origin] if sea in escorted for area in box.overland[sea]}
            yield from (("invade", origin, area) for area in places if area in shores)
        if kinds & {"fleet", "carrier"}:
            near = {each for each, steps in box.by_sea[origin].items() if steps <= RANGES["fleet"] + 1}
            yield from (("capture", origin, base) for base in places if base in near)
            for port in (place for place in places if "naval" in arms[place]):
                yield from (("raid", origin, sea, port) for sea in box.waters[port] if sea in near)
        if reach := max((RANGES[kind] + 1 for kind in kinds & {"air", "bomber"}), default=0):
            for place in (each for each in places if distance(box, now, "air", origin, each) <= reach):
                yield from [("strike", origin, place)] * ("air" in arms[place])
                bombable = "bomber" in kinds and place in box.lands and now.control.get(place) in enemies
                yield from [("bomb", origin, place)] * bombable


def declared(box: Box, now: Position, power: str, order: Order) -> Operation:
    """With the defenders that must take part, and as yet no attackers."""
    mission, (_, origin, target, *port) = next(each for each in DOMAINS if each == order[0]), order
    place = port[0] if port else target
    foe = now.control.get(place) if now.control.get(place) in now.cards[power].enemies else None
    defenders = (
        Fighter("defender", place, u) for u in now.forces.get(place, ()) if forces.arm_of(u) == DOMAINS[mission]
    )
    return Operation(mission, power, origin, target, foe, tuple(defenders))


def task_forces(box: Box, now: Position, operation: Operation, actions: int) -> list[tuple[str, ...]]:
    """The kinds of unit that could go together, the strongest first."""
    mission, power = operation.mission, operation.power
    away = distance(box, now, operation.domain, operation.origin, operation.target)
    stack = now.forces[operation.origin]
    able = [k for k in _ABLE[mission] for unit in stack if unit == f"{power}-{k}" and RANGES.get(k, _FAR) + 1 >= away]
    sizes = range(min(MOST_OF_A_TYPE, actions) if mission == "invade" else MOST_OF_A_TYPE, 0, -1)
    found = list(dict.fromkeys(group for size in sizes for group in combinations(able, size)))
    at_home = operation.foe is not None and operation.target in box.homes[operation.foe]
    atomic = mission == "bomb" and power == US and now.bomb == "ready" and at_home
    return found + [(*group, ATOMIC) for group in found if atomic]


def cost(operation: Operation, kinds: Sequence[str]) -> int:
    return len(kinds) if operation.mission == "invade" else 1


def mustered(box: Box, now: Position, operation: Operation, kinds: Sequence[str], augmentation: int) -> Operation:
    units = [kind for kind in kinds if kind != ATOMIC]
    away = distance(box, now, operation.domain, operation.origin, operation.target)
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

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        power = step.side
        kinds = forces.buildable(box, now, power) if now.cards[power].enemies else []
        return [
            *(" ".join(order) for order in orders(box, now, power)),
            "deploy",
            *(f"build {kind}" for kind in kinds if production.COSTS[kind] == 1),
            *["special rhineland"] * ("rhineland" in specials.available(now, power)),
            *specials.renunciation(now, power),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb in DOMAINS:
            play.now.operation = declared(play.box, play.now, step.side, (verb, *nouns))
            play.then(replace(step, name="muster"))
            return
        play.again(step, less=verb != specials.RENOUNCE)
        if verb == "deploy":
            play.then(Step("deploy", step.side))
        elif verb == "build":
            production.manufacture(play, step.side, nouns[0])
        else:
            specials.enact(play, nouns[0] if nouns else verb)


def under_way(now: Position) -> Operation:
    assert now.operation
    return now.operation


class Muster(Decision, id="muster"):
    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        operation = under_way(now)
        return [
            f"commit {'+'.join(kinds)} {extra}"
            for kinds in task_forces(box, now, operation, step.count)
            for extra in range(step.count - cost(operation, kinds) + 1)
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        box, now, kinds, extra = play.box, play.now, nouns[0].split("+"), int(nouns[1])
        now.operation = operation = mustered(box, now, under_way(now), kinds, extra)
        play.again(replace(step, name="actions"), less=cost(operation, kinds) + extra)
        play.tell(operation.mission, operation.power, operation.origin, operation.target)
        if operation.atomic:
            now.bomb = "available"
        if operation.target in now.control:
            powers.wake(now, territory.friends(now, now.control[operation.target]), "trouble")
        if territory.is_country(box, now, operation.target):
            powers.provoke(play, politics.interested(box, now, operation.power, operation.target))
        # Enemies of two ideologies may each have fleets there.
        watchers = {box.ideology[p]: p for each in interceptors(box, now, operation) for p in [power_of(each.unit)]}
        play.then(*(Step("intercept", power) for power in watchers.values()), Step("engage"))


def crossing(box: Box, now: Position, operation: Operation) -> str:
    """An invasion's sea: if it can, one that no enemy covers."""
    escorted = supply.covered(box, now, territory.friends(now, operation.power))
    watched = supply.covered(box, now, now.cards[operation.power].enemies)
    seas = (s for s in box.waters[operation.origin] if s in escorted and s in box.waters[operation.target])
    return min(seas, key=watched.__contains__)


def covering(box: Box, now: Position, sea: str, whose: Sequence[str], role: Role) -> list[Fighter]:
    """Carriers first."""
    ports = (place for place in box.borders[sea] if place in now.forces)
    fleets = (
        Fighter(role, p, u)
        for p in ports
        for u in now.forces[p]
        if forces.arm_of(u) == "naval" and power_of(u) in whose
    )
    return sorted(fleets, key=lambda fighter: -forces.steps(fighter.unit))


def interceptors(box: Box, now: Position, operation: Operation) -> list[Fighter]:
    if operation.mission != "invade":
        return []
    return covering(box, now, crossing(box, now, operation), now.cards[operation.power].enemies, "defender")


def leader(operation: Operation, role: Role) -> str | None:
    return operation.power if role == "attacker" else operation.foe


def supporters(box: Box, now: Position, operation: Operation, role: Role, lines: supply.Supply) -> list[Fighter]:
    """Each unit that could still join, the strongest first."""
    power = leader(operation, role)
    if power is None:
        return []
    allied = territory.friends(now, power) if operation.foe else [power]
    fielded = Counter(forces.arm_of(each.unit) for each in operation.fighters if each.role == role)
    arms = [arm for arm in {"air", operation.domain} - {"land"} if fielded[arm] < MOST_OF_A_TYPE]
    near = Counter(
        Fighter(role, place, unit)
        for place in box.within_support[operation.target]
        for unit in now.forces.get(place, ())
        if power_of(unit) in allied and (arm := forces.arm_of(unit)) in arms
        if distance(box, now, arm, place, operation.target) <= 1 and lines.reaches(power_of(unit), place)
    )
    return sorted((near - Counter(operation.fighters)).elements(), key=lambda fighter: -forces.steps(fighter.unit))


def fully_supported(box: Box, now: Position, operation: Operation, role: Role, lines: supply.Supply) -> Operation:
    for fighter in supporters(box, now, operation, role, lines):
        alike = (each for each in operation.fighters if each.role == role)
        if sum(forces.arm_of(each.unit) == forces.arm_of(fighter.unit) for each in alike) < MOST_OF_A_TYPE:
            operation = replace(operation, fighters=(*operation.fighters, fighter))
    return operation


@routine("engage")
def engage(play: Play, step: Step) -> None:
    sides = ((role, leader(under_way(play.now), role)) for role in ROLES)
    play.then(*(Step("support", power, subject=(role,)) for role, power in sides if power), Step("join-battle"))


def role_in(step: Step) -> Role:
    return ROLES[step.subject[0] == "defender"]


class Support(Decision, id="support"):
    optional = True

    def waits(self, box: Box, now: Position, step: Step) -> bool:
        return bool(self.moves(box, now, step))

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        able = supporters(box, now, under_way(now), role_in(step), supply.Supply(box, now))
        return ["all"] * bool(able) + [f"support {each.place} {each.unit}" for each in dict.fromkeys(able) if able[1:]]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        box, now, role = play.box, play.now, role_in(step)
        if verb == "all":
            now.operation = fully_supported(box, now, under_way(now), role, supply.Supply(box, now))
        else:
            now.operation = replace(under_way(now), fighters=(*under_way(now).fighters, Fighter(role, *nouns)))
            play.again(step)

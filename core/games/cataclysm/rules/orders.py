"""Which operations a power could order, and which units could carry each one out."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, cast

from msgspec.structs import replace

from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, fighters, forces, map_lookups, supply, territory
from maproom.core.games.cataclysm.scenario import DEMOCRACY, US
from maproom.core.games.cataclysm.state import DOMAINS, Fighter, Mission, Operation, Position, kind_of

RANGES = {"fleet": 2, "carrier": 2, "air": 1, "bomber": 2}
"""Normal ranges. Armies have none: they attack what is beside them, or across one sea."""
EXTENDED_RANGES = {kind: normal + 1 for kind, normal in RANGES.items()}
UNREACHABLE = 99
ATOMIC = "atom"
"""Stands for the atomic bomb among the kinds of unit in a task force."""

_KINDS_BY_MISSION: dict[Mission, tuple[str, ...]] = {
    "attack": ("tank", "army"),
    "invade": ("tank", "army"),
    "raid": ("carrier", "fleet"),
    "capture": ("carrier", "fleet"),
    "strike": ("bomber", "air"),
    "bomb": ("bomber",),
}
"""The kinds of unit that can go on each mission, the stronger first."""


class Order(NamedTuple):
    """An operation as a move names it, before any units are chosen."""

    mission: Mission
    origin: str
    target: str
    port: str = ""
    """For a naval raid, whose target is a sea: the port whose fleets defend."""

    @classmethod
    def from_words(cls, verb: str, *nouns: str) -> "Order":
        return cls(cast(Mission, verb), *nouns)

    def to_move(self) -> Move:
        move = f"{self.mission} {self.origin} {self.target}"
        return f"{move} {self.port}" if self.port else move


def targets(index: Index, position: Position, power: str) -> frozenset[str]:
    """The places that a power may attack: enemy ones, neutral ones, and rivals' countries that have no units."""
    places = map_lookups.holdings(index, position.control).held_by(*position.cards[power].enemies)
    # Our own rule: otherwise the Democracies would win by invading every neutral with a coast.
    if index.ideology[power] != DEMOCRACY:
        neutral_bases = index.bases.keys() - position.control.keys()
        places = places.union(territory.open_to_diplomacy(index, position, power), neutral_bases)
    return places.difference(
        territory.closed_by_treaty(index, position), territory.barred_by_stresa(index, position, power)
    )


def distance(index: Index, position: Position, arm: str, origin: str, target: str) -> int:
    """The range from a place to an area: by sea for the naval arm, and otherwise by air. It may be UNREACHABLE."""
    if arm == "naval":
        ranges = index.sea_range[origin]
    else:
        ranges = index.air_range(origin, has_railroad="railroad" in position.markers)
    return ranges.get(target, UNREACHABLE)


def legal_orders(index: Index, position: Position, power: str) -> Iterator[Order]:
    """Every operation that a power could declare now."""
    finder = _OrderFinder(index, position, power)
    supplied = supply.supplied_places(index, position, power)
    kinds_by_origin: dict[str, list[str]] = {}
    for origin, unit in forces.on_map(index, position, power):
        if origin in supplied:
            kinds_by_origin.setdefault(origin, []).append(kind_of(unit))
    for origin, kinds in kinds_by_origin.items():
        if "army" in kinds or "tank" in kinds:
            yield from finder.land_orders(origin)
        if "fleet" in kinds or "carrier" in kinds:
            yield from finder.naval_orders(origin)
        if "air" in kinds or "bomber" in kinds:
            yield from finder.air_orders(origin, has_bomber="bomber" in kinds)


class _OrderFinder:
    """Finds the orders of each arm, working out only once what is the same for every origin."""

    def __init__(self, index: Index, position: Position, power: str) -> None:
        self._index = index
        self._position = position
        self._enemies = position.cards[power].enemies
        self._covered_seas = supply.covered_seas(index, position, territory.friends(position, power))
        self._targets = targets(index, position, power)
        self._enemy_places: dict[str, set[str]] = {arm: set() for arm in forces.ARM.values()}
        """For each arm, the targets in which an enemy has such a unit."""
        for enemy in self._enemies:
            for place, unit in forces.on_map(index, position, enemy):
                if place in self._targets:
                    self._enemy_places[forces.arm_of(unit)].add(place)

    def land_orders(self, origin: str) -> Iterator[Order]:
        index = self._index
        for area in index.adjacent_land[origin]:
            if area in self._targets and not territory.is_delayed_at_urals(index, self._position, origin, area):
                yield Order("attack", origin, area)
        for area in index.in_order(self._targets.intersection(index.coasts_across(origin, self._covered_seas))):
            yield Order("invade", origin, area)

    def naval_orders(self, origin: str) -> Iterator[Order]:
        index = self._index
        in_range = index.within_sea_range(origin, EXTENDED_RANGES["fleet"])
        for base in index.in_order(self._targets & in_range):
            yield Order("capture", origin, base)
        for port in index.in_order(self._enemy_places["naval"]):
            for sea in index.adjacent_seas[port]:
                if sea in in_range:
                    yield Order("raid", origin, sea, port)

    def air_orders(self, origin: str, *, has_bomber: bool) -> Iterator[Order]:
        index = self._index
        reach = EXTENDED_RANGES["bomber" if has_bomber else "air"]
        in_range = index.within_air_range(origin, reach, "railroad" in self._position.markers)
        candidates = self._targets if has_bomber else self._enemy_places["air"]
        for place in index.in_order(in_range & candidates):
            if place in self._enemy_places["air"]:
                yield Order("strike", origin, place)
            if has_bomber and place in index.lands and self._position.control.get(place) in self._enemies:
                yield Order("bomb", origin, place)


def new_operation(position: Position, power: str, order: Order) -> Operation:
    """The operation that an order declares, with the defenders that must take part, and as yet no attackers."""
    defended = order.port or order.target
    controller = position.control.get(defended)
    foe = controller if controller in position.cards[power].enemies else None
    units = [unit for unit in position.forces.get(defended, ()) if forces.arm_of(unit) == DOMAINS[order.mission]]
    defenders = tuple(Fighter("defender", defended, unit) for unit in units)
    return Operation(order.mission, power, order.origin, order.target, foe, defenders)


def task_forces(index: Index, position: Position, operation: Operation, actions: int) -> list[tuple[str, ...]]:
    """Each group of kinds of unit that could make an operation with so many actions, the strongest first."""
    away = distance(index, position, operation.domain, operation.origin, operation.target)
    at_origin = counters.kinds_of(operation.power, position.forces[operation.origin])
    able: list[str] = []
    for kind in _KINDS_BY_MISSION[operation.mission]:
        if kind not in RANGES or away <= EXTENDED_RANGES[kind]:
            able += [present for present in at_origin if present == kind]

    largest = fighters.MOST_OF_AN_ARM
    if operation.mission == "invade":
        largest = min(largest, actions)
    groups: list[tuple[str, ...]] = []
    for size in range(largest, 0, -1):
        groups += dict.fromkeys(combinations(able, size))
    if _can_be_atomic(index, position, operation):
        groups += [(*group, ATOMIC) for group in groups]
    return groups


def _can_be_atomic(index: Index, position: Position, operation: Operation) -> bool:
    if operation.mission != "bomb" or operation.power != US or position.bomb != "ready":
        return False
    return operation.foe is not None and operation.target in index.homes[operation.foe]


def action_cost(operation: Operation, kinds: Sequence[str]) -> int:
    """The military actions that a task force costs, before any augmentation."""
    return len(kinds) if operation.mission == "invade" else 1


def with_attackers(
    index: Index, position: Position, operation: Operation, kinds: Sequence[str], augmentation: int = 0
) -> Operation:
    """A copy of an operation, with a task force committed to it."""
    unit_kinds = [kind for kind in kinds if kind != ATOMIC]
    attackers = [Fighter("attacker", operation.origin, f"{operation.power}-{kind}") for kind in unit_kinds]
    away = distance(index, position, operation.domain, operation.origin, operation.target)
    return replace(
        operation,
        fighters=(*attackers, *operation.fighters),
        augmentation=augmentation,
        extended=any(kind in RANGES and away > RANGES[kind] for kind in unit_kinds),
        atomic=ATOMIC in kinds,
    )

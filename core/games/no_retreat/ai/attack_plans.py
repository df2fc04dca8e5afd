"""Which hexes the cadet means to attack this turn, and where each attacker must move to."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.ai.backdrop import Backdrop, backdrop_of
from maproom.core.games.no_retreat.ai.battle_values import battle_value
from maproom.core.games.no_retreat.board import Board, Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import stacking, targets, units
from maproom.core.games.no_retreat.rules.forces import forces_of
from maproom.core.games.no_retreat.rules.mobility import Mobility
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Battle, Position

# In VP
_LEAST_ATTACK_VALUE = {GERMAN: 0.12, ALLIED: 0.35}  # for an attack by the usual number of units
_COST_PER_ATTACKER = {GERMAN: 0.06, ALLIED: 0.1}

_USUAL_ATTACKERS = 2
_MOST_ATTACKERS = 6
_HEXES_CONSIDERED = 8

# The rough rating that picks the hexes to consider, in points of the odds ratio
_BEST_RATIO = 6
_TERRAIN_SHIFT_RATING = 0.5
_CITY_RATING = 2
_UNSUPPLIED_RATING = 2

Orders = dict[str, str]
"""The hex from which each unit is to attack."""

_ATTACKS_KEPT = 1024

# Pairs, which unlike dicts can be the keys of a cache
_Places = tuple[tuple[str, str], ...]
"""Units, each with its hex."""
_AttackHexes = tuple[tuple[str, Hexes], ...]
"""Units, each with the hexes that it could attack from."""


class _Attack(NamedTuple):
    value: float
    orders: _Places


def plan_attacks(index: Index, position: Position, side: Side, own: Mobility, destinations: dict[str, Hexes]) -> Orders:
    """Orders for the attacks that are worth a Target, given where each unit that has yet to move can go."""
    attack_hexes = _attack_hexes(index, position, side, own, destinations)
    least_value = _LEAST_ATTACK_VALUE[side] - _COST_PER_ATTACKER[side] * _USUAL_ATTACKERS
    targets_left = targets.markers_left(index, position, side)
    backdrop = backdrop_of(index, position, side)
    planned = dict(forces_of(index, position, side).at)
    orders: Orders = {}
    for target in _promising_targets(index, position, side, attack_hexes):
        if targets_left == 0:
            break
        adjacent = index.board.adjacent[target]
        free = tuple([(unit, hexes & adjacent) for unit, hexes in attack_hexes.items() if hexes & adjacent])
        best = _best_attack(backdrop, target, free, _units_that_matter(index, planned, target, free))
        if best and best.value > least_value:
            orders.update(best.orders)
            planned.update(best.orders)
            for unit, _ in best.orders:
                del attack_hexes[unit]
            targets_left -= 1
    return orders


def _units_that_matter(index: Index, at: dict[str, str], target: str, free: _AttackHexes) -> _Places:
    """Those of a side's units that could attack a hex, take up room beside it, or close a retreat from it."""
    near = _within_two(index.board, target)
    able = dict(free)
    return tuple([(unit, place) for unit, place in at.items() if place in near or unit in able])


@lru_cache(_ATTACKS_KEPT)
def _within_two(board: Board, place: str) -> frozenset[str]:
    return frozenset(board.hexes(board.in_or_beside(board.adjacent[place])))


def _attack_hexes(
    index: Index, position: Position, side: Side, own: Mobility, destinations: dict[str, Hexes]
) -> dict[str, Hexes]:
    """For each unit that could attack this turn, the hexes that it could attack from."""
    attack_hexes = {}
    for unit in units.at_war(index, position, side):
        if unit in position.no_actions or unit in index.forts or not index.units[unit].mp:
            continue
        hexes = destinations.get(unit, 0)
        if hexes and unit not in index.mobile:  # infantry that comes from further than a hex can't attack
            hexes &= own.first_hexes(unit)
        attack_hexes[unit] = hexes | index.board.bit[position.at[unit]]
    return attack_hexes


def _promising_targets(index: Index, position: Position, side: Side, attack_hexes: dict[str, Hexes]) -> list[str]:
    """The few enemy hexes that are worth a close look, the best first."""
    strengths = units.strengths(index, position, attacking=True)
    attackers = [(hexes, strengths[unit]) for unit, hexes in attack_hexes.items()]
    in_range = index.board.beside(reduce(or_, attack_hexes.values(), 0))
    defenders = forces_of(index, position, ENEMY[side]).stacks
    ratings: dict[str, float] = {}
    for place in units.enemy_hexes(index, position, side):
        if index.board.bit[place] & in_range:
            adjacent = index.board.adjacent[place]
            attack = sum([strength for hexes, strength in attackers if hexes & adjacent])
            ratings[place] = _rough_rating(index, position, place, attack, defenders[place])
        else:
            ratings[place] = 0
    ranked = sorted(ratings, key=lambda place: (ratings[place], place), reverse=True)
    return [place for place in ranked[:_HEXES_CONSIDERED] if ratings[place]]


def _rough_rating(index: Index, position: Position, place: str, attack: int, defenders: tuple[str, ...]) -> float:
    """How good an attack of some strength on a hex looks at a glance: 0 if it is below even odds."""
    defence = units.total_strength(index, position, defenders)
    if attack < defence:
        return 0
    rating = min(attack / defence, _BEST_RATIO) + index.board.terrain[place].shift * _TERRAIN_SHIFT_RATING
    if place in position.cities:
        rating += _CITY_RATING
    if position.unsupplied.issuperset(defenders):
        rating += _UNSUPPLIED_RATING
    return rating


@lru_cache(_ATTACKS_KEPT)
def _best_attack(backdrop: Backdrop, target: str, attack_hexes: _AttackHexes, friends: _Places) -> _Attack | None:
    """It is kept, since most moves of a phase change nothing near most targets."""
    attacks = _growing_attacks(backdrop, target, dict(attack_hexes), dict(friends))
    return max(attacks, key=lambda attack: attack.value, default=None)


def _growing_attacks(
    backdrop: Backdrop, target: str, attack_hexes: dict[str, Hexes], at: dict[str, str]
) -> Iterator[_Attack]:
    """Attacks on a hex with one more unit each time: first those on the spot, then the mobile, then the strong."""
    index = backdrop.index
    board = index.board
    strengths = units.strengths(index, backdrop.position, attacking=True)

    def joining_order(unit: str) -> tuple[bool, bool, int, str]:
        must_move = not attack_hexes[unit] & board.bit[at[unit]]
        is_slow = unit not in index.mobile
        return must_move, is_slow, -strengths[unit], unit

    open_retreats = board.adjacent[target]
    orders: _Places = ()
    for unit in sorted(attack_hexes, key=joining_order):
        place = _best_attack_hex(index, at, unit, attack_hexes[unit], open_retreats)
        if place is None:
            continue
        at[unit] = place
        orders += ((unit, place),)
        open_retreats &= ~(board.bit[place] | board.adjacent[place])
        value = _attack_value(backdrop, target, orders, _looks_surrounded(backdrop, at, target))
        yield _Attack(value - _COST_PER_ATTACKER[backdrop.side] * len(orders), orders)
        if len(orders) == _MOST_ATTACKERS:
            return


@lru_cache(_ATTACKS_KEPT)
def _attack_value(backdrop: Backdrop, target: str, orders: _Places, trapped: bool) -> float:
    attackers = dict(orders)
    defenders = dict.fromkeys(backdrop.enemy.stacks[target], target)
    position = replace(backdrop.position, at=attackers | defenders)
    return battle_value(backdrop.index, position, Battle(backdrop.side, (target,), tuple(attackers)), trapped=trapped)


def _best_attack_hex(index: Index, at: dict[str, str], unit: str, hexes: Hexes, open_retreats: Hexes) -> str | None:
    """Whichever of these hexes has room for a unit and closes the most retreats."""
    board = index.board
    start = at[unit]

    def merit(place: str) -> tuple[int, bool]:
        retreats_closed = ((board.bit[place] | board.adjacent[place]) & open_retreats).bit_count()
        return retreats_closed, place == start

    for place in sorted(board.hexes(hexes), key=merit, reverse=True):
        if place == start or stacking.can_stack(index, unit, [friend for friend in at if at[friend] == place]):
            return place
    return None


def _looks_surrounded(backdrop: Backdrop, at: dict[str, str], target: str) -> bool:
    """Whether every hex round a target is in or beside the attacker's, with no friend of the defenders in it."""
    board = backdrop.index.board
    adjacent = board.adjacent[target]
    if adjacent & backdrop.enemy.hexes:
        return False
    return not adjacent & ~board.in_or_beside(board.mask(at.values()))

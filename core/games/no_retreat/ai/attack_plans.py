"""Which hexes the cadet means to attack this turn, and where each attacker must move to."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.ai.battle_values import battle_value
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import stacking, targets, units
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


class _Attack(NamedTuple):
    value: float
    orders: Orders


def plan_attacks(index: Index, position: Position, side: Side, own: Mobility, destinations: dict[str, Hexes]) -> Orders:
    """Orders for the attacks that are worth a Target, given where each unit that has yet to move can go."""
    attack_hexes = _attack_hexes(index, position, side, own, destinations)
    least_value = _LEAST_ATTACK_VALUE[side] - _COST_PER_ATTACKER[side] * _USUAL_ATTACKERS
    targets_left = targets.markers_left(index, position, side)
    planned = replace(position, at=dict(position.at), acted=frozenset())
    orders: Orders = {}
    for target in _promising_targets(index, position, side, attack_hexes):
        if targets_left == 0:
            break
        adjacent = index.board.adjacent[target]
        free = {
            unit: hexes & adjacent for unit, hexes in attack_hexes.items() if unit not in orders and hexes & adjacent
        }
        attacks = _growing_attacks(index, planned, side, target, free)
        best = max(attacks, key=lambda attack: attack.value, default=None)
        if best and best.value > least_value:
            orders.update(best.orders)
            planned.at.update(best.orders)
            targets_left -= 1
    return orders


def _attack_hexes(
    index: Index, position: Position, side: Side, own: Mobility, destinations: dict[str, Hexes]
) -> dict[str, Hexes]:
    """For each unit that could attack this turn, the hexes that it could attack from."""
    attack_hexes = {}
    for unit in units.at_war(index, position, side):
        if unit in position.no_actions or unit in index.forts or not index.units[unit].mp:
            continue
        hexes = destinations.get(unit, 0)
        if unit not in index.mobile:  # infantry that comes from further than a hex can't attack
            hexes &= own.first_hexes(unit)
        attack_hexes[unit] = hexes | index.board.bit[position.at[unit]]
    return attack_hexes


def _promising_targets(index: Index, position: Position, side: Side, attack_hexes: dict[str, Hexes]) -> list[str]:
    """The few enemy hexes that are worth a close look, the best first."""
    strengths = {unit: units.strength(index, position, unit, attacking=True) for unit in attack_hexes}
    ratings = {}
    for place in units.enemy_hexes(index, position, side):
        adjacent = index.board.adjacent[place]
        attack = sum(strengths[unit] for unit, hexes in attack_hexes.items() if hexes & adjacent)
        ratings[place] = _rough_rating(index, position, place, attack)
    ranked = sorted(ratings, key=lambda place: (ratings[place], place), reverse=True)
    return [place for place in ranked[:_HEXES_CONSIDERED] if ratings[place]]


def _rough_rating(index: Index, position: Position, place: str, attack: int) -> float:
    """How good an attack of some strength on a hex looks at a glance: 0 if it is below even odds."""
    defenders = units.units_in(position, place)
    defence = sum(units.strength(index, position, unit) for unit in defenders)
    if attack < defence:
        return 0
    rating = min(attack / defence, _BEST_RATIO) + index.board.terrain[place].shift * _TERRAIN_SHIFT_RATING
    if place in position.cities:
        rating += _CITY_RATING
    if position.unsupplied.issuperset(defenders):
        rating += _UNSUPPLIED_RATING
    return rating


def _growing_attacks(
    index: Index, position: Position, side: Side, target: str, attack_hexes: dict[str, Hexes]
) -> Iterator[_Attack]:
    """Attacks on a hex with one more unit each time: first those on the spot, then the mobile, then the strong."""

    def joining_order(unit: str) -> tuple[bool, bool, int, str]:
        must_move = not attack_hexes[unit] & index.board.bit[position.at[unit]]
        is_slow = unit not in index.mobile
        return must_move, is_slow, -units.strength(index, position, unit, attacking=True), unit

    trial = replace(position, at=dict(position.at))
    orders: Orders = {}
    for unit in sorted(attack_hexes, key=joining_order):
        place = _best_attack_hex(index, trial, unit, attack_hexes[unit], target, orders)
        if place is None:
            continue
        trial.at[unit] = place
        orders[unit] = place
        battle = Battle(side, (target,), tuple(orders))
        value = battle_value(index, trial, battle, trapped=_looks_surrounded(index, trial, side, target))
        yield _Attack(value - _COST_PER_ATTACKER[side] * len(orders), dict(orders))
        if len(orders) == _MOST_ATTACKERS:
            return


def _best_attack_hex(
    index: Index, position: Position, unit: str, hexes: Hexes, target: str, orders: Orders
) -> str | None:
    """Whichever of these hexes has room for a unit and closes the most retreats that the orders so far leave open."""
    board = index.board
    start = position.at[unit]
    open_retreats = board.adjacent[target] & ~board.in_or_beside(board.mask(orders.values()))

    def has_room(place: str) -> bool:
        return place == start or stacking.can_stack(index, unit, units.units_in(position, place))

    def merit(place: str) -> tuple[int, bool]:
        retreats_closed = ((board.bit[place] | board.adjacent[place]) & open_retreats).bit_count()
        return retreats_closed, place == start

    return max(filter(has_room, board.hexes(hexes)), key=merit, default=None)


def _looks_surrounded(index: Index, position: Position, attacker: Side, target: str) -> bool:
    """Whether every hex round a target is in or beside the attacker's, with no friend of the defenders in it."""
    adjacent = index.board.adjacent[target]
    if adjacent & ~index.board.in_or_beside(units.occupied(index, position, attacker)):
        return False
    return not adjacent & units.occupied(index, position, ENEMY[attacker])

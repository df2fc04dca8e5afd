"""Where a unit can move."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.board import Board, Hexes, MovementCosts
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import stacking, units
from maproom.core.games.no_retreat.rules.forces import Forces, forces_of, nations_at_peace
from maproom.core.games.no_retreat.scenario import ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_LAST_TURN_OF_SURPRISE = 2
_ZOC_COST = 1  # in MP, to enter an enemy zone of control, full or weak

_FRONTS_KEPT = 64
_SEARCHES_KEPT = 2048
_LISTS_KEPT = 1024


def treats_forest_as_clear(position: Position, side: Side) -> bool:
    """Whether a side has the benefit of Ardennes Surprise."""
    return side == GERMAN and "ardennes" in position.perks and position.turn <= _LAST_TURN_OF_SURPRISE


class Obstacles(NamedTuple):
    """The hexes that are barred to a unit."""

    closed: Hexes
    """Those that it can't enter."""
    full: Hexes
    """Those in which it can't stop."""


class _Reach(NamedTuple):
    """The hexes that a unit can enter."""

    alone: Hexes
    to_join_friends: Hexes
    """Those that it can enter only if a friend is there."""


class Mobility:
    """Where one side's units can move in one position, which must not change while this is in use."""

    def __init__(self, index: Index, position: Position, side: Side) -> None:
        self._index = index
        self._position = position
        self._side = side
        self._enemy = forces_of(index, position, ENEMY[side])
        self._forest_is_clear = treats_forest_as_clear(position, side)
        self.enemies = self._enemy.hexes
        self.enemy_zoc = self._enemy.zoc

    @cached_property
    def _own(self) -> Forces:
        return forces_of(self._index, self._position, self._side)

    @property
    def friends(self) -> Hexes:
        return self._own.hexes

    def movers(self) -> list[str]:
        """The units that may still move in this phase. Neutrals may; Soviets who have yet to invade may not."""
        index = self._index
        position = self._position
        barred = position.acted
        if index.soviets:
            barred |= index.units_of(nations_at_peace(index, position) - position.neutrals)
        return [unit for unit in index.able_to_move[self._side] if unit not in barred and unit in position.at]

    def obstacles(self, unit: str) -> Obstacles:
        """The hexes that are barred to a unit, wherever it starts."""
        return Obstacles(self._closed(unit), self._own.full_hexes[self._index.stacking_class[unit]])

    def _closed(self, unit: str) -> Hexes:
        return self.enemies | units.out_of_bounds(self._index, self._position, unit)

    def first_hexes(self, unit: str) -> Hexes:
        """The adjacent hexes that a unit may enter, which it can always afford."""
        start = self._position.at[unit]
        steps = _first_steps(self._index, unit, start, self._closed(unit), self.enemy_zoc)
        if steps.to_join_friends:
            return steps.alone | (steps.to_join_friends & self.friends)
        return steps.alone

    def destinations(self, unit: str) -> Hexes:
        """The hexes that a unit can reach, and that have room for it."""
        return self.reach(unit) & ~self._own.full_hexes[self._index.stacking_class[unit]]

    def crowded_destinations(self, unit: str) -> Hexes:
        """The hexes that a unit can reach, and that will have room for it if units which have yet to move leave."""
        stacking_class = self._index.stacking_class[unit]
        return self.reach(unit) & self._own.full_hexes[stacking_class] & ~self._full_for_good[stacking_class]

    def may_have_room(self, unit: str, place: str) -> bool:
        """Whether a friendly stack that is too full for a unit could still make room before stacking is checked."""
        return not self._index.board.bit[place] & self._full_for_good[self._index.stacking_class[unit]]

    @cached_property
    def _full_for_good(self) -> stacking.FullHexes:
        return self._full_without(self.movers())

    def _full_without(self, movers: list[str]) -> stacking.FullHexes:
        """The hexes that will have no room when stacking is checked, even if all these units leave."""
        if not self._index.special.stacking_after_movement:
            return self._own.full_hexes
        at = self._position.at
        leaving = set(movers)
        staying = [unit for unit in self._index.army[self._side] if unit not in leaving and unit in at]
        return stacking.full_hexes(self._index, stacking.stacks_of(at, staying))

    def moves(self) -> list[Move]:
        """The Movement Phase's moves: each mover's, to its destinations and to its crowded ones."""
        board = self._index.board
        stacking_class = self._index.stacking_class
        movers = self.movers()
        full = self._full_without(movers)
        moves = []
        for unit in movers:
            reach = self.reach(unit)
            moves += _moves_except(board, unit, reach, reach & full[stacking_class[unit]])
        return moves

    def most_hexes_on_the_way(self, unit: str, destination: str, wanted: Hexes) -> Hexes:
        """Those of the wanted hexes that a unit enters, by whichever route to one of its destinations has most."""
        board = self._index.board
        crossings = board.crossings(unit in self._index.mobile, self._forest_is_clear)
        start = self._position.at[unit]
        first_hexes = self.first_hexes(unit)
        open_hexes = ~self._closed(unit)
        points = _movement_points(
            self._index, unit, unit in self._position.no_actions, unit in self._position.unsupplied
        )
        best = 0
        seen = set()
        frontier = [(0, start, 0)]  # the MP spent, the hex, and the wanted hexes entered so far
        while frontier:
            spent, origin, entered = heappop(frontier)
            if (origin, entered) in seen:
                continue
            seen.add((origin, entered))
            if origin == destination and entered.bit_count() > best.bit_count():
                best = entered
            if origin != start and board.bit[origin] & self.enemy_zoc:
                continue
            allowed = first_hexes if origin == start else open_hexes
            for place, bit, cost in crossings[origin]:
                total = spent + cost
                if bit & (self.enemy_zoc | self._enemy.weak_zoc):
                    total += _ZOC_COST
                if total <= points and bit & allowed and place != start:
                    heappush(frontier, (total, place, entered | (bit & wanted)))
        return best

    def reach(self, unit: str) -> Hexes:
        """The hexes that a unit can enter, whether or not they have room for it."""
        position = self._position
        alone, to_join_friends = _reach(
            self._index,
            unit,
            position.at[unit],
            unit in position.no_actions,
            unit in position.unsupplied,
            self._enemy,
            position.neutrals,
            self._forest_is_clear,
        )
        if to_join_friends:
            return alone | (to_join_friends & self.friends)
        return alone

    def is_in_enemy_zoc(self, unit: str) -> bool:
        return bool(self._index.board.bit[self._position.at[unit]] & self.enemy_zoc)

    def earns_no_actions(self, unit: str, place: str) -> bool:
        """Whether a move brings a unit that isn't mobile into an enemy zone of control from more than a hex away."""
        bit = self._index.board.bit[place]
        if unit in self._index.mobile or not bit & self.enemy_zoc:
            return False
        return not bit & self.first_hexes(unit)


def _movement_points(index: Index, unit: str, has_no_actions: bool, is_unsupplied: bool) -> int:
    if has_no_actions:
        return 0
    points = index.units[unit].mp
    if is_unsupplied:
        return min(points, index.limits.unsupplied_mp)
    return points


def _first_steps(index: Index, unit: str, start: str, closed: Hexes, enemy_zoc: Hexes) -> _Reach:
    """Only a mobile unit goes from one enemy zone of control to another, and only to join a friend."""
    open_hexes = index.board.adjacent[start] & ~closed
    if not index.board.bit[start] & enemy_zoc:
        return _Reach(open_hexes, 0)
    to_join_friends = open_hexes & enemy_zoc if unit in index.mobile else 0
    return _Reach(open_hexes & ~enemy_zoc, to_join_friends)


@lru_cache(_SEARCHES_KEPT)
def _reach(
    index: Index,
    unit: str,
    start: str,
    has_no_actions: bool,
    is_unsupplied: bool,
    enemy: Forces,
    neutrals: frozenset[str],
    forest_is_clear: bool,
) -> _Reach:
    """Where a unit can go. It depends on no friend, so one search serves for the whole of a Movement Phase."""
    board = index.board
    closed = enemy.hexes | units.closed_countries(index, neutrals, unit)
    first = _first_steps(index, unit, start, closed, enemy.zoc)
    points = _movement_points(index, unit, has_no_actions, is_unsupplied)
    costs = board.movement_costs(unit in index.mobile, forest_is_clear)
    found = _search(board, costs, board.bit[start], points, first.alone, closed, enemy)
    return _Reach(first.alone | found, first.to_join_friends)


def _search(
    board: Board, costs: MovementCosts, start: Hexes, points: int, first_hexes: Hexes, closed: Hexes, enemy: Forces
) -> Hexes:
    """The hexes that a unit can enter with its MP: Dijkstra's algorithm, taking all those of one cost at once."""
    entry_costs = _entry_costs(costs, enemy.zoc | enemy.weak_zoc)
    least_cost = entry_costs[0][0]
    not_closed = board.everywhere & ~(closed | start)
    unreached = not_closed
    entered = [0] * (points + 1)  # by the MP that it takes

    def step_from(origins: Hexes, spent: int, allowed: Hexes) -> None:
        for hexsides in costs.hexsides:
            at_hexside = spent + hexsides.mp
            if at_hexside + least_cost <= points and origins & hexsides.origins:
                stepped_to = board.across(origins, hexsides) & allowed
                for cost, hexes in entry_costs:
                    if at_hexside + cost > points:
                        break
                    entered[at_hexside + cost] |= stepped_to & hexes

    step_from(start, 0, first_hexes)
    for spent in range(points + 1):
        cheapest = entered[spent] & unreached
        while cheapest:  # more than once only if an edited chart makes some hexes free
            unreached ^= cheapest
            step_from(cheapest & ~enemy.zoc, spent, unreached)  # a full zone of control ends the move
            cheapest = entered[spent] & unreached
    return not_closed ^ unreached


@lru_cache(_FRONTS_KEPT)
def _entry_costs(costs: MovementCosts, any_zoc: Hexes) -> list[tuple[int, Hexes]]:
    """Each cost of entering a hex, zones of control included, with the hexes that have it. The cheapest is first."""
    by_cost: dict[int, Hexes] = defaultdict(int)
    for cost, hexes in costs.hexes:
        by_cost[cost] |= hexes & ~any_zoc
        by_cost[cost + _ZOC_COST] |= hexes & any_zoc
    return sorted(by_cost.items())


def aufrollen_destinations(index: Index, position: Position) -> dict[str, Hexes]:
    """For each panzer in an enemy zone of control, the empty hexes of another to which Aufrollen can take it."""
    german = Mobility(index, position, GERMAN)
    empty_zoc = german.enemy_zoc & ~german.friends
    destinations = {}
    for unit in german.movers():
        if unit in index.panzers and german.is_in_enemy_zoc(unit):
            destinations[unit] = index.board.adjacent[position.at[unit]] & empty_zoc & ~german.obstacles(unit).closed
    return destinations


def list_moves(index: Index, verb: str, destinations: Mapping[str, Hexes]) -> list[Move]:
    """A move "VERB UNIT HEX" for each destination of each unit."""
    moves = []
    for unit, hexes in destinations.items():
        moves += _moves_of_unit(index.board, verb, unit, hexes)
    return moves


@lru_cache(_LISTS_KEPT)
def _moves_of_unit(board: Board, verb: str, unit: str, hexes: Hexes) -> list[Move]:
    opening = f"{verb} {unit} "
    return [opening + place for place in board.hexes(hexes)]


@lru_cache(_LISTS_KEPT)
def _moves_except(board: Board, unit: str, reach: Hexes, full: Hexes) -> list[Move]:
    """A unit's moves, but for those to a few of the hexes that it can reach. Its whole list is spelt out only once."""
    moves = _moves_of_unit(board, "move", unit, reach).copy()
    while full:
        last = full.bit_length() - 1
        hexes_from_there_on = (reach >> last).bit_count()
        del moves[reach.bit_count() - hexes_from_there_on]
        full ^= 1 << last
    return moves

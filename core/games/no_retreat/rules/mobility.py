"""Where a unit can move."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.board import Board, Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.scenario import ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_LAST_TURN_OF_SURPRISE = 2
_ZOC_COST = 1  # in MP, to enter an enemy zone of control, full or weak


def treats_forest_as_clear(position: Position, side: Side) -> bool:
    """Whether a side has the benefit of Ardennes Surprise."""
    return side == GERMAN and "ardennes" in position.perks and position.turn <= _LAST_TURN_OF_SURPRISE


class Obstacles(NamedTuple):
    """The hexes that are barred to a unit."""

    closed: Hexes
    """Those that it can't enter."""
    full: Hexes
    """Those in which it can't stop."""


class Mobility:
    """Where one side's units can move in one position. It works out once whatever they have in common."""

    def __init__(self, index: Index, position: Position, side: Side) -> None:
        self._index = index
        self._position = position
        self._side = side
        self._stacks = units.stacks(position, units.on_map(index, position, side))
        self.friends = index.board.mask(self._stacks)
        self.enemies = units.occupied(index, position, ENEMY[side])
        self.enemy_zoc = units.zoc(index, position, ENEMY[side])
        self._weak_enemy_zoc = units.zoc(index, position, ENEMY[side], weak=True)
        self._obstacles: dict[object, Obstacles] = {}

    def movers(self) -> list[str]:
        """The units that may still move in this phase. Neutrals may; Soviets who have yet to invade may not."""
        index = self._index
        position = self._position
        at_war = set(units.at_war(index, position, self._side))
        movers = []
        for unit in units.on_map(index, position, self._side):
            if unit in position.acted or unit in index.forts or not index.units[unit].mp:
                continue
            if unit in at_war or index.units[unit].nation in position.neutrals:
                movers.append(unit)
        return movers

    def obstacles(self, unit: str) -> Obstacles:
        """The hexes that are barred to a unit, wherever it starts."""
        index = self._index
        details = index.units[unit]
        # Units that are alike in these ways meet the same obstacles.
        key = (details.nation, details.kind == "infantry", unit in index.forts, unit in index.free_stacking)
        if key not in self._obstacles:
            closed = self.enemies | units.out_of_bounds(index, self._position, unit)
            full = [place for place, stack in self._stacks.items() if not units.can_stack(index, unit, stack)]
            self._obstacles[key] = Obstacles(closed, index.board.mask(full))
        return self._obstacles[key]

    def first_hexes(self, unit: str) -> Hexes:
        """The adjacent hexes that a unit may enter, which it can always afford.

        Only a mobile unit goes from one enemy zone of control to another, and only to join a friend.
        """
        board = self._index.board
        start = self._position.at[unit]
        open_hexes = board.adjacent[start] & ~self.obstacles(unit).closed
        if not board.bit[start] & self.enemy_zoc:
            return open_hexes
        if unit in self._index.mobile:
            return open_hexes & (~self.enemy_zoc | self.friends)
        return open_hexes & ~self.enemy_zoc

    def destinations(self, unit: str) -> Hexes:
        """The hexes that a unit can reach, and that have room for it."""
        return self._reach(unit) & ~self.obstacles(unit).full

    def crowded_destinations(self, unit: str) -> Hexes:
        """The hexes that a unit can reach, and that will have room for it if units which have yet to move leave."""
        board = self._index.board
        crowded = board.hexes(self._reach(unit) & self.obstacles(unit).full)
        return board.mask(place for place in crowded if self.may_have_room(unit, place))

    def may_have_room(self, unit: str, place: str) -> bool:
        """Whether a friendly stack that is too full for a unit could still make room before stacking is checked."""
        if not self._index.special.stacking_after_movement:
            return False
        staying = [friend for friend in self._stacks[place] if friend not in self._mover_set]
        return units.can_stack(self._index, unit, staying)

    @cached_property
    def _mover_set(self) -> frozenset[str]:
        return frozenset(self.movers())

    def most_hexes_on_the_way(self, unit: str, destination: str, wanted: Hexes) -> Hexes:
        """Those of the wanted hexes that a unit enters, by whichever route to one of its destinations has most."""
        board = self._index.board
        crossings = board.crossings(unit in self._index.mobile, treats_forest_as_clear(self._position, self._side))
        start = self._position.at[unit]
        first_hexes = self.first_hexes(unit)
        open_hexes = ~self.obstacles(unit).closed
        points = self._movement_points(unit)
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
                if bit & (self.enemy_zoc | self._weak_enemy_zoc):
                    total += _ZOC_COST
                if total <= points and bit & allowed and place != start:
                    heappush(frontier, (total, place, entered | (bit & wanted)))
        return best

    def _reach(self, unit: str) -> Hexes:
        return _search(
            self._index.board,
            self._position.at[unit],
            self._movement_points(unit),
            unit in self._index.mobile,
            treats_forest_as_clear(self._position, self._side),
            self.first_hexes(unit),
            self.obstacles(unit).closed,
            self.enemy_zoc,
            self._weak_enemy_zoc,
        )

    def is_in_enemy_zoc(self, unit: str) -> bool:
        return bool(self._index.board.bit[self._position.at[unit]] & self.enemy_zoc)

    def earns_no_actions(self, unit: str, place: str) -> bool:
        """Whether a move brings a unit that isn't mobile into an enemy zone of control from more than a hex away."""
        if unit in self._index.mobile:
            return False
        return bool(self._index.board.bit[place] & self.enemy_zoc & ~self.first_hexes(unit))

    def _movement_points(self, unit: str) -> int:
        if unit in self._position.no_actions:
            return 0
        points = self._index.units[unit].mp
        if unit in self._position.unsupplied:
            return min(points, self._index.limits.unsupplied_mp)
        return points


@lru_cache(1024)
def _search(
    board: Board,
    start: str,
    points: int,
    mobile: bool,
    forest_is_clear: bool,
    first_hexes: Hexes,
    closed: Hexes,
    zoc: Hexes,
    weak_zoc: Hexes,
) -> Hexes:
    """The hexes that a unit can enter with its MP, by Dijkstra's algorithm.

    It is cached because one unit's move seldom changes where the others can go.
    """
    crossings = board.crossings(mobile, forest_is_clear)
    any_zoc = zoc | weak_zoc
    reached = first_hexes
    cheapest = {start: 0}
    frontier = [(0, start)]
    while frontier:
        spent, origin = heappop(frontier)
        if spent > cheapest[origin]:
            continue
        allowed = first_hexes if origin == start else ~closed
        for place, bit, cost in crossings[origin]:
            total = spent + cost
            if bit & any_zoc:
                total += _ZOC_COST
            if total > points or not bit & allowed:
                continue
            if place not in cheapest or total < cheapest[place]:
                cheapest[place] = total
                reached |= bit
                if not bit & zoc:  # a full zone of control ends the move
                    heappush(frontier, (total, place))
    return reached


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


@lru_cache(1024)
def _moves_of_unit(board: Board, verb: str, unit: str, hexes: Hexes) -> list[Move]:
    return [f"{verb} {unit} {place}" for place in board.hexes(hexes)]

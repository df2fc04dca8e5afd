"""How good a hex is for a unit to stand in, in VP."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.board import Board, Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import evacuation, supply, units, victory
from maproom.core.games.no_retreat.rules.forces import forces_of
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_UNREACHABLE = 30  # the distance that stands for no path at all
_RINGS_KEPT = 64

# Both sides
_NO_SUPPLY_COST = 0.9
_CAPTURE_SHARE = 1.1  # of a city's VP

# Germany: garrisons
_RAID_RANGE = 3  # the hexes that an enemy is taken to cover before the one that it stops in
_INFANTRY_GARRISON_SHARE = 0.6  # of a city's VP; on the last turn, all of it is at stake
_MOBILE_GARRISON_SHARE = 0.3  # such a unit has better things to do

# Germany: the advance
_FORT_RANGE = 2  # a city this near to a fort is left for later
_COST_PER_HEX_TO_OBJECTIVE = 0.13
_GERMAN_COST_PER_HEX_TO_CAPITAL = 0.03
_RETREAT_ROUTE_CLOSED = 0.13  # each brings the enemy nearer to surrender
_SUPPORT_RANGE = 2
_UNSUPPORTED_COST = 0.25
_CONTACT_BONUS = 0.15
_SPREAD_BONUS = 0.04
_SAFE_ENEMY_HEXES = 2
_COST_PER_EXTRA_ENEMY_HEX = 0.08

# The Allies: garrisons
_GARRISON_RANGE = 5  # from the enemy
_ALLIED_GARRISON_SHARE = 0.55  # of a city's VP

# The Allies: the line
_THREAT_RANGE = 3  # from the enemy
_GAP_COVERED = 0.06
_TERRAIN_SHIFT = 0.14
_NEIGHBOUR_BONUS = 0.08
_BEST_DISTANCE = 2  # from the enemy: out of contact, but in the way
_COST_PER_HEX_OFF_BEST = 0.1
_ENOUGH_RETREAT_ROUTES = 3
_COST_PER_MISSING_ROUTE = 0.3
_ALLIED_COST_PER_HEX_TO_CAPITAL = 0.035

# The Allies: evacuation
_ON_EXIT_BONUS = 0.7
_COST_PER_HEX_TO_EXIT = 0.15
_FURTHEST_USEFUL_EXIT = 5


@lru_cache(_RINGS_KEPT)
def _measured(board: Board, sources: Hexes, avoiding: Hexes) -> tuple[list[Hexes], dict[str, int]]:
    """The rings round some sources, and a table in which to keep each distance that is read from them."""
    return list(board.rings(sources, (board.everywhere & ~avoiding) | sources)), {}


class Distances:
    """How far each hex is from the nearest of some sources."""

    def __init__(self, board: Board, sources: Hexes, avoiding: Hexes = 0) -> None:
        self._bit = board.bit
        self._rings, self._found = _measured(board, sources, avoiding)

    def of(self, place: str, unreachable: int = _UNREACHABLE) -> int:
        if place in self._found:
            return self._found[place]
        bit = self._bit[place]
        for distance, ring in enumerate(self._rings):
            if ring & bit:
                self._found[place] = distance
                return distance
        return unreachable


class _Surroundings(NamedTuple):
    """What is the same for a unit in whichever hex it is tried."""

    others: Hexes
    """The hexes of its friends."""
    uncovered: Hexes
    """Those that none of them is in or beside."""
    by_supply: Hexes
    """Those in or beside its supply."""
    should_evacuate: bool


class HexValues:
    """Rates hexes for one side's units in one position. Germany presses forward, and the Allies hold a line."""

    def __init__(self, index: Index, position: Position, side: Side) -> None:
        self._index = index
        self._board = index.board
        self._position = position
        self._side = side
        own = forces_of(index, position, side)
        enemy = forces_of(index, position, ENEMY[side])
        self._stacks = own.stacks
        self._friends = own.hexes
        self._enemies = index.board.mask([enemy.at[unit] for unit in enemy.at_war if unit not in index.forts])
        self._enemy_zoc = enemy.zoc
        self._supply_by_nation: dict[str, Hexes] = {}
        self._surroundings: dict[str, _Surroundings] = {}

    def of(self, unit: str, place: str) -> float:
        """The value of having a unit in a hex, with every other unit where it is."""
        if unit not in self._surroundings:
            self._surroundings[unit] = self._surroundings_of(unit)
        around = self._surroundings[unit]
        value = 0.0
        if not self._board.bit[place] & around.by_supply:
            value -= _NO_SUPPLY_COST
        if place in self._position.cities:
            value += self._city_value(unit, place, around.others)
        if self._side == GERMAN:
            return value + self._advancing_value(place, around)
        return value + self._defending_value(place, around)

    def _surroundings_of(self, unit: str) -> _Surroundings:
        others = self._hexes_of_other_friends(unit)
        uncovered = self._board.everywhere & ~self._board.in_or_beside(others)
        should_evacuate = self._side == ALLIED and self._should_evacuate(unit)
        return _Surroundings(others, uncovered, self._in_or_beside_supply(unit), should_evacuate)

    def _hexes_of_other_friends(self, unit: str) -> Hexes:
        start = self._position.at.get(unit)
        if start is not None and len(self._stacks.get(start, ())) == 1:
            return self._friends & ~self._board.bit[start]
        return self._friends

    def _in_or_beside_supply(self, unit: str) -> Hexes:
        nation = self._index.nation_of[unit]
        if nation.id not in self._supply_by_nation:
            supplied = supply.supplied_hexes(self._index, self._position, nation).any
            self._supply_by_nation[nation.id] = self._board.in_or_beside(supplied)
        return self._supply_by_nation[nation.id]

    def _city_value(self, unit: str, place: str, others: Hexes) -> float:
        """The value of taking a city, or of being the only garrison of one that is threatened."""
        bit = self._board.bit[place]
        points = victory.city_value(self._index, place)
        if self._position.cities[place] != self._side:
            return _CAPTURE_SHARE * points
        if bit & others:
            return 0
        if self._side == ALLIED:
            return _ALLIED_GARRISON_SHARE * points if self._to_enemy.of(place) <= _GARRISON_RANGE else 0
        if not bit & self._open_to_raids:
            return 0
        if self._position.turn == self._index.scenario.calendar.last:
            return abs(points)
        return abs(points) * (_MOBILE_GARRISON_SHARE if unit in self._index.mobile else _INFANTRY_GARRISON_SHARE)

    def _advancing_value(self, place: str, around: _Surroundings) -> float:
        board = self._board
        others = around.others
        bit = board.bit[place]
        adjacent = board.adjacent[place]
        enemies_beside = adjacent & self._enemies
        value = 0.0
        if enemies_beside:
            retreat_routes = board.beside(enemies_beside) & ~self._enemies & around.uncovered
            value += _RETREAT_ROUTE_CLOSED * (retreat_routes & (bit | adjacent)).bit_count()
            if not board.near(place, _SUPPORT_RANGE) & others:
                value -= _UNSUPPORTED_COST
            value += _CONTACT_BONUS
        if not bit & others:
            value += _SPREAD_BONUS
        objective_cost = _COST_PER_HEX_TO_OBJECTIVE * self._to_objectives.of(place)
        capital_cost = _GERMAN_COST_PER_HEX_TO_CAPITAL * self._to_capital.of(place)
        value -= objective_cost + capital_cost
        return value - _COST_PER_EXTRA_ENEMY_HEX * max(0, enemies_beside.bit_count() - _SAFE_ENEMY_HEXES)

    def _defending_value(self, place: str, around: _Surroundings) -> float:
        board = self._board
        distance = self._to_enemy.of(place)
        # A gap in the line is a hex where the enemy could come, and that no friend's zone of control covers yet.
        gaps = self._threatened & around.uncovered
        value = _GAP_COVERED * (gaps & (board.bit[place] | board.adjacent[place])).bit_count()
        if distance <= _THREAT_RANGE:
            value -= _TERRAIN_SHIFT * board.terrain[place].shift  # a shift for the defender is negative
        value += self._safety(place, around.others, distance)
        value -= _ALLIED_COST_PER_HEX_TO_CAPITAL * self._to_capital.of(place)
        if around.should_evacuate:
            to_exit = self._to_exits.of(place)
            if to_exit == 0:
                value += _ON_EXIT_BONUS
            else:
                value -= _COST_PER_HEX_TO_EXIT * min(to_exit, _FURTHEST_USEFUL_EXIT)
        return value

    def _safety(self, place: str, others: Hexes, distance_to_enemy: int) -> float:
        """The value of having a neighbour, the right distance from the enemy, and room to retreat."""
        adjacent = self._board.adjacent[place]
        value = _NEIGHBOUR_BONUS if adjacent & others else 0.0
        value -= _COST_PER_HEX_OFF_BEST * abs(distance_to_enemy - _BEST_DISTANCE)
        if distance_to_enemy <= _BEST_DISTANCE:
            blocked = self._enemies | (self._enemy_zoc & ~others)
            retreat_routes = (adjacent & ~blocked).bit_count()
            value -= _COST_PER_MISSING_ROUTE * max(0, _ENOUGH_RETREAT_ROUTES - retreat_routes)
        return value

    def _should_evacuate(self, unit: str) -> bool:
        """The British and units on limited supply make for an exit, and so does everyone on the last turn but one."""
        index = self._index
        position = self._position
        turns_left = index.scenario.calendar.last - position.turn
        if turns_left <= 0:
            return False
        wants_to = index.nation_of[unit].role == "british" or unit in position.limited or turns_left == 1
        return wants_to and evacuation.is_allowed(index, position, unit)

    @cached_property
    def _threatened(self) -> Hexes:
        return self._board.within(self._enemies, _THREAT_RANGE) & ~self._enemies

    @cached_property
    def _open_to_raids(self) -> Hexes:
        """Where the enemy could walk in its next turn, if the cities were left empty."""
        board = self._board
        guarded = board.in_or_beside(self._friends & ~board.mask(self._position.cities))
        passable = (board.everywhere & ~guarded) | self._enemies
        return board.in_or_beside(board.within(self._enemies, _RAID_RANGE, passable))

    @cached_property
    def _to_enemy(self) -> Distances:
        return Distances(self._board, self._enemies)

    @cached_property
    def _to_objectives(self) -> Distances:
        """To the nearest city that the side doesn't hold. Those behind a line of forts can wait."""
        board = self._board
        cities = board.mask(place for place, holder in self._position.cities.items() if holder != self._side)
        forts = units.hexes_of(self._index, self._position, self._index.forts) & ~cities
        unfortified = cities & ~board.within(forts, _FORT_RANGE)
        return Distances(board, unfortified or cities, avoiding=forts)

    @cached_property
    def _to_capital(self) -> Distances:
        return Distances(self._board, self._board.capital)

    @cached_property
    def _to_exits(self) -> Distances:
        return Distances(self._board, evacuation.exit_hexes(self._index) & ~self._enemy_zoc, avoiding=self._enemies)

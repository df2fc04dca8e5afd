"""What the enemy could do in his next turn: where he could get to, and what his attacks would cost."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.ai.general import attacks, ground
from maproom.core.games.no_retreat.ai.general.stakes import Stakes
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.components import TableName
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import mobility, odds, units
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_MOBILE_RANGE = 5  # in hexes, from which a mobile unit may join an attack
_FOOT_RANGE = 2
_BREAKTHROUGH_RANGE = 12
_CONCENTRATION = 0.7  # the share of the strength in range that one attack gets
_MOST_SP_IN_A_HEX = {GERMAN: 7, ALLIED: 6}
_USUAL_SHIFT = {GERMAN: 1, ALLIED: 0}  # by armour, cards and markers
_HEX_LOST = {GERMAN: 0.1, ALLIED: 0.2}  # in VP, by the side that loses it
_ATTACKERS_STEP = 0.4


class Reach(NamedTuple):
    """The hexes that the enemy could be in after his next Movement Phase."""

    anywhere: Hexes
    attacking: Hexes
    """Those from which he could then attack."""


class Threats:
    """The enemy as he now stands, against any layout of one side's."""

    def __init__(self, index: Index, position: Position, side: Side, stakes: Stakes) -> None:
        self._index = index
        self._position = position
        self._side = side
        self._stakes = stakes
        self._open = index.board.everywhere & ~units.lands_of(index, position.neutrals)
        self._starts: dict[bool, Hexes] = defaultdict(int)
        self._points: dict[bool, int] = defaultdict(int)
        self._ranges: list[tuple[Hexes, int]] = []
        at_war = units.at_war(index, position, ENEMY[side])
        enemies = [unit for unit in at_war if index.units[unit].mp and unit not in position.no_actions]
        for unit in enemies:
            self._add_enemy(unit)
        next_turn = replace(position, turn=position.turn + 1) if side == ALLIED else position
        forest_is_clear = mobility.treats_forest_as_clear(next_turn, ENEMY[side])
        self._rough = {fast: ground.rough_hexes(index.board, fast, forest_is_clear) for fast in (True, False)}
        leader = units.leader(index, position, ENEMY[side])
        self._has_mobile_table = not index.conservative and "obsolete" not in leader.abilities
        self.beyond_the_line = index.board.within(self._starts[True], _BREAKTHROUGH_RANGE)
        """The hexes that his mobile units could reach, were they to break through."""
        exerting = units.hexes_of(index, position, set(enemies) - index.weak_zoc - position.unsupplied)
        self.one_hex_on = index.board.within(exerting, 1)
        """The hexes to which he could bring a zone of control by a move of one hex."""
        self.two_hexes_on = index.board.within(exerting, 2)
        self._known: dict[tuple[str, tuple[str, ...], int, bool, bool], float] = {}

    def _add_enemy(self, unit: str) -> None:
        index = self._index
        position = self._position
        start = index.board.bit[position.at[unit]]
        is_fast = unit in index.mobile and unit not in position.unsupplied
        self._starts[is_fast] |= start
        self._points[is_fast] = max(self._points[is_fast], index.units[unit].mp)
        in_range = index.board.near(position.at[unit], _MOBILE_RANGE if is_fast else _FOOT_RANGE)
        self._ranges.append((in_range, units.strength(index, position, unit, attacking=True)))

    def reach(self, friends: Hexes, zoc: Hexes) -> Reach:
        board = self._index.board
        open_hexes = self._open & ~friends
        fast = ground.spread(board, self._starts[True], self._points[True], open_hexes, zoc, self._rough[True])
        slow_starts = self._starts[False]
        slow = ground.spread(board, slow_starts, self._points[False], open_hexes, zoc, self._rough[False])
        one_hex = (board.beside(slow_starts & ~zoc) & open_hexes) | slow_starts
        return Reach(fast | slow | one_hex, fast | one_hex)

    def loss(self, place: str, stack: tuple[str, ...], hexsides: int, trapped: bool, cut_off: bool) -> float:
        """What a stack may expect to lose by the enemy's best attack on it, across so many hexsides."""
        key = (place, stack, hexsides, trapped, cut_off)
        if key not in self._known:
            self._known[key] = self._expected_loss(*key)
        return self._known[key]

    def _expected_loss(self, place: str, stack: tuple[str, ...], hexsides: int, trapped: bool, cut_off: bool) -> float:
        index = self._index
        enemy = ENEMY[self._side]
        bit = index.board.bit[place]
        in_range = sum(strength for hexes, strength in self._ranges if hexes & bit)
        attack = round(min(in_range * _CONCENTRATION, hexsides * _MOST_SP_IN_A_HEX[enemy]))
        defence = sum(units.strength(index, self._position, unit) for unit in stack)
        column = odds.base_column(attack, defence) + index.board.terrain[place].shift + _USUAL_SHIFT[enemy]
        if cut_off:
            column += index.limits.unsupplied_shift
        column = max(0, min(column, len(odds.COLUMNS) - 1))
        hex_lost = _HEX_LOST[self._side] * self._stakes.use_left + self._stakes.cities.get(place, 0)
        values = attacks.result_values(self._stakes.of_stack(stack), hex_lost, _ATTACKERS_STEP, trapped, cut_off)
        by_table = [odds.column_results(index.tables[table], enemy, column) for table in self._tables(place, stack)]
        return max(0, *(attacks.expected(values, results) for results in by_table))

    def _tables(self, place: str, stack: tuple[str, ...]) -> list[TableName]:
        if not self._index.forts.isdisjoint(stack):
            return ["fortress"]
        if self._has_mobile_table and self._index.board.terrain[place].mobile:
            return ["mobile", "prepared"]
        return ["prepared"]

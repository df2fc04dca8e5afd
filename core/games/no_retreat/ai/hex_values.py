"""How good a hex is for a unit to stand in."""

from functools import cached_property

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import reserve, supply, units, victory
from maproom.core.games.no_retreat.rules.board import Hexes
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_FAR = 30
_GARRISON_RANGE = 5
_RAID = 4


class Survey:
    def __init__(self, index: Index, position: Position, side: Side) -> None:
        self._index, self._position, self._side, self._board = index, position, side, index.board
        self.friends = units.stacks(position, units.on_map(index, position, side))
        self._held = index.board.mask(self.friends)
        self._enemy = index.board.mask(
            position.at[unit] for unit in units.at_war(index, position, ENEMY[side]) if unit not in index.forts
        )
        self._zoc = units.zoc(index, position, ENEMY[side])
        self._from_enemy = self._distances(self._enemy)
        self._supplied: dict[str, Hexes] = {}

    def _distances(self, sources: Hexes, through: Hexes = -1) -> list[Hexes]:
        return self._board.rings(sources, self._board.everywhere & through | sources)

    @staticmethod
    def _distance(rings: list[Hexes], bit: Hexes) -> int:
        return next((steps for steps, ring in enumerate(rings) if ring & bit), _FAR)

    @cached_property
    def _to_prizes(self) -> list[Hexes]:
        """The way to the nearest enemy city. Those behind a line of forts can wait."""
        position, board = self._position, self._board
        prizes = board.mask(place for place, holder in position.cities.items() if holder != self._side)
        forts = board.mask(position.at.get(fort, "") for fort in self._index.forts) & ~prizes
        return self._distances(prizes & ~board.within(forts, 2) or prizes, ~forts)

    @cached_property
    def _open_to_raids(self) -> Hexes:
        """Where the enemy could walk in his next turn, if the cities were left empty."""
        cities = self._board.mask(self._position.cities)
        return self._board.within(
            sum(self._distances(self._enemy, ~self._board.within(self._held & ~cities, 1))[:_RAID]), 1
        )

    @cached_property
    def _to_capital(self) -> list[Hexes]:
        return self._distances(self._board.capital)

    @cached_property
    def _to_exits(self) -> list[Hexes]:
        return self._distances(reserve.evacuation_zone(self._index) & ~self._zoc, ~self._enemy)

    def worth(self, unit: str, place: str) -> float:
        index, position, board, side = self._index, self._position, self._board, self._side
        bit, nation = board.bit[place], index.nation[unit]
        leaves_empty = len(self.friends.get(position.at.get(unit, ""), ())) == 1
        others = self._held & ~(board.bit[position.at[unit]] if leaves_empty else 0)
        if nation.id not in self._supplied:
            self._supplied[nation.id] = supply.lines(index, position, nation).any
        gap, alone = self._distance(self._from_enemy, bit), not bit & others
        found = 0.0 if (bit | board.ring[place]) & self._supplied[nation.id] else -0.9
        if place in position.cities:
            value = victory.city_value(index, place)
            if position.cities[place] != side:
                found += 1.1 * value
            elif alone and side == ALLIED:
                found += 0.55 * value * (gap <= _GARRISON_RANGE)
            elif alone and bit & self._open_to_raids:
                found += abs(value) * (
                    1 if position.turn == index.scenario.calendar.last else 0.3 if unit in index.mobile else 0.6
                )
        if side == GERMAN:
            return found + self._advancing(unit, place, others, alone)
        return found + self._holding(unit, place, others, gap)

    def _advancing(self, unit: str, place: str, others: Hexes, alone: bool) -> float:
        board, bit = self._board, self._board.bit[place]
        foes = board.ring[place] & self._enemy
        # Each way out of an enemy's hex that this would newly cover brings him nearer to surrender.
        ways_out = board.beside(foes) & ~self._enemy & ~board.within(others, 1)
        closed = (ways_out & (bit | board.ring[place])).bit_count()
        pull = 0.13 * self._distance(self._to_prizes, bit) + 0.03 * self._distance(self._to_capital, bit)
        danger = 0.25 * (bool(foes) and not board.within(bit, 2) & others)
        return 0.13 * closed - danger + 0.15 * bool(foes) + 0.04 * alone - pull - 0.08 * max(0, foes.bit_count() - 2)

    def _holding(self, unit: str, place: str, others: Hexes, gap: int) -> float:
        index, position, board = self._index, self._position, self._board
        bit, ring = board.bit[place], board.ring[place]
        ways_out = (ring & ~self._enemy & ~(self._zoc & ~others)).bit_count()
        # A line: zones of control where the enemy could come, and that no friend covers yet.
        exposed = board.within(self._enemy, 3) & ~self._enemy & ~board.within(others, 1)
        found = 0.06 * (exposed & (bit | ring)).bit_count() - 0.14 * board.terrain[place].shift * (gap <= 3)
        found += 0.08 * bool(ring & others) - 0.1 * abs(gap - 2) - 0.3 * max(0, 3 - ways_out) * (gap <= 2)
        found -= 0.035 * self._distance(self._to_capital, bit)
        doomed = (
            index.nation[unit].role == "british"
            or unit in position.limited
            or position.turn >= index.scenario.calendar.last - 1
        )
        if doomed and reserve.may_evacuate(index, position, unit) and position.turn < index.scenario.calendar.last:
            distance = self._distance(self._to_exits, bit)
            found += 0.7 * (distance == 0) - 0.15 * min(distance, 5)
        return found

"""How good a hex is for a unit to stand in."""

from functools import cached_property

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules import reserve, supply, units, victory
from maproom.core.games.no_retreat.rules.board import Hexes
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_FAR = 30
_GARRISON_RANGE = 5
_RAID = 4


class Survey:
    def __init__(self, box: Box, now: Position, side: Side) -> None:
        self._box, self._now, self._side, self._board = box, now, side, box.board
        self.friends = units.stacks(now, units.on_map(box, now, side))
        self._held = box.board.mask(self.friends)
        self._enemy = box.board.mask(
            now.at[unit] for unit in units.at_war(box, now, ENEMY[side]) if unit not in box.forts
        )
        self._zoc = units.zoc(box, now, ENEMY[side])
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
        now, board = self._now, self._board
        prizes = board.mask(place for place, holder in now.cities.items() if holder != self._side)
        forts = board.mask(now.at.get(fort, "") for fort in self._box.forts) & ~prizes
        return self._distances(prizes & ~board.within(forts, 2) or prizes, ~forts)

    @cached_property
    def _open_to_raids(self) -> Hexes:
        """Where the enemy could walk in his next turn, if the cities were left empty."""
        cities = self._board.mask(self._now.cities)
        return self._board.within(
            sum(self._distances(self._enemy, ~self._board.within(self._held & ~cities, 1))[:_RAID]), 1
        )

    @cached_property
    def _to_capital(self) -> list[Hexes]:
        return self._distances(self._board.capital)

    @cached_property
    def _to_exits(self) -> list[Hexes]:
        return self._distances(reserve.evacuation_zone(self._box) & ~self._zoc, ~self._enemy)

    def worth(self, unit: str, place: str) -> float:
        box, now, board, side = self._box, self._now, self._board, self._side
        bit, nation = board.bit[place], box.nation[unit]
        leaves_empty = len(self.friends.get(now.at.get(unit, ""), ())) == 1
        others = self._held & ~(board.bit[now.at[unit]] if leaves_empty else 0)
        if nation.id not in self._supplied:
            self._supplied[nation.id] = supply.lines(box, now, nation).any
        gap, alone = self._distance(self._from_enemy, bit), not bit & others
        found = 0.0 if (bit | board.ring[place]) & self._supplied[nation.id] else -0.9
        if place in now.cities:
            value = victory.city_value(box, place)
            if now.cities[place] != side:
                found += 1.1 * value
            elif alone and side == ALLIED:
                found += 0.55 * value * (gap <= _GARRISON_RANGE)
            elif alone and bit & self._open_to_raids:
                found += abs(value) * (
                    1 if now.turn == box.scenario.calendar.last else 0.3 if unit in box.mobile else 0.6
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
        box, now, board = self._box, self._now, self._board
        bit, ring = board.bit[place], board.ring[place]
        ways_out = (ring & ~self._enemy & ~(self._zoc & ~others)).bit_count()
        # A line: zones of control where the enemy could come, and that no friend covers yet.
        exposed = board.within(self._enemy, 3) & ~self._enemy & ~board.within(others, 1)
        found = 0.06 * (exposed & (bit | ring)).bit_count() - 0.14 * board.terrain[place].shift * (gap <= 3)
        found += 0.08 * bool(ring & others) - 0.1 * abs(gap - 2) - 0.3 * max(0, 3 - ways_out) * (gap <= 2)
        found -= 0.035 * self._distance(self._to_capital, bit)
        doomed = box.nation[unit].role == "british" or unit in now.limited or now.turn >= box.scenario.calendar.last - 1
        if doomed and reserve.may_evacuate(box, now, unit) and now.turn < box.scenario.calendar.last:
            distance = self._distance(self._to_exits, bit)
            found += 0.7 * (distance == 0) - 0.15 * min(distance, 5)
        return found

"""How good an area is for a unit to stand in."""

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.scenario import ENEMY, NATO
from maproom.core.games.red_storm.state import Position
from maproom.core.maps.paths import distances

GUESS = "I3"
_FAR = 9


def strength(position: Position, unit: str) -> int:
    return units.rating(position.faces.get(unit, GUESS)) - position.hits.get(unit, 0)


def hits_left(position: Position, unit: str) -> int:
    return max(1, units.endurance(position.faces.get(unit, GUESS)) - position.hits.get(unit, 0))


class Survey:
    def __init__(self, index: Index, position: Position, side: Side) -> None:
        self._index, self._position, self._side = index, position, side
        self.enemy = units.held_by(index, position, ENEMY[side])
        self.gap = distances(index.borders, self.enemy)
        """From each area to the nearest enemy."""
        prizes = [city for city in index.cities if position.control[city] != side and index.territory[city] == NATO]
        self._to_prize = distances(index.borders, prizes)
        self._supplied = units.supplied_areas(index, position, side)

    def worth(self, unit: str, area: str) -> float:
        index, position = self._index, self._position
        others = [each for each in position.stacks.get(area, ()) if each != unit]
        gap, near = self.gap.get(area, _FAR), index.borders[area]
        foes = [each for each in near if each in self.enemy]
        found = 0.0 if area in self._supplied or not self._supplied.isdisjoint(near) else -0.7
        if position.moving_first and foes and not others:
            found += 0.12 * strength(position, unit)
        if area in position.marked:
            found -= 0.4
        if self._side == NATO:
            return found + self._holding(area, gap, len(foes), bool(others))
        return found + self._advancing(unit, area, gap, foes, bool(others))

    def _holding(self, area: str, gap: int, foes: int, second: bool) -> float:
        index = self._index
        danger = {1: 1.0, 2: 0.9, 3: 0.45}.get(gap, 0)
        if area in index.cities:
            value = 0.9 * (gap == 1) if second else 2.2
        else:
            value = 0.1 if second else 0.7 + 0.2 * (area in index.rough) - 0.12 * max(0, foes - 1)
        return (
            value * danger - 0.2 * max(0, gap - 2) - 1.5 * (index.territory[area] != NATO and area not in index.cities)
        )

    def _advancing(self, unit: str, area: str, gap: int, foes: list[str], second: bool) -> float:
        index, position = self._index, self._position
        found = -0.3 * self._to_prize.get(area, 0)
        if area in index.cities and not second and gap <= 2:
            found += 1.2 / gap
        if foes:
            cities = sum(each in index.cities and not index.is_major(area, each) for each in foes)
            found += 0.15 if second else 0.35 + 0.06 * strength(position, unit) + 0.25 * min(cities, 1)
        elif gap == 2 and not second:
            found += 0.1
        return found

"""How good an area is for a unit to stand in. NATO wants to hold a line, and the Pact to close on its cities."""

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.ai.strength import strength
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import supply, units
from maproom.core.games.red_storm.scenario import ENEMY, NATO
from maproom.core.games.red_storm.state import Position
from maproom.core.maps.paths import distances

_OUT_OF_REACH = 9  # the distance to the enemy, if there is no way to any

# For either side
_OUT_OF_SUPPLY_COST = 0.7
_NUKED_COST = 0.4
_READY_TO_ATTACK = 0.12  # for each point of strength, if the side has its attacks still to come

# For NATO. What a unit adds to the defence of an area is multiplied by the danger there.
_DANGER_BY_DISTANCE = {1: 1.0, 2: 0.9, 3: 0.45}  # from the enemy; there is none further off
_DEFENDS_CITY = 2.2
_BACKS_UP_CITY = 0.9  # as its second unit, with the enemy next to it
_DEFENDS_AREA = 0.7
_BACKS_UP_AREA = 0.1
_DEFENDS_ROUGH = 0.2
_EXPOSURE_COST = 0.12  # for each enemy stack beside it after the first
_USEFUL_DISTANCE = 2
_IDLE_COST = 0.2  # for each area further than that from the enemy
_ENEMY_TERRITORY_COST = 1.5  # except in a city

# For the Pact
_OBJECTIVE_DISTANCE_COST = 0.3  # for each area to the nearest city that is still to be taken
_THREAT_DISTANCE = 2  # an enemy this near can enter an area in one move
_GARRISONS_CITY = 1.2  # divided by the distance to the enemy
_IN_CONTACT = 0.35
_IN_CONTACT_BY_STRENGTH = 0.06
_FACES_CITY = 0.25  # with no major river between
_BACKS_UP_CONTACT = 0.15
_NEAR_CONTACT = 0.1


class AreaValues:
    """Values areas for one side's units, in one position."""

    def __init__(self, index: Index, position: Position, side: Side) -> None:
        self._index = index
        self._position = position
        self._side = side
        self._enemy_stacks = units.stacks_of(index, position, ENEMY[side])
        self._supplied = supply.supplied_areas(index, position, side)
        objectives = [city for city in index.cities if position.control[city] != side and index.territory[city] == NATO]
        self._distance_to_objective = distances(index.borders, objectives)
        self.distance_to_enemy = distances(index.borders, self._enemy_stacks)

    def value(self, unit: str, area: str) -> float:
        """How good it would be for a unit to stand in an area, with every other unit where it is now."""
        position = self._position
        neighbours = self._index.borders[area]
        has_company = any(other != unit for other in position.stacks.get(area, ()))
        adjacent_enemies = [neighbour for neighbour in neighbours if neighbour in self._enemy_stacks]

        value = 0.0
        if area not in self._supplied and self._supplied.isdisjoint(neighbours):
            value -= _OUT_OF_SUPPLY_COST
        if position.moving_first and adjacent_enemies and not has_company:
            value += _READY_TO_ATTACK * strength(position, unit)
        if area in position.marked:
            value -= _NUKED_COST
        if self._side == NATO:
            return value + self._defensive_value(area, adjacent_enemies, has_company)
        return value + self._offensive_value(unit, area, adjacent_enemies, has_company)

    def _defensive_value(self, area: str, adjacent_enemies: list[str], has_company: bool) -> float:
        index = self._index
        distance = self.distance_to_enemy.get(area, _OUT_OF_REACH)
        is_city = area in index.cities
        if is_city and has_company:
            defence = _BACKS_UP_CITY if distance == 1 else 0.0
        elif is_city:
            defence = _DEFENDS_CITY
        elif has_company:
            defence = _BACKS_UP_AREA
        else:
            defence = _DEFENDS_AREA
            if area in index.rough:
                defence += _DEFENDS_ROUGH
            defence -= _EXPOSURE_COST * max(0, len(adjacent_enemies) - 1)

        value = defence * _DANGER_BY_DISTANCE.get(distance, 0)
        value -= _IDLE_COST * max(0, distance - _USEFUL_DISTANCE)
        if index.territory[area] != NATO and not is_city:
            value -= _ENEMY_TERRITORY_COST
        return value

    def _offensive_value(self, unit: str, area: str, adjacent_enemies: list[str], has_company: bool) -> float:
        value = -_OBJECTIVE_DISTANCE_COST * self._distance_to_objective.get(area, 0)
        if has_company:
            return value + _BACKS_UP_CONTACT if adjacent_enemies else value

        distance = self.distance_to_enemy.get(area, _OUT_OF_REACH)
        if area in self._index.cities and distance <= _THREAT_DISTANCE:
            value += _GARRISONS_CITY / distance
        if adjacent_enemies:
            value += self._contact_value(unit, area, adjacent_enemies)
        elif distance == _THREAT_DISTANCE:
            value += _NEAR_CONTACT
        return value

    def _contact_value(self, unit: str, area: str, adjacent_enemies: list[str]) -> float:
        """The value of being the front unit of an area that borders the enemy."""
        index = self._index
        value = _IN_CONTACT + _IN_CONTACT_BY_STRENGTH * strength(self._position, unit)
        if any(target in index.cities and not index.has_major_river(area, target) for target in adjacent_enemies):
            value += _FACES_CITY
        return value

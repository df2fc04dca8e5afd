"""How good a place is for a unit to stand in."""

from functools import cached_property

from maproom.core.games.cataclysm.ai.area_values import AreaValues, area_values
from maproom.core.games.cataclysm.ai.outline import outline_for
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, supply, territory
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.state import Position, kind_of

# Armies
_GUARDING = 0.4
_GUARDING_FOR_AN_ALLY = 0.6  # a multiplier
_GUARDING_THE_CAPITAL = 0.5
_THREATENING = 0.3
_SECOND_ARMY_GUARDING = 0.45  # this, and the like below, multiply the value of a unit that joins another of its arm
_SECOND_ARMY_THREATENING = 0.75

# Air forces
_AIR_SUPPORT = 0.2
_SECOND_BUSIEST_AREA = 0.3
_SECOND_AIR_FORCE = 0.5

# Fleets
_SECOND_FLEET = 0.4

# Logistics and fortresses
_LIFTING_A_RESTRICTION = 0.15
_ANY_FORTRESS = 0.01
_FORTRESS_GUARDING = 0.25

_READINESS = {supply.IN_SUPPLY: 1, supply.LIMITED: 0.7, supply.OUT_OF_SUPPLY: 0}
"""How much of its fighting value a unit keeps, by its supply."""


class PlaceValues:
    """One power's values for the places of one position, each of which is worked out only once."""

    def __init__(self, index: Index, position: Position, power: str) -> None:
        self.index = index
        self.position = position
        self.power = power
        self.lines = Supply(index, position)
        self.friends = territory.friends(position, power)
        self.enemies = position.cards[power].enemies
        self._unit_values: dict[tuple[str, str, bool], float] = {}
        self._air_demands: dict[str, float] = {}

    @cached_property
    def areas(self) -> AreaValues:
        return area_values(self.index, outline_for(self.index, self.position, self.power))

    def unit_value(self, place: str, kind: str, *, is_there: bool = False) -> float:
        """The value of having a unit of this kind in a place. With `is_there`, it is one of the units there already."""
        key = (place, kind, is_there)
        if key not in self._unit_values:
            self._unit_values[key] = self._unit_value(place, kind, is_there)
        return self._unit_values[key]

    def move_gain(self, start: str, kind: str, end: str) -> float:
        """How much better a unit of this kind would stand at the end of a move than at its start."""
        return self.unit_value(end, kind) - self.unit_value(start, kind, is_there=True)

    def _unit_value(self, place: str, kind: str, is_there: bool) -> float:
        if kind == "fortress":
            return _ANY_FORTRESS + self.areas.value_at_risk(place) * _FORTRESS_GUARDING
        arm = forces.ARM[kind]
        if arm == "logistics":
            return self._logistics_value(place)

        of_its_arm = forces.units_in(self.position, place, arm)
        is_second = of_its_arm > 1 if is_there else of_its_arm > 0
        readiness = _READINESS[self.lines.penalty(self.power, place)]
        if arm == "land":
            return self._army_value(place, readiness, is_second)
        if arm == "air":
            return self._air_force_value(place, readiness, is_second)
        return self._fleet_value(place, readiness, is_second)

    def _army_value(self, place: str, readiness: float, is_second: bool) -> float:
        guarding = _GUARDING * self.areas.control_value(place) * self.areas.danger(place)
        if self.position.control.get(place) != self.power:
            guarding *= _GUARDING_FOR_AN_ALLY
        if place == self.index.capitals[self.power]:
            guarding += _GUARDING_THE_CAPITAL
        threatening = _THREATENING * readiness * self.areas.best_attack(place)
        if is_second:
            return guarding * _SECOND_ARMY_GUARDING + threatening * _SECOND_ARMY_THREATENING
        return guarding + threatening

    def _air_force_value(self, place: str, readiness: float, is_second: bool) -> float:
        index = self.index
        if place in index.bases:
            sea = index.adjacent_seas[place][0]
            in_range = index.adjacent_land[sea]
        else:
            in_range = (place, *index.adjacent_land[place])
        demands = sorted(map(self._air_demand, in_range), reverse=True)
        demand = demands[0] if demands else 0
        if len(demands) > 1:
            demand += _SECOND_BUSIEST_AREA * demands[1]
        value = _AIR_SUPPORT * readiness * demand
        return value * _SECOND_AIR_FORCE if is_second else value

    def _air_demand(self, area: str) -> float:
        if area not in self._air_demands:
            self._air_demands[area] = self._find_air_demand(area)
        return self._air_demands[area]

    def _find_air_demand(self, area: str) -> float:
        """How much air support is wanted over a land area, to defend it or to attack it."""
        if self.position.control.get(area) in self.friends:
            return self.areas.value_at_risk(area)
        origins = (*self.index.adjacent_land[area], *self.index.coasts_across(area, self.areas.friendly_seas))
        return 0 if self._army_places.isdisjoint(origins) else self.areas.attack_value(area)

    @cached_property
    def _army_places(self) -> set[str]:
        placed = forces.on_map(self.index, self.position, self.power)
        return {place for place, unit in placed if kind_of(unit) in ("army", "tank")}

    def _fleet_value(self, port: str, readiness: float, is_second: bool) -> float:
        value = readiness * sum(map(self.areas.sea_value, self.index.adjacent_seas[port]))
        return value * _SECOND_FLEET if is_second else value

    def _logistics_value(self, place: str) -> float:
        if not forces.is_restricted(self.index, self.position, place, self.power, stack=()):
            return 0
        return _LIFTING_A_RESTRICTION * (self.areas.best_attack(place) + self.areas.value_at_risk(place))

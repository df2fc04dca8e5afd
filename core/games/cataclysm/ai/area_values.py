"""What an area is worth to take or to hold, and how great the danger to it is."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from maproom.core.engine.method_cache import cached_method
from maproom.core.games.cataclysm.ai.outline import Outline
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, orders, powers, supply, territory
from maproom.core.games.cataclysm.scenario import DEMOCRACY, FASCISM
from maproom.core.games.cataclysm.state import kind_of, power_of

# The value of controlling a place. Each resource adds 1.
_BASE = 0.8
_CUBE_IN_A_COUNTRY = 2
_CUBE_IN_A_POWERS_LAND = 3  # the owner loses a point too
_HOME_AREA = 1.5

# Multipliers of that value, for attacking the place
_HELD_BY_AN_ENEMY = 1.3
_DISTRACTION_FROM_A_WAR = 0.7
_IN_A_FUTURE_WAR = 0.35
_ACROSS_THE_SEA = 0.65
_DIFFICULTY_PER_GARRISON_STEP = 0.3
_DIFFICULTY_PER_RESISTANCE = 0.3

# The threat from one step of a rival's army, where an enemy's is 1
_THREAT_OF_AN_ARMED_RIVAL = 0.5
_THREAT_OF_A_PEACEFUL_RIVAL = 0.15
_THREAT_BY_SEA = 0.4  # a multiplier
_THREAT_FOR_FULL_DANGER = 2
_DANGER_OF_EXPOSURE = 0.5

# Seas
_COVERING_A_LANDING = 0.3
_COVERING_A_COAST = 0.3
_THREATENING_BASES = 0.3
_COAST_NEAR_ENEMY_FLEETS = 0.5
_COAST_AT_PEACE = 0.05

_OUTLINES_KEPT = 32


class AreaValues:
    """One power's values for the areas of an outline, each of which is worked out only once."""

    def __init__(self, index: Index, outline: Outline) -> None:
        self.index = index
        self.position = outline.position()
        self.power = outline.power
        self.friends = territory.friends(self.position, self.power)
        self.enemies = self.position.cards[self.power].enemies
        self.friendly_seas = outline.covered_seas

        # Cached here, not by a decorator, so that the caches go when this object does.
        self.control_value = cached_method(self._control_value)
        self.attack_value = cached_method(self._attack_value)
        self.danger = cached_method(self._find_danger)
        self.best_attack = cached_method(self._find_best_attack)
        self.sea_value = cached_method(self._find_sea_value)
        self._ease = cached_method(self._find_ease)

    def _control_value(self, place: str) -> float:
        """How much it matters who controls a place."""
        index = self.index
        if place in index.bases:
            return _BASE
        cubes = territory.cube_value(index, place)
        resources = territory.resources(index, self.position, place)
        if territory.owner(index, self.position, place) is None:
            return _CUBE_IN_A_COUNTRY * cubes + resources
        value = _CUBE_IN_A_POWERS_LAND * cubes + resources
        return value + _HOME_AREA if index.lands[place].home else value

    # Attack

    @cached_property
    def _targets(self) -> frozenset[str]:
        return orders.targets(self.index, self.position, self.power)

    def _attack_value(self, place: str) -> float:
        """The value of taking a place: now or, at a discount, in a war to come."""
        controller = self.position.control.get(place)
        if place in self._targets:
            if controller in self.enemies:
                return self.control_value(place) * _HELD_BY_AN_ENEMY
            if self.enemies:
                return self.control_value(place) * _DISTRACTION_FROM_A_WAR
            return self.control_value(place)
        if controller and self._is_rival(controller) and self._is_looking_for_war():
            return _IN_A_FUTURE_WAR * self.control_value(place)
        return 0

    def _is_rival(self, other: str) -> bool:
        return self.index.ideology[other] != self.index.ideology[self.power]

    def _is_looking_for_war(self) -> bool:
        if self.enemies or self.index.ideology[self.power] == DEMOCRACY:
            return False
        return powers.is_mobilized(self.position, self.power)

    def _find_ease(self, place: str) -> float:
        """How easy a place is to take, from 0 to 1."""
        garrison = forces.steps_in(self.position, place, "land")
        resistance = territory.resistance(self.index, self.position, place)
        return 1 / (1 + _DIFFICULTY_PER_GARRISON_STEP * garrison + _DIFFICULTY_PER_RESISTANCE * resistance)

    def _find_best_attack(self, place: str) -> float:
        """The value of the best attack or invasion that an army could make from a place."""
        values = [self.attack_value(area) * self._ease(area) for area in self.index.adjacent_land[place]]
        for coast in self.index.coasts_across(place, self.friendly_seas):
            values.append(_ACROSS_THE_SEA * self.attack_value(coast) * self._ease(coast))
        return max(values, default=0)

    # Danger

    @cached_property
    def _hostile_seas(self) -> frozenset[str]:
        return supply.covered_seas(self.index, self.position, self.enemies)

    @cached_property
    def _aggressors(self) -> set[str]:
        """The rival Fascists that could declare war."""
        fascists = [power for power, ideology in self.index.ideology.items() if ideology == FASCISM]
        return {power for power in fascists if self._is_rival(power) and powers.is_mobilized(self.position, power)}

    def _find_danger(self, place: str) -> float:
        """How likely a place is to be attacked, from 0 to 1."""
        by_land = self._threat_from(self.index.adjacent_land[place])
        by_sea = self._threat_from(self.index.coasts_across(place, self._hostile_seas))
        danger = (by_land + _THREAT_BY_SEA * by_sea) / _THREAT_FOR_FULL_DANGER
        if self._is_exposed(place):
            danger += _DANGER_OF_EXPOSURE
        return min(1, danger)

    def _threat_from(self, areas: Iterable[str]) -> float:
        threat = 0.0
        for area in areas:
            for unit in self.position.forces.get(area, ()):
                if kind_of(unit) in ("army", "tank"):
                    threat += forces.steps(unit) * self._threat_per_step(power_of(unit))
        return threat

    def _threat_per_step(self, other: str) -> float:
        if not self._is_rival(other):
            return 0
        if other in self.enemies:
            return 1
        if self.index.ideology[other] == FASCISM or powers.is_mobilized(self.position, other):
            return _THREAT_OF_AN_ARMED_RIVAL
        return _THREAT_OF_A_PEACEFUL_RIVAL

    def _is_exposed(self, place: str) -> bool:
        """Whether an army that is far away could attack a place: one offensive can bring it up and attack with it."""
        neighbours = {self.position.control.get(area) for area in self.index.adjacent_land[place]}
        if not neighbours.isdisjoint(self.enemies):
            return True
        if place not in self.index.homes[self.power]:
            return False
        could_be_invaded = bool(self.enemies and self.index.adjacent_seas[place])
        return could_be_invaded or not neighbours.isdisjoint(self._aggressors)

    def value_at_risk(self, place: str) -> float:
        return self.control_value(place) * self.danger(place)

    def _find_sea_value(self, sea: str) -> float:
        """The value of covering a sea."""
        index = self.index
        coasts = index.adjacent_land[sea]
        friendly_coasts = [area for area in coasts if self.position.control.get(area) in self.friends]
        landing = 0.0
        guarding = 0.0
        if friendly_coasts:
            landing = max(self.attack_value(area) * self._ease(area) for area in coasts)
            risk = _COAST_NEAR_ENEMY_FLEETS if sea in self._hostile_seas else _COAST_AT_PEACE
            guarding = max(map(self.control_value, friendly_coasts)) * risk
        bases = 0.0
        for nearby_sea in (sea, *index.adjacent_seas[sea]):
            for area in index.borders[nearby_sea]:
                if area in index.bases:
                    bases += self.attack_value(area)
        return _COVERING_A_LANDING * landing + _COVERING_A_COAST * guarding + _THREATENING_BASES * bases


area_values = lru_cache(_OUTLINES_KEPT)(AreaValues)

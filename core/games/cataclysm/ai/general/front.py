"""One power's reading of the map: its dangers and targets, and so what a stack is worth in each place."""

from functools import lru_cache

from maproom.core.engine.method_cache import cached_method
from maproom.core.games.cataclysm.ai.general.aims import Timetable
from maproom.core.games.cataclysm.ai.general.context import Context, Emphasis
from maproom.core.games.cataclysm.ai.general.dangers import DANGER_BY_SEA, Dangers
from maproom.core.games.cataclysm.ai.general.garrison import Garrison, Stack, garrison_of
from maproom.core.games.cataclysm.ai.general.targets import Targets
from maproom.core.games.cataclysm.ai.outline import Outline, outline_for
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import supply
from maproom.core.games.cataclysm.state import Position

# The shares that count of what a unit could help to win or to save
_THREATENING = 0.55
_AIR_SUPPORT = 0.12
_COVERING_A_LANDING = 0.14
_COVERING_A_COAST = 0.1

# Multipliers
_SECOND_TARGET = 0.25
_SECOND_AIR_FORCE = 0.5

_FRONTS_KEPT = 64


class Front:
    """It depends on none of the power's own units, but for the seas that they cover and the lines that they open."""

    def __init__(
        self, index: Index, outline: Outline, supplied: frozenset[str], timetable: Timetable, emphasis: Emphasis
    ) -> None:
        context = Context(index, outline, timetable, emphasis)
        self.index = index
        self.power = context.power
        self.timetable = timetable
        self.stakes = context.stakes
        self.enemies = context.enemies
        self.foes = context.foes
        self.dangers = Dangers(context)
        self.targets = Targets(context, supplied)
        self._friendly = context.friendly
        self._supplied = supplied

        self.stack_value = cached_method(self._stack_value)
        self.sea_value = cached_method(self._sea_value)
        self._air_demand = cached_method(self._find_air_demand)

    def _stack_value(self, place: str, stack: Stack) -> float:
        """The value of holding a place with a stack, apart from the seas that its fleets cover."""
        value = -self.dangers.expected_loss(place, stack)
        threats = self.targets.threats_by(place, stack)
        if threats:
            value += _THREATENING * threats[0][0]
        if len(threats) > 1:
            value += _THREATENING * _SECOND_TARGET * threats[1][0]
        air_steps = garrison_of(stack).air_steps
        if air_steps and (place in self._supplied or place not in self._friendly):
            value += _AIR_SUPPORT * self._air_demand(place) * (1 + _SECOND_AIR_FORCE * (air_steps - 1))
        return value

    def battles_near(self, place: str) -> list[tuple[float, str]]:
        """How much air support is wanted over each area in range of a place, the most first."""
        found = []
        for area in self.index.in_support_range(place):
            if area in self._friendly:
                found.append((self.dangers.danger(area) * self.dangers.loss(area), area))
            else:
                found.append((self.targets.attack_value(area), area))
        return sorted(found, reverse=True)

    def _find_air_demand(self, place: str) -> float:
        demands = [demand for demand, _ in self.battles_near(place)]
        return demands[0] + _SECOND_TARGET * sum(demands[1:3])

    def _sea_value(self, sea: str) -> float:
        """The value of covering a sea, for landings and against them."""
        coasts = self.index.adjacent_land[sea]
        own_coasts = [area for area in coasts if area in self._friendly]
        if not own_coasts:
            return 0
        landing = Garrison(tanks=1)
        landings = [
            self.targets.attack_value(area) * self.targets.progress(area, landing, 0, by_sea=True)
            for area in coasts
            if self.targets.attack_value(area)
        ]
        guarding = self.dangers.sea_danger(sea) / DANGER_BY_SEA * max(map(self.dangers.loss, own_coasts))
        return _COVERING_A_LANDING * sum(sorted(landings)[-2:]) + _COVERING_A_COAST * guarding


_kept_front = lru_cache(_FRONTS_KEPT)(Front)


def front_of(index: Index, position: Position, power: str, timetable: Timetable, emphasis: Emphasis) -> Front:
    """A power's reading of a position."""
    supplied = supply.supplied_places(index, position, power)
    return _kept_front(index, outline_for(index, position, power), supplied, timetable, emphasis)

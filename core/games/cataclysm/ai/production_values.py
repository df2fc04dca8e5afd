"""How to divide resources between offensives and builds, and what to build."""

from maproom.core.games.cataclysm.ai import political_values
from maproom.core.games.cataclysm.ai.place_values import PlaceValues
from maproom.core.games.cataclysm.rules import counters, forces, production
from maproom.core.games.cataclysm.scenario import COMMUNISM, DEMOCRACY, JP, SU, UK, US

_BUILDS_KEPT_FOR_UPGRADES = 4
_RESOURCES_PER_OFFENSIVE = 2.2  # so a power that means to fight spends nearly half of them on offensives, or more

# The mix of units that is wanted
_CONTINENTAL_MIX = {"army": 5, "air": 2, "fleet": 0.5, "fortress": 0.4, "logistics": 0.3}
_MARITIME_MIX = _CONTINENTAL_MIX | {"army": 3, "fleet": 2.5}
_MARITIME_POWERS = (JP, UK, US)

_ATOMIC_BOMB = 5
_REFIT = 0.05
_UPGRADE = 0.55
_DISCOUNT_PER_WAITING_UPGRADE = 0.3


def offensives_wanted(places: PlaceValues, resources: int) -> float:
    """How many of its resources the power would like to turn into offensives. It need not be a whole number."""
    if not _has_use_for_offensives(places):
        return 0
    spare = resources - _resources_for_builds(places, resources)
    return max(spare, resources / _RESOURCES_PER_OFFENSIVE)


def _has_use_for_offensives(places: PlaceValues) -> bool:
    position = places.position
    power = places.power
    if power == SU and position.posture == "security" and position.turn < political_values.MOBILIZATION_TURN[COMMUNISM]:
        return False
    if places.enemies:
        return True
    return places.index.ideology[power] != DEMOCRACY and position.cards[power].commitment != "civilian"


def _resources_for_builds(places: PlaceValues, available: int) -> int:
    """The fewest resources that would fill the force pool and pay for some upgrades, or all if that takes more."""
    position = places.position
    power = places.power
    builds_wanted = forces.room_in_force_pool(places.index, position, power)
    if position.cards[power].commitment != "civilian":
        builds_wanted += _BUILDS_KEPT_FOR_UPGRADES
    for resources in range(available):
        if production.builds_from(position, power, resources) >= builds_wanted:
            return resources
    return available


def build_value(places: PlaceValues, kind: str) -> float:
    """The value of building a counter. A unit is worth more the fewer of its kind the power has."""
    position = places.position
    power = places.power
    if kind == "bomb":
        return _ATOMIC_BOMB
    if kind == "refit":
        return _REFIT
    if kind == "upgrade":
        waiting = counters.off_map(position, power).count("upgrade")
        return _UPGRADE / (1 + _DISCOUNT_PER_WAITING_UPGRADE * waiting)
    mix = _MARITIME_MIX if power in _MARITIME_POWERS else _CONTINENTAL_MIX
    return mix[kind] / (1 + forces.units_built(places.index, position, power)[kind])

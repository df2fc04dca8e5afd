"""What one power would gain by taking each place, and roughly how likely its armies are to do so."""

from functools import lru_cache

from maproom.core.engine.method_cache import cached_method
from maproom.core.games.cataclysm.ai.general.context import Context
from maproom.core.games.cataclysm.ai.general.garrison import Garrison, Stack, garrison_of
from maproom.core.games.cataclysm.rules import dice, orders, supply, territory
from maproom.core.games.cataclysm.rules.dice import Factor
from maproom.core.games.cataclysm.scenario import JP, SU
from maproom.core.games.cataclysm.state import Role

# Multipliers of a place's value
_THREATENING_BY_SEA = 0.75
_BEFORE_THE_WAR = 0.7
IN_A_SECOND_WAR = 0.5
_DISTRACTION_FROM_A_WAR = 0.9
_STRANDED = 0.3
_FOCUS = 2.5

_BREAKTHROUGH = 0.3  # the share that counts of the ground behind a target
_WEARING_DOWN = 0.35  # a win that leaves defenders, as a share of a conquest


@lru_cache(4096)
def _progress(circumstances: dice.Circumstances, modifier: int, attacker_steps: int, defender_steps: int) -> float:
    """The chance that one attack takes a place, with a little for a win that doesn't."""
    progress = 0.0
    for losses, chance in dice.outcomes(dice.combat_pools(circumstances, [Factor("", modifier)], [])).items():
        if losses.attacker < attacker_steps and losses.defender >= defender_steps:
            progress += chance
        elif not losses.attacker:
            progress += chance * _WEARING_DOWN
    return progress


class Targets:
    def __init__(self, context: Context, supplied: frozenset[str]) -> None:
        self._context = context
        self._index = context.index
        self._position = context.position
        self._supplied = supplied
        self._targets = orders.targets(context.index, context.position, context.power)
        self._restricted = context.index.restricted_areas(context.power, "railroad" in context.position.markers)

        self.attack_value = cached_method(self._attack_value)
        self._kept_threats = cached_method(self._threats)

    def _attack_value(self, place: str) -> float:
        """The value of taking a place: now or, at a discount, in the war to come."""
        holder = self._position.control.get(place)
        if place in self._targets:
            value = self._context.stakes.gain(place)
            if self._context.enemies and holder not in self._context.enemies:
                value *= _DISTRACTION_FROM_A_WAR
        elif holder in self._context.foes:
            value = self._context.stakes.gain(place) * _BEFORE_THE_WAR
            if self._context.enemies:
                value *= IN_A_SECOND_WAR
        else:
            return 0
        if self._would_strand_an_army(place):
            value *= _STRANDED
        if place in self._index.lands and holder and self._index.lands[place].owner == holder:
            value += (
                _BREAKTHROUGH
                * self._open_ground_behind(place)
                * (1 if holder in self._context.enemies else _BEFORE_THE_WAR)
            )
        return value * _FOCUS if place == self._context.emphasis.focus else value

    def _would_strand_an_army(self, place: str) -> bool:
        """Soviet lines use no sea, so a lone landing is never supplied, collects nothing, and can't come back."""
        if self._context.power != SU or place not in self._index.lands:
            return False
        return self._context.friendly.isdisjoint(self._index.adjacent_land[place])

    def _open_ground_behind(self, area: str) -> float:
        """The best gain beside an area that its holder has left unguarded. A conquest's flag can go on to that."""
        position = self._position
        gains = [0.0]
        for beyond in self._index.adjacent_land[area]:
            is_open = not garrison_of(position.forces.get(beyond, ())).land_steps
            if is_open and position.control.get(beyond) == position.control[area]:
                gains.append(self._context.stakes.gain(beyond))
        return max(gains)

    def progress(self, target: str, attackers: Garrison, modifier: int, *, by_sea: bool) -> float:
        """Roughly the chance that these armies take a land area, leaving air forces aside."""
        position = self._position
        land = self._index.lands[target]
        defenders = garrison_of(position.forces.get(target, ()))
        heavier: Role | None = None
        if attackers.tanks != defenders.tanks:
            heavier = "attacker" if attackers.tanks > defenders.tanks else "defender"
        militia_dice = 0
        if not defenders.land_steps:
            resists = land.home or territory.resistance(self._index, position, target) > 0
            militia_dice = dice.RESISTING_MILITIA_DICE if resists else dice.MILITIA_DICE
        if by_sea and self._context.power == JP:
            modifier += 1
        circumstances = dice.Circumstances(
            "land", None, heavier, land.adverse, by_sea, defenders.has_fortress, militia_dice
        )
        return _progress(circumstances, modifier, attackers.land_steps, max(1, defenders.land_steps))

    def _threats(self, place: str, armies: int, tanks: int, modifier: int) -> list[tuple[float, str]]:
        attackers = Garrison(armies, tanks)
        found = []
        for area in self._index.adjacent_land[place]:
            if self.attack_value(area):
                found.append((self.attack_value(area) * self.progress(area, attackers, modifier, by_sea=False), area))
        landing = Garrison(tanks=1) if tanks else Garrison(armies=1)
        for area in self._index.coasts_across(place, self._context.covered_seas):
            if self.attack_value(area) and area not in self._index.adjacent_land[place]:
                progress = self.progress(area, landing, modifier, by_sea=True)
                found.append((_THREATENING_BY_SEA * self.attack_value(area) * progress, area))
        return sorted(set(found), reverse=True)

    def threats_by(self, place: str, stack: Stack) -> list[tuple[float, str]]:
        """The value and the target of each attack that the power's armies in a stack could make, the best first."""
        own = garrison_of(stack, self._context.power)
        if not own.armies and not own.tanks:
            return []
        if place in self._context.friendly and place not in self._supplied:
            return []
        is_limited = place in self._restricted and not garrison_of(stack).has_logistics
        return self._kept_threats(place, own.armies, own.tanks, supply.LIMITED if is_limited else 0)

    def in_reach(self) -> list[str]:
        """The land that is worth attacking, and borders friendly land or a sea that a friendly fleet covers."""
        near: set[str] = set()
        for place in self._context.friendly:
            near.update(self._index.adjacent_land[place], self._index.coasts_across(place, self._context.covered_seas))
        return [area for area in self._index.in_order(near) if self.attack_value(area) > 0]

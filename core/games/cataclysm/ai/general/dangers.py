"""How likely one power is to lose each of its places, in war or without one."""

from maproom.core.engine.method_cache import cached_method
from maproom.core.games.cataclysm.ai.general.context import Context, is_late
from maproom.core.games.cataclysm.ai.general.garrison import Stack, garrison_of
from maproom.core.games.cataclysm.rules import powers, supply, territory
from maproom.core.games.cataclysm.scenario import FASCISM, GE, SU

# The chance of losing a country that has no unit in it
_RISK_OF_A_COUP = 0.08
_RISK_PER_INTERESTED_RIVAL = 0.25
_MOST_RISK_IN_PEACE = 0.6
_GARRISONS_IN_WAR = 0.5  # a multiplier: the war matters more
_ARMY_SPARED = 0.12  # a garrison is better if it is not an army, which has other uses

# How likely a rival is to attack, where an enemy is 1
_HOSTILITY_OF_A_FOE = 0.7
_HOSTILITY_IF_READY = 0.6  # a mobilized Fascist, or any mobilized power late in the game
_HOSTILITY_IF_MOBILIZED = 0.3
_HOSTILITY_IN_PEACE = 0.05
_FIRST_TURN_OF_RISK = 3  # from then on, Germany could mobilize and attack in one turn

# The danger from one hostile area
_DANGER_BY_LAND = 0.4  # even if it is empty, as one offensive can bring an army up and attack with it
_DANGER_PER_STEP = 0.15
DANGER_BY_SEA = 0.42
_WITHOUT_A_FLEET = 0.4  # a multiplier, since one would have to be brought up first
_DANGER_IN_THE_SECOND_LINE = 0.35
_FURTHER_DANGERS = 0.3
_DANGER_TO_A_CAPITAL_AT_WAR = 0.12
_THE_CAPITAL = 2.3  # a multiplier
_SHIELDING_THE_CAPITAL = 0.2

_FALLS_BY_STEPS = (0.85, 0.6, 0.35, 0.22, 0.14, 0.1, 0.08)
"""How often a place falls to a serious attack, by the steps in it. Adverse terrain and a fortress each add one."""
_HELD_BY_TANKS = 0.8  # this and the next four are multipliers
_GUARDING_TERRITORY = 0.9
_GUARDING_THE_SOVIET_UNION = 1.4  # its surrender alone ends the game
_GUARDING_A_COUNTRY = 0.8
_GUARDING_FOR_AN_ALLY = 0.8


class Dangers:
    def __init__(self, context: Context) -> None:
        index = context.index
        position = context.position
        self._context = context
        self._index = index
        self._position = position
        self._countries = territory.countries(index, position)
        self._interests = {rival: territory.interest(index, position, rival) for rival in context.rivals}
        self._hostility = {rival: self._hostility_of(rival) for rival in context.rivals}
        self._rival_seas = {rival: supply.covered_seas(index, position, [rival]) for rival in context.rivals}

        self.danger = cached_method(self._danger)
        self.sea_danger = cached_method(self._find_sea_danger)
        self.loss = cached_method(self._find_loss)
        self._direct_danger = cached_method(self._find_direct_danger)

    def interested_rivals(self, area: str) -> list[str]:
        return [rival for rival, interest in self._interests.items() if area in interest]

    def main_threat(self, place: str) -> str | None:
        """The most hostile of the rivals that border a place or, failing that, face it across a sea."""
        index = self._index
        coasts = [coast for sea in index.adjacent_seas[place] for coast in index.adjacent_land[sea]]
        for areas in (index.adjacent_land[place], coasts):
            holders = {self._position.control.get(area) for area in areas}
            rivals = [rival for rival in self._hostility if rival in holders]
            if rivals:
                return max(rivals, key=self._hostility.__getitem__)
        return None

    def risk_if_empty(self, area: str) -> float:
        """The chance of losing a country, without any war, for want of a garrison."""
        if area not in self._countries:
            return 0
        risk = _RISK_OF_A_COUP + _RISK_PER_INTERESTED_RIVAL * len(self.interested_rivals(area))
        risk = min(risk, _MOST_RISK_IN_PEACE)
        return risk * _GARRISONS_IN_WAR if self._context.enemies or self._context.foes else risk

    def expected_loss(self, place: str, stack: Stack) -> float:
        """What the power can expect to lose in a place that it holds with this stack."""
        land = self._index.lands.get(place)
        if land is None:
            return 0
        garrison = garrison_of(stack)
        steps = garrison.land_steps + garrison.has_fortress + land.adverse
        in_war = self.danger(place) * _FALLS_BY_STEPS[steps]
        if garrison.tanks:
            in_war *= _HELD_BY_TANKS
        if land.owner == self._context.power == SU:
            in_war *= _GUARDING_THE_SOVIET_UNION
        elif land.owner:
            in_war *= _GUARDING_TERRITORY
        else:
            in_war *= _GUARDING_A_COUNTRY
        if not stack:
            in_peace = self.risk_if_empty(place)
        elif garrison.land_steps == len(stack) or garrison.tanks == len(stack):
            in_peace = _ARMY_SPARED * self.risk_if_empty(place)
        else:
            in_peace = 0
        return self._context.emphasis.caution * self.loss(place) * (in_peace + in_war - in_peace * in_war)

    def _hostility_of(self, rival: str) -> float:
        if rival in self._context.enemies:
            return 1
        if rival in self._context.foes and not self._context.enemies:
            return _HOSTILITY_OF_A_FOE
        is_fascist = self._index.ideology[rival] == FASCISM
        turn = self._position.turn
        if not powers.is_mobilized(self._position, rival):
            is_a_risk = rival == GE and turn >= _FIRST_TURN_OF_RISK
            return _HOSTILITY_IF_MOBILIZED if is_a_risk else _HOSTILITY_IN_PEACE
        if is_fascist or is_late(self._index, self._position):
            return _HOSTILITY_IF_READY
        return _HOSTILITY_IF_MOBILIZED

    def _danger(self, place: str) -> float:
        """How likely a place is to be attacked in war, from 0 to 1, directly or once the line in front has broken."""
        direct = self._direct_danger(place)
        in_front = [
            self._direct_danger(area) for area in self._index.adjacent_land[place] if area in self._context.friendly
        ]
        return direct + (1 - direct) * _DANGER_IN_THE_SECOND_LINE * max(in_front, default=0)

    def _find_direct_danger(self, place: str) -> float:
        position = self._position
        dangers = [0.0]
        for area in self._index.adjacent_land[place]:
            hostility = self._hostility.get(position.control.get(area, ""))
            if hostility:
                garrison = garrison_of(position.forces.get(area, ()))
                dangers.append(hostility * (_DANGER_BY_LAND + _DANGER_PER_STEP * garrison.mobile_steps))
        dangers += map(self.sea_danger, self._index.adjacent_seas[place])
        if self._context.enemies and place == self._index.capitals[self._context.power]:
            dangers.append(_DANGER_TO_A_CAPITAL_AT_WAR)
        worst = max(dangers)
        return min(1, worst + _FURTHER_DANGERS * (sum(dangers) - worst))

    def _find_sea_danger(self, sea: str) -> float:
        danger = 0.0
        for coast in self._index.adjacent_land[sea]:
            holder = self._position.control.get(coast)
            if holder in self._hostility:
                is_covered = sea in self._rival_seas[holder]
                danger = max(danger, self._hostility[holder] * DANGER_BY_SEA * (1 if is_covered else _WITHOUT_A_FLEET))
        return danger

    def _find_loss(self, place: str) -> float:
        loss = self._context.stakes.loss(place)
        capital = self._index.capitals[self._context.power]
        if capital in self._context.friendly and capital in self._index.adjacent_land[place]:
            loss += _SHIELDING_THE_CAPITAL * self._context.stakes.loss(capital)
        if place == capital:
            loss *= _THE_CAPITAL
        if place in self._context.friendly and self._position.control[place] != self._context.power:
            loss *= _GUARDING_FOR_AN_ALLY
        return loss

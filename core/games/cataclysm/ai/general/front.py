"""One power's reading of the map: what is threatened, what is worth attacking, and so where units should stand."""

from functools import cache, lru_cache
from typing import NamedTuple

from maproom.core.games.cataclysm.ai.general.aims import Timetable
from maproom.core.games.cataclysm.ai.general.stakes import Stakes
from maproom.core.games.cataclysm.ai.outline import Outline, outline_for
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice, orders, powers, supply, territory
from maproom.core.games.cataclysm.rules.dice import Factor
from maproom.core.games.cataclysm.scenario import FASCISM, GE, JP
from maproom.core.games.cataclysm.state import Position, Role, kind_of

Stack = tuple[str, ...]

# The chance of losing a country that has no unit in it
_RISK_OF_A_COUP = 0.08
_RISK_PER_INTERESTED_RIVAL = 0.2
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
_DANGER_BY_SEA = 0.3
_DANGER_IN_THE_SECOND_LINE = 0.35
_FURTHER_DANGERS = 0.3
_DANGER_TO_A_CAPITAL_AT_WAR = 0.25
_SHIELDING_THE_CAPITAL = 0.2

_FALLS_BY_STEPS = (0.85, 0.6, 0.35, 0.22, 0.14, 0.1, 0.08)
"""How often a place falls to a serious attack, by the steps in it. Adverse terrain and a fortress each add one."""
_GUARDING_TERRITORY = 1.1
_GUARDING_A_COUNTRY = 0.8
_GUARDING_FOR_AN_ALLY = 0.8

_THREATENING = 0.45
_THREATENING_BY_SEA = 0.75  # a multiplier
_SECOND_TARGET = 0.25
_BEFORE_THE_WAR = 0.7
_DISTRACTION_FROM_A_WAR = 0.9
_BREAKTHROUGH = 0.3
_FOCUS = 2.5

_AIR_SUPPORT = 0.16
_SECOND_AIR_FORCE = 0.5
_COVERING_A_LANDING = 0.14
_COVERING_A_COAST = 0.1
_WEARING_DOWN = 0.35  # a win that leaves defenders, as a share of a conquest

_FRONTS_KEPT = 64


class Emphasis(NamedTuple):
    """How a plan departs from the usual values."""

    focus: str = ""
    """A place to take above all."""
    caution: float = 1
    """Multiplies the value of guarding."""


class Garrison(NamedTuple):
    """What matters about a stack."""

    armies: int
    tanks: int
    has_fortress: bool
    air_steps: int
    has_logistics: bool

    @property
    def land_steps(self) -> int:
        return self.armies + 2 * self.tanks + self.has_fortress


@lru_cache(4096)
def garrison_of(stack: Stack, power: str = "") -> Garrison:
    """Of all the units in a stack, or only those of one power."""
    kinds = [kind_of(unit) for unit in stack if unit.startswith(power)]
    air_steps = kinds.count("air") + 2 * kinds.count("bomber")
    return Garrison(kinds.count("army"), kinds.count("tank"), "fortress" in kinds, air_steps, "logistics" in kinds)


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


class Front:
    """Its position has only the rivals' units, so that one serves while the power moves its own about."""

    def __init__(
        self, index: Index, outline: Outline, supplied: frozenset[str], timetable: Timetable, emphasis: Emphasis
    ) -> None:
        position = outline.position()
        self.index = index
        self.power = outline.power
        self.timetable = timetable
        self.stakes = Stakes(index, position, self.power)
        self.enemies = position.cards[self.power].enemies
        self._position = position
        self._supplied = supplied
        self._emphasis = emphasis
        self._covered_seas = outline.covered_seas
        self._friends = territory.friends(position, self.power)
        self._friendly = territory.friendly_places(index, position, self.power)
        self._countries = territory.countries(index, position)
        self._targets = orders.targets(index, position, self.power)
        self._restricted = index.restricted_areas(self.power, "railroad" in position.markers)
        self._rivals = [
            other for other in territory.powers_in_play(position) if index.ideology[other] != self.stakes.side
        ]
        self._interests = {rival: territory.interest(index, position, rival) for rival in self._rivals}
        self.foes = self._foes()
        """The powers that it is about to fight."""
        self._hostility = {rival: self._hostility_of(rival) for rival in self._rivals}
        self._rival_seas = {rival: supply.covered_seas(index, position, [rival]) for rival in self._rivals}

        self.stack_value = cache(self._stack_value)
        self.attack_value = cache(self._attack_value)
        self.danger = cache(self._danger)
        self.sea_value = cache(self._sea_value)
        self.threats = cache(self._threats)
        self._direct_danger = cache(self._find_direct_danger)
        self._loss = cache(self._find_loss)
        self._air_demand = cache(self._find_air_demand)
        self._sea_danger = cache(self._find_sea_danger)

    def _foes(self) -> tuple[str, ...]:
        position = self._position
        stakes = self.stakes
        if not powers.is_mobilized(position, self.power) or position.turn < self.timetable.war - 1:
            return ()
        foes = [foe for foe in self.timetable.foes if foe in self._rivals]
        is_late = position.turn >= self.index.scenario.peace_turn - 1
        if is_late or len(foes) < len(self.timetable.foes):
            leader = max(stakes.concern, key=stakes.concern.__getitem__)
            foes = [rival for rival in self._rivals if self.index.ideology[rival] == leader]
            deciding = filter(stakes.surrender_ends_game, self._rivals)
            foes += [rival for rival in deciding if rival not in foes and stakes.would_win_by_beating(rival)]
        return tuple(foe for foe in foes if foe not in self.enemies)

    def _hostility_of(self, rival: str) -> float:
        if rival in self.enemies:
            return 1
        if rival in self.foes and not self.enemies:
            return _HOSTILITY_OF_A_FOE
        is_fascist = self.index.ideology[rival] == FASCISM
        turn = self._position.turn
        if not powers.is_mobilized(self._position, rival):
            is_a_risk = rival == GE and turn >= _FIRST_TURN_OF_RISK
            return _HOSTILITY_IF_MOBILIZED if is_a_risk else _HOSTILITY_IN_PEACE
        if is_fascist or turn >= self.index.scenario.peace_turn - 1:
            return _HOSTILITY_IF_READY
        return _HOSTILITY_IF_MOBILIZED

    # Guarding

    def interested_rivals(self, area: str) -> list[str]:
        return [rival for rival, interest in self._interests.items() if area in interest]

    def risk_if_empty(self, area: str) -> float:
        """The chance of losing a country, without any war, for want of a garrison."""
        if area not in self._countries:
            return 0
        risk = _RISK_OF_A_COUP + _RISK_PER_INTERESTED_RIVAL * len(self.interested_rivals(area))
        risk = min(risk, _MOST_RISK_IN_PEACE)
        return risk * _GARRISONS_IN_WAR if self.enemies or self.foes else risk

    def _danger(self, place: str) -> float:
        """How likely a place is to be attacked in war, from 0 to 1, directly or once the line in front has broken."""
        direct = self._direct_danger(place)
        in_front = [self._direct_danger(area) for area in self.index.adjacent_land[place] if area in self._friendly]
        return direct + (1 - direct) * _DANGER_IN_THE_SECOND_LINE * max(in_front, default=0)

    def _find_direct_danger(self, place: str) -> float:
        position = self._position
        dangers = [0.0]
        for area in self.index.adjacent_land[place]:
            hostility = self._hostility.get(position.control.get(area, ""))
            if hostility:
                garrison = garrison_of(position.forces.get(area, ()))
                steps = garrison.armies + 2 * garrison.tanks
                dangers.append(hostility * (_DANGER_BY_LAND + _DANGER_PER_STEP * steps))
        dangers += map(self._sea_danger, self.index.adjacent_seas[place])
        if self.enemies and place == self.index.capitals[self.power]:
            dangers.append(_DANGER_TO_A_CAPITAL_AT_WAR)
        worst = max(dangers)
        return min(1, worst + _FURTHER_DANGERS * (sum(dangers) - worst))

    def _find_sea_danger(self, sea: str) -> float:
        danger = 0.0
        for coast in self.index.adjacent_land[sea]:
            holder = self._position.control.get(coast)
            if holder in self._hostility:
                is_covered = sea in self._rival_seas[holder]
                danger = max(danger, self._hostility[holder] * _DANGER_BY_SEA * (1 if is_covered else 0.4))
        return danger

    def _find_loss(self, place: str) -> float:
        loss = self.stakes.loss(place)
        capital = self.index.capitals[self.power]
        if capital in self._friendly and capital in self.index.adjacent_land[place]:
            loss += _SHIELDING_THE_CAPITAL * self.stakes.loss(capital)
        if place in self._friendly and self._position.control[place] != self.power:
            loss *= _GUARDING_FOR_AN_ALLY
        return loss

    def expected_loss(self, place: str, stack: Stack) -> float:
        """What the power can expect to lose in a place that it holds with this stack."""
        land = self.index.lands.get(place)
        if land is None:
            return 0
        garrison = garrison_of(stack)
        steps = garrison.land_steps + garrison.has_fortress + land.adverse
        in_war = self.danger(place) * _FALLS_BY_STEPS[steps]
        if land.owner:
            in_war *= _GUARDING_TERRITORY
        else:
            in_war *= _GUARDING_A_COUNTRY
        if not stack:
            in_peace = self.risk_if_empty(place)
        elif garrison.land_steps == len(stack) or garrison.tanks == len(stack):
            in_peace = _ARMY_SPARED * self.risk_if_empty(place)
        else:
            in_peace = 0
        return self._emphasis.caution * self._loss(place) * (in_peace + in_war - in_peace * in_war)

    # Attacking

    def _attack_value(self, place: str) -> float:
        """The value of taking a place: now or, at a discount, in the war to come."""
        holder = self._position.control.get(place)
        if place in self._targets:
            value = self.stakes.gain(place)
            if self.enemies and holder not in self.enemies:
                value *= _DISTRACTION_FROM_A_WAR
        elif holder in self.foes:
            value = self.stakes.gain(place) * _BEFORE_THE_WAR
            if self.enemies:
                value /= 2
        else:
            return 0
        if place in self.index.lands and holder and self.index.lands[place].owner == holder:
            value += (
                _BREAKTHROUGH * self._open_ground_behind(place) * (1 if holder in self.enemies else _BEFORE_THE_WAR)
            )
        return value * _FOCUS if place == self._emphasis.focus else value

    def _open_ground_behind(self, area: str) -> float:
        """The best gain beside an area that its holder has left unguarded. A conquest's flag can go on to that."""
        position = self._position
        gains = [0.0]
        for beyond in self.index.adjacent_land[area]:
            is_open = not garrison_of(position.forces.get(beyond, ())).land_steps
            if is_open and position.control.get(beyond) == position.control[area]:
                gains.append(self.stakes.gain(beyond))
        return max(gains)

    def progress(self, target: str, attackers: Garrison, modifier: int, *, by_sea: bool) -> float:
        """Roughly the chance that these armies take a land area, leaving air forces aside."""
        position = self._position
        land = self.index.lands[target]
        defenders = garrison_of(position.forces.get(target, ()))
        heavier: Role | None = None
        if attackers.tanks != defenders.tanks:
            heavier = "attacker" if attackers.tanks > defenders.tanks else "defender"
        militia_dice = 0
        if not defenders.land_steps:
            resists = land.home or territory.resistance(self.index, position, target) > 0
            militia_dice = dice.RESISTING_MILITIA_DICE if resists else dice.MILITIA_DICE
        if by_sea and self.power == JP:
            modifier += 1
        circumstances = dice.Circumstances(
            "land", None, heavier, land.adverse, by_sea, defenders.has_fortress, militia_dice
        )
        return _progress(circumstances, modifier, attackers.land_steps, max(1, defenders.land_steps))

    def _threats(self, place: str, armies: int, tanks: int, modifier: int) -> list[tuple[float, str]]:
        """The value of each attack that armies could make from a place, and its target, the best first."""
        attackers = Garrison(armies, tanks, False, 0, False)
        found = []
        for area in self.index.adjacent_land[place]:
            if self.attack_value(area):
                found.append((self.attack_value(area) * self.progress(area, attackers, modifier, by_sea=False), area))
        landing = Garrison(0, 1, False, 0, False) if tanks else Garrison(1, 0, False, 0, False)
        for area in self.index.coasts_across(place, self._covered_seas):
            if self.attack_value(area) and area not in self.index.adjacent_land[place]:
                progress = self.progress(area, landing, modifier, by_sea=True)
                found.append((_THREATENING_BY_SEA * self.attack_value(area) * progress, area))
        return sorted(set(found), reverse=True)

    def threats_by(self, place: str, stack: Stack) -> list[tuple[float, str]]:
        """As `threats`, for the power's own armies in a stack."""
        own = garrison_of(stack, self.power)
        if not own.armies and not own.tanks:
            return []
        if place in self._friendly and place not in self._supplied:
            return []
        is_limited = place in self._restricted and not garrison_of(stack).has_logistics
        return self.threats(place, own.armies, own.tanks, supply.LIMITED if is_limited else 0)

    def targets_in_reach(self) -> list[str]:
        """The land that is worth attacking, and borders friendly land or a sea that a friendly fleet covers."""
        near: set[str] = set()
        for place in self._friendly:
            near.update(self.index.adjacent_land[place], self.index.coasts_across(place, self._covered_seas))
        return [area for area in self.index.in_order(near) if self.attack_value(area) > 0]

    # Stacks

    def _stack_value(self, place: str, stack: Stack) -> float:
        """The value of holding a place with a stack, apart from the seas that its fleets cover."""
        value = -self.expected_loss(place, stack)
        threats = self.threats_by(place, stack)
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
                found.append((self.danger(area) * self._loss(area), area))
            else:
                found.append((self.attack_value(area), area))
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
        landing = Garrison(0, 1, False, 0, False)
        landings = [
            self.attack_value(area) * self.progress(area, landing, 0, by_sea=True)
            for area in coasts
            if self.attack_value(area)
        ]
        guarding = self._sea_danger(sea) / _DANGER_BY_SEA * max(map(self._loss, own_coasts))
        return _COVERING_A_LANDING * sum(sorted(landings)[-2:]) + _COVERING_A_COAST * guarding


_kept_front = lru_cache(_FRONTS_KEPT)(Front)


def front_of(index: Index, position: Position, power: str, timetable: Timetable, emphasis: Emphasis) -> Front:
    """A power's reading of a position."""
    supplied = supply.supplied_places(index, position, power)
    return _kept_front(index, outline_for(index, position, power), supplied, timetable, emphasis)

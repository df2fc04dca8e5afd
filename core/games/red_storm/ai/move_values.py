"""The value of a move in any step but movement. Finishing a step is worth 0, so it beats any move worth less."""

from functools import cached_property
from random import Random

from msgspec.structs import replace

from maproom.core.engine.game import Move
from maproom.core.games.red_storm.ai.area_values import AreaValues
from maproom.core.games.red_storm.ai.strength import hits_left, likely_face, strength
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import chemicals, combat, nuclear, retreats, units, victory
from maproom.core.games.red_storm.scenario import ENEMY, PACT
from maproom.core.games.red_storm.state import Position

_ALWAYS = 9.0
_NEVER = -9.0

# Orders
_ENOUGH_ATTACKERS = 4  # with this many units able to attack, it attacks before it moves
_BETTER_ORDER = 0.1
_ATTACHMENT = 1
_ATTACHMENT_BY_STRENGTH = 0.2
_SUITABLE_ASSET = 0.5
_ASSET_IN_FRONT = 0.6  # for armour or a helicopter, which help only a unit that can attack
_ATTACKING_ASSET = 0.2  # for taking armour or a helicopter from a convoy, rather than an engineer

# The value of a target, for ground attacks and air strikes
_ANY_TARGET = 1
_CITY_TARGET = 1.5
_LONE_DEFENDER = 0.5

# Ground combat. Destroying the defender gains the whole value of the target, and lesser outcomes a share of it.
_FORCED_RETREAT_SHARE = 0.8
_HIT_OR_RETREAT_SHARE = 0.4
_SUPPORT_COST = 0.2
_SCARCE_SUPPORT_COST = 0.25  # more, if there is no more than one marker for each turn to come
_HELICOPTER_COST = 0.2
_BREAKTHROUGH = 1
_HIT_COST = 1  # of staying put rather than retreating

# The air war
_FIGHTER_SPREAD = 1  # how far its fighters may be from half its air units, as a fixed number could be outbid
_STRIKE_DAMAGE = 1.5  # divided by the hits that the target has left
_BOMB_BRIDGE = 2.0

# Chemical and nuclear war
_MOST_DESERTERS = 1  # that the Pact will lose for the sake of chemicals
_FEWEST_CHEMICAL_TURNS = 3  # after this one, for the Pact's chemicals to repay their cost
_DESPERATE_TURNS = 3  # it thinks of nuclear war only with this many turns left, or fewer
_DESPERATE_VP = 3  # and only if it expects to fall short by this much
_LAUNCH_DAMAGE_DIVISOR = 4
_LAUNCH_OPENS_CITY = 1.5  # if its ground attacks can follow
_LAUNCH_AT_FRONT_LINE = 0.3
_LAUNCH_COST = 0.6
_REPEATED_LAUNCH_COST = 0.5
_LAUNCH_COST_BY_VP = 0.7
_BOOSTED_LAUNCH = 0.1


class MoveValues:
    """Values the moves of the side that the position is waiting for."""

    def __init__(self, index: Index, position: Position, random: Random) -> None:
        self._index = index
        self._position = position
        self._step = position.agenda[0]
        self._side = self._step.side
        self._turns_left = index.scenario.turns - position.turn
        self._fighters_wanted = position.air[self._side] / 2 + random.uniform(-_FIGHTER_SPREAD, _FIGHTER_SPREAD)

    @cached_property
    def _areas(self) -> AreaValues:
        return AreaValues(self._index, self._position, self._side)

    def value(self, move: Move) -> float:
        """The value of a legal move. It means something only beside those of the step's other moves."""
        match move.split():
            case ["fighters", number]:
                return -abs(int(number) - self._fighters_wanted)
            case ["place", unit, area]:
                return self._areas.value(unit, area)
            case ["attach", unit, asset]:
                return self._attachment_value(unit, asset)
            case ["declare", warfare]:
                return self._declaration_value(warfare)
            case ["begin", first_step]:
                return _BETTER_ORDER if first_step == self._better_first_step() else 0
            case ["launch", area, warhead_yield]:
                return self._launch_value(area, is_boosted=warhead_yield == "boosted")
            case ["strike", area]:
                return self._strike_value(area)
            case ["bomb", _, _]:
                return _BOMB_BRIDGE
            case ["attack", unit, area]:
                return self._attack_value(unit, area, combat.NO_AID)
            case ["commit", aid]:
                return self._aid_value(combat.AIDS[aid])
            case ["retreat", unit, area]:
                return self._retreat_value(unit, area)
            case ["advance", _, area]:
                return _BREAKTHROUGH if self._side == PACT or area in self._index.cities else _NEVER
            case ["hit", unit]:
                return -strength(self._position, unit)
            case ["take", "armour" | "helicopter"]:
                return _ATTACKING_ASSET
        return 0

    def _better_first_step(self) -> str:
        attackers = combat.legal_attacks(self._index, self._position, self._side)
        return "attack" if len(attackers) >= _ENOUGH_ATTACKERS else "movement"

    def _attachment_value(self, unit: str, asset: str) -> float:
        """Assets go only to units beside the enemy that can take a hit and survive."""
        position = self._position
        area = units.area_of(position, unit)
        if self._areas.distance_to_enemy.get(area) != 1 or hits_left(position, unit) == 1:
            return _NEVER
        is_in_front = units.front_unit(position, area) == unit
        value = _ATTACHMENT + _ATTACHMENT_BY_STRENGTH * strength(position, unit)
        if self._suits(asset, unit, is_in_front):
            value += _SUITABLE_ASSET
        if is_in_front and asset != "engineer":
            value += _ASSET_IN_FRONT
        return value

    def _suits(self, asset: str, unit: str, is_in_front: bool) -> bool:
        if asset == "armour":
            return not units.is_armour(likely_face(self._position, unit))
        if asset == "engineer" and "engineers" in self._index.house_rules:
            return not is_in_front  # it is then no help in an attack
        return True

    def _target_value(self, area: str) -> float:
        value: float = _ANY_TARGET
        if area in self._index.cities:
            value += _CITY_TARGET
        if len(self._position.stacks[area]) == 1:
            value += _LONE_DEFENDER
        return value

    def _strike_value(self, area: str) -> float:
        defender = units.front_unit(self._position, area)
        return self._target_value(area) + _STRIKE_DAMAGE / hits_left(self._position, defender)

    def _attack_value(self, unit: str, area: str, aid: combat.Aid) -> float:
        position = self._position
        defender = units.front_unit(position, area)
        odds = combat.attack_odds(self._index, position, unit, area, aid)
        if odds.defence is None:
            odds = replace(odds, defence=strength(position, defender))
        chances = odds.chances()

        hit_share = 1 / hits_left(position, defender)
        expected_share = chances["destroyed"]
        if retreats.stands_fast(self._index, area):
            expected_share += chances["hit and retreat"] * hit_share
        else:
            expected_share += chances["hit and retreat"] * max(hit_share, _FORCED_RETREAT_SHARE)
            expected_share += chances["hit or retreat"] * _HIT_OR_RETREAT_SHARE
        return expected_share * self._target_value(area)

    def _aid_value(self, aid: combat.Aid) -> float:
        unit, target = self._step.subject
        return self._attack_value(unit, target, aid) - self._aid_cost(aid)

    def _aid_cost(self, aid: combat.Aid) -> float:
        """The value of keeping the aid for later, which is nothing in the last turn."""
        cost = 0.0
        if self._turns_left == 0:
            return cost
        if aid.support:
            cost += _SUPPORT_COST
            if self._position.support[self._side] <= self._turns_left:
                cost += _SCARCE_SUPPORT_COST
        if aid.helicopter:
            cost += _HELICOPTER_COST
        return cost

    def _retreat_value(self, unit: str, area: str) -> float:
        is_staying = area == units.area_of(self._position, unit)
        if not is_staying:
            return self._areas.value(unit, area)
        if hits_left(self._position, unit) == 1:
            return _NEVER
        return self._areas.value(unit, area) - _HIT_COST

    def _declaration_value(self, warfare: str) -> float:
        is_wanted = self._wants_chemicals() if warfare == "chemical" else self._is_desperate()
        return _ALWAYS if is_wanted else _NEVER

    def _wants_chemicals(self) -> bool:
        if self._side == PACT:
            deserters = chemicals.deserters(self._index, self._position, PACT)
            return len(deserters) <= _MOST_DESERTERS and self._turns_left >= _FEWEST_CHEMICAL_TURNS
        return chemicals.cost(self._index, self._position, self._side) == 0

    def _is_desperate(self) -> bool:
        """Whether it is late in the game, and the side will fall well short if the Pact keeps up its pace so far."""
        index = self._index
        position = self._position
        if not 0 < self._turns_left <= _DESPERATE_TURNS:
            return False
        cities_to_come = self._turns_left * len(victory.cities_taken(index, position, PACT)) / position.turn
        final_lead = victory.pact_lead(index, position) + cities_to_come
        needed = index.scenario.victory
        shortfall = needed.pact - final_lead if self._side == PACT else final_lead - needed.nato
        return shortfall >= _DESPERATE_VP

    def _launch_value(self, area: str, *, is_boosted: bool) -> float:
        index = self._index
        position = self._position
        is_repeat = nuclear.points_aimed_at(position, area) > 0
        is_beside_friend = area in units.areas_beside_enemy(index, position, ENEMY[self._side])
        strength_lost = sum(strength(position, unit) / hits_left(position, unit) for unit in position.stacks[area])

        value = strength_lost / _LAUNCH_DAMAGE_DIVISOR
        if is_beside_friend:
            if area in index.cities and position.active == self._side and not is_repeat:
                value += _LAUNCH_OPENS_CITY
            value += _LAUNCH_AT_FRONT_LINE
        value -= _LAUNCH_COST
        if is_repeat:
            value -= _REPEATED_LAUNCH_COST
        value -= _LAUNCH_COST_BY_VP * nuclear.next_launch_cost(position, self._side)
        if is_boosted:
            value += _BOOSTED_LAUNCH
        return value

"""Which operation to make, and with what."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.games.cataclysm.ai.general.front import Front
from maproom.core.games.cataclysm.ai.general.garrison import garrison_of
from maproom.core.games.cataclysm.ai.general.option import Option
from maproom.core.games.cataclysm.rules import (
    dice,
    fighters,
    forces,
    interception,
    odds,
    orders,
    powers,
    support,
    territory,
)
from maproom.core.games.cataclysm.rules.orders import Order
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.state import ROLES, Operation, Position, without

_ENEMY_STEP = 0.35
_OWN_STEP = 0.35
_OWN_STEP_IN_PEACE = 0.5  # it can't be replaced until next turn
_DISASTER = 0.7
_FLEET_STEP = 1.3  # a multiplier
_RETREAT_RATE = 0.35  # of the wins that leave defenders, the share that count as conquests
_UNINTERCEPTED_SHARE = 0.4
_RISK_TO_ESCORTS = 0.15
_DAMAGED_RESOURCE = 0.3
_ATOMIC_STABILITY_TEST = 1.5
_RISK_OF_HOLDING = 0.6  # there is often time to bring up a garrison
_RIVAL_FLAG_PER_DIE = 0.05
_ACTION = 0.28  # what an action is worth if it is kept for something else

_COST_EXPONENT = 0.28  # an operation's value is divided by its actions to this power
_LIKELY_ENOUGH = 0.25  # with less chance of conquest, an attack is said to wear the defenders down

# Screening the orders
_BY_SEA = 0.9
_BOMBING_HANDICAP = 2  # in steps
_LAND_ORDERS_WEIGHED = 3
_OTHER_ORDERS_WEIGHED = 2


class _Commitment(NamedTuple):
    """A task force and its extra actions, weighed."""

    value: float
    """Less that of any actions beyond the first."""
    move: str
    conquest_chance: float


def provocation_cost(front: Front, position: Position, country: str) -> float:
    """The cost of the flags that rivals gain if a country is attacked or won over."""
    cost = 0.0
    for rival in front.dangers.interested_rivals(country):
        if rival not in front.enemies and powers.in_stock(front.index, position, rival, "flag") > 0:
            effectiveness = powers.effectiveness(front.index, position, rival)
            cost += _RIVAL_FLAG_PER_DIE * front.stakes.concern[front.index.ideology[rival]] * effectiveness
    return cost


class Attacks:
    """One power's operations in one position, when it has so many actions."""

    def __init__(self, front: Front, position: Position, actions: int) -> None:
        self._front = front
        self._index = front.index
        self._position = position
        self._power = front.power
        self._actions = actions
        self._lines = Supply(front.index, position)

    def options(self) -> Iterator[Option]:
        """The few most promising operations, each weighed by its exact odds."""
        on_land = []
        others = []
        for order in orders.legal_orders(self._index, self._position, self._power):
            if order.mission in ("attack", "invade"):
                on_land.append(order)
            else:
                others.append(order)
        on_land.sort(key=self._promise_on_land, reverse=True)
        others.sort(key=self._promise_at_sea_or_in_the_air, reverse=True)
        for order in on_land[:_LAND_ORDERS_WEIGHED] + others[:_OTHER_ORDERS_WEIGHED]:
            operation = orders.new_operation(self._position, self._power, order)
            best = self._best_commitment(operation)
            yield Option(best.value, order.to_move(), self._purpose(operation, best))

    def commitment(self, operation: Operation) -> Option:
        """The task force for an operation that has been declared."""
        best = self._best_commitment(operation)
        return Option(best.value, best.move, self._purpose(operation, best))

    def _promise_on_land(self, order: Order) -> float:
        attackers = garrison_of(self._position.forces[order.origin], self._power)._replace(has_fortress=False)
        is_invasion = order.mission == "invade"
        penalty = self._lines.penalty(self._power, order.origin)
        progress = self._front.targets.progress(order.target, attackers, penalty, by_sea=is_invasion)
        promise = progress * self._front.targets.attack_value(order.target)
        if is_invasion:
            operation = Operation("invade", self._power, order.origin, order.target, None)
            if self._front.enemies and interception.interceptors(self._index, self._position, operation):
                promise *= _UNINTERCEPTED_SHARE
            promise *= _BY_SEA
        return promise

    def _promise_at_sea_or_in_the_air(self, order: Order) -> float:
        """The lead in steps."""
        arm = "naval" if order.mission in ("raid", "capture") else "air"
        ours = forces.steps_in(self._position, order.origin, arm)
        theirs = forces.steps_in(self._position, order.port or order.target, arm)
        if order.mission == "bomb":
            return (
                ours - theirs - _BOMBING_HANDICAP + territory.resources(self._index, self._position, order.target) / 2
            )
        return ours - theirs if theirs else -1

    def _best_commitment(self, operation: Operation) -> _Commitment:
        task_forces = orders.task_forces(self._index, self._position, operation, self._actions)
        candidates = [max(task_forces, key=len)]
        if operation.mission == "invade" and len(candidates[0]) > 1:
            candidates.append(min(task_forces, key=len))
        weighed: list[_Commitment] = []
        for kinds in candidates:
            weighed += self._commitments(operation, kinds)
        return max(weighed)

    def _commitments(self, operation: Operation, kinds: tuple[str, ...]) -> Iterator[_Commitment]:
        """A task force with each number of extra actions, for as long as more of them pay."""
        index = self._index
        position = self._position
        cost = orders.action_cost(operation, kinds)
        committed = orders.with_attackers(index, position, operation, kinds)
        for role in ROLES:
            committed = support.with_full_support(index, position, committed, role, self._lines)
        prize = self._prize(committed) if committed.takes_ground else 0
        is_opposed = bool(interception.interceptors(index, position, committed))
        provocation = 0.0
        if territory.is_country(index, position, operation.target):
            provocation = provocation_cost(self._front, position, operation.target)

        best = None
        for extra in range(self._actions - cost + 1):
            forecast = odds.forecast(index, position, replace(committed, augmentation=extra), self._lines, ())
            chance = forecast.clear_chance
            value = self._fighting_value(forecast) + prize * (
                chance + _RETREAT_RATE * max(0, forecast.win_chance - chance)
            )
            if is_opposed:
                value = value * _UNINTERCEPTED_SHARE - _RISK_TO_ESCORTS
            value -= provocation
            actions = cost + extra
            # An action spent here is one fewer for the next attack, which is often much like this one.
            value = min(value - _ACTION * (actions - 1), value / actions**_COST_EXPONENT)
            if best is not None and value <= best:
                return
            best = value
            yield _Commitment(value, f"commit {'+'.join(kinds)} {extra}", chance)

    def _prize(self, operation: Operation) -> float:
        """The value of a conquest, once the armies that should have moved in."""
        front = self._front
        target = operation.target
        value = front.targets.attack_value(target)
        if target in self._index.bases:
            return value
        origin = operation.origin
        behind = self._position.forces[origin]
        ahead: tuple[str, ...] = ()
        standing = front.stack_value(origin, behind)
        best = -front.dangers.expected_loss(target, ())
        for fighter in operation.fighters:
            if fighter.role == "attacker" and forces.arm_of(fighter.unit) == "land":
                behind = without(behind, fighter.unit)
                ahead += (fighter.unit,)
                best = max(best, front.stack_value(target, ahead) + front.stack_value(origin, behind) - standing)
        return value + _RISK_OF_HOLDING * best

    def _fighting_value(self, forecast: odds.Forecast) -> float:
        operation = forecast.operation
        own_steps = fighters.total_steps(operation, "attacker", operation.domain)
        enemy_steps = fighters.total_steps(operation, "defender", operation.domain)
        own_step = _OWN_STEP if self._front.enemies else _OWN_STEP_IN_PEACE
        value = 0.0
        for losses, chance in forecast.losses.items():
            if losses == dice.TIE:
                value += chance * (_ENEMY_STEP * min(1, enemy_steps) - own_step)
            elif losses.attacker > own_steps:
                value -= chance * (own_step * own_steps + _DISASTER)
            elif losses.attacker:
                value -= chance * own_step * (losses.attacker - 1)  # the retreat saves one
            elif losses.defender > enemy_steps > 0:
                value += chance * (_ENEMY_STEP * enemy_steps + _DISASTER)
            elif enemy_steps:
                retreats = losses.defender == enemy_steps or operation.domain != "land"
                value += chance * _ENEMY_STEP * (losses.defender - retreats)
        if operation.domain == "naval":
            value *= _FLEET_STEP
        if operation.mission == "bomb" and territory.resources(self._index, self._position, operation.target) > 0:
            value += forecast.clear_chance * _DAMAGED_RESOURCE
        if operation.atomic:
            value += forecast.win_chance * _ATOMIC_STABILITY_TEST
        return value

    def _purpose(self, operation: Operation, commitment: _Commitment) -> str:
        index = self._index
        name = index.names[operation.target]
        if operation.mission == "raid":
            return f"weakens the fleets that block supply and landings in the {name}"
        if operation.mission == "strike":
            return f"makes air superiority easier to win in the battles round {name}"
        if operation.mission == "bomb":
            return f"bombs {name}, to cut what the enemy produces"
        if commitment.conquest_chance < _LIKELY_ENOUGH and operation.fighters:
            return f"wears down the defenders of {name}, so that a later attack can take it"
        land = index.lands.get(operation.target)
        owner = territory.owner(index, self._position, operation.target) if land else None
        if owner and index.ideology[owner] == self._front.stakes.side:
            return f"would win back {name}, which counts against {index.names[owner]} while it is lost"
        if land and owner and owner == operation.foe:
            if land.home and (land.industry or land.natural):
                return f"goes for {name}, whose loss brings {index.names[owner]} nearer to surrender"
            return f"goes for {name}, whose loss forces a stability test on {index.names[owner]}"
        holder = self._position.control.get(operation.target)
        prize = self._front.stakes.prize(operation.target)
        if holder:
            return f"would take {prize} from {index.names[holder]} in {name}"
        return f"would gain {prize} in {name}, before a rival does"

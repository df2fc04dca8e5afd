"""What military actions are worth."""

import math
from functools import cached_property

from msgspec.structs import replace

from maproom.core.games.cataclysm.ai.place_values import PlaceValues
from maproom.core.games.cataclysm.rules import deployment, interception, odds, orders, support, territory
from maproom.core.games.cataclysm.rules.orders import Order
from maproom.core.games.cataclysm.state import ROLES, Operation, Role

# A beaten side mostly retreats, and so loses fewer steps than the dice say.
_ENEMY_STEP = 0.7
_OWN_STEP = 0.6

_RETREAT_RATE = 0.6  # of the wins that leave defenders, the share in which they give up the target
_UNINTERCEPTED_SHARE = 0.35  # what is left of an invasion's value, if enemy fleets can meet it
_RISK_TO_ESCORTS = 0.3
_DAMAGED_RESOURCE = 0.8
_ATOMIC_STABILITY_TEST = 3
_RAID_MULTIPLIER = 1.5  # fleets are dearer than other units, and slower to replace

_COST_EXPONENT = 0.6  # an operation's value is divided by its actions to this power: below 1, it favours larger ones
_UNITS_COUNTED_IN_A_DEPLOYMENT = 3
_DEPLOYMENT_DISCOUNT = 0.7


class MilitaryValues:
    """The values of one power's military actions, when it has so many to spend."""

    def __init__(self, places: PlaceValues, actions: int) -> None:
        self._places = places
        self._actions = actions
        self._index = places.index
        self._position = places.position
        self._power = places.power

    def operation_value(self, operation: Operation, supporting: tuple[Role, ...] = ROLES) -> float:
        """The expected gain from an operation, once the sides in `supporting` have brought all their support."""
        forecast = odds.forecast(self._index, self._position, operation, self._places.lines, supporting)
        value = _ENEMY_STEP * forecast.expected_losses("defender") - _OWN_STEP * forecast.expected_losses("attacker")
        if operation.takes_ground:
            value += _conquest_chance(forecast) * self._places.areas.attack_value(operation.target)
            if interception.interceptors(self._index, self._position, operation):
                value = value * _UNINTERCEPTED_SHARE - _RISK_TO_ESCORTS
        elif operation.mission == "bomb":
            value += self._bombing_value(forecast)
        elif operation.mission == "raid":
            value *= _RAID_MULTIPLIER
        return value

    def _bombing_value(self, forecast: odds.Forecast) -> float:
        value = 0.0
        if territory.resources(self._index, self._position, forecast.operation.target) > 0:
            value += forecast.clear_chance * _DAMAGED_RESOURCE
        if forecast.operation.atomic:
            value += forecast.win_chance * _ATOMIC_STABILITY_TEST
        return value

    def order_value(self, order: Order) -> float:
        """An order's value for the actions that it takes, with its largest task force and up to one extra action."""
        index = self._index
        position = self._position
        operation = orders.new_operation(position, self._power, order)
        kinds = max(orders.task_forces(index, position, operation, self._actions), key=len)
        cost = orders.action_cost(operation, kinds)
        operation = orders.with_attackers(index, position, operation, kinds)
        for role in ROLES:
            operation = support.with_full_support(index, position, operation, role, self._places.lines)

        value = self._value_for_cost(operation, cost)
        if self._actions > cost:
            value = max(value, self._value_for_cost(replace(operation, augmentation=1), cost + 1))
        return value

    def _value_for_cost(self, supported: Operation, actions: int) -> float:
        return self.operation_value(supported, supporting=()) / math.pow(actions, _COST_EXPONENT)

    @cached_property
    def deployment_value(self) -> float:
        """The value of a deployment, judged by the few units that would gain most from one."""
        best_gains = []
        for start, kind, ends in deployment.Routes(self._index, self._position, self._power).choices():
            if ends:
                best_end = max(self._places.unit_value(end, kind) for end in ends)
                best_gains.append(max(0, best_end - self._places.unit_value(start, kind, is_there=True)))
        largest = sorted(best_gains)[-_UNITS_COUNTED_IN_A_DEPLOYMENT:]
        return _DEPLOYMENT_DISCOUNT * sum(largest)

    def best_action_value(self, enough: float) -> float:
        """The value of a deployment or of the best operation, whichever is higher, but at most `enough`."""
        best = 0.0
        for order in orders.legal_orders(self._index, self._position, self._power):
            best = max(best, self.order_value(order))
            if best >= enough:
                return enough
        return min(max(best, self.deployment_value), enough)


def _conquest_chance(forecast: odds.Forecast) -> float:
    cleared = forecast.clear_chance
    return cleared + _RETREAT_RATE * max(0, forecast.win_chance - cleared)

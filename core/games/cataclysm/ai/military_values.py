"""What military actions are worth."""

import math
from functools import cache, cached_property

from msgspec.structs import replace

from maproom.core.games.cataclysm.ai.place_values import Survey
from maproom.core.games.cataclysm.rules import aftermath, battle, deployment, operations, territory
from maproom.core.games.cataclysm.state import ROLES, Operation, Role

_STEP = 1.0
_DRIVEN_OUT = 0.6  # of the wins that leave defenders, those in which they retreat
_ATOMIC_SHOCK = 3


class General:
    def __init__(self, survey: Survey, actions: int) -> None:
        self._survey, self._actions, self._index, self._position = survey, actions, survey.index, survey.position
        self.order = cache(self._order)

    def worth(self, operation: Operation, supporting: tuple[Role, ...] = ROLES) -> float:
        index, position, survey = self._index, self._position, self._survey
        odds = battle.forecast(index, position, operation, survey.lines, supporting)
        # A beaten attacker mostly retreats, and so loses less than the dice say.
        found = _STEP * (0.7 * odds.expected("defender") - 0.6 * odds.expected("attacker"))
        if operation.mission in aftermath.TAKING:
            taken = odds.clears + _DRIVEN_OUT * max(0, odds.wins - odds.clears)
            found += taken * survey.prize(operation.target)
            return found * 0.35 - 0.3 if operations.interceptors(index, position, operation) else found
        if operation.mission == "bomb":
            industry = min(1, territory.resources(index, position, operation.target))
            found += odds.clears * 0.8 * industry + odds.wins * _ATOMIC_SHOCK * operation.atomic
        return found * (1.5 if operation.mission == "raid" else 1)

    def _order(self, order: operations.Order) -> float:
        """For each action that it takes, with its strongest force."""
        index, position = self._index, self._position
        declared = operations.declared(index, position, self._survey.power, order)
        groups = operations.task_forces(index, position, declared, self._actions)
        kinds = max(groups, key=len)
        cost = operations.cost(declared, kinds)
        operation = operations.mustered(index, position, declared, kinds, 0)
        for role in ROLES:
            operation = operations.fully_supported(index, position, operation, role, self._survey.lines)
        extras = {0, min(1, self._actions - cost)}
        return max(self.worth(replace(operation, augmentation=n), ()) / math.pow(cost + n, 0.6) for n in extras)

    @cached_property
    def deployment(self) -> float:
        best: dict[tuple[str, str], float] = {}
        for start, kind, end in deployment.Routes(self._index, self._position, self._survey.power).moves():
            best[start, kind] = max(best.get((start, kind), 0), self._survey.gain(start, kind, end))
        return 0.7 * sum(sorted(best.values())[-3:])

    @cached_property
    def best(self) -> float:
        """Of any one action."""
        return max(
            (self.deployment, *map(self.order, operations.orders(self._index, self._position, self._survey.power)))
        )

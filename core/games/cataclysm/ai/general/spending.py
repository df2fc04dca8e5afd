"""How to divide resources between offensives and builds, and what to build."""

import math
from functools import cached_property

from maproom.core.games.cataclysm.ai.general.front import Front
from maproom.core.games.cataclysm.ai.general.option import Option
from maproom.core.games.cataclysm.rules import counters, forces, powers, production
from maproom.core.games.cataclysm.scenario import COMMUNISM, DEMOCRACY, FASCISM, FR, GE, IT, JP, SU, UK, US
from maproom.core.games.cataclysm.state import Position, kind_of

# The first action or build of each sort is worth so much, and each further one a share of the last.
_ACTION = {FASCISM: 0.65, DEMOCRACY: 0.65, COMMUNISM: 0.9}
_ACTIONS_FOR_DEPLOYING = 2
_ACTIONS_PER_TARGET = 1.5
_ACTIONS_FOR_AN_ONSLAUGHT = 15
_CIVILIAN_OFFENSIVE = 0.75  # in actions: the power will often have rearmed by the time that it is drawn
_DEPLOYING_ONLY = 0.6
_FURTHER_DEPLOYMENT = 0.45
_UNIT = 0.9
_FURTHER_UNIT = 0.95
_UPGRADE_PER_BUILD = 0.5
_FURTHER_UPGRADE = 0.92
_UPGRADE_IN_PEACE = 0.6  # this and the next two are multipliers
_UPGRADE_WITH_NO_ARMY = 0.5
_ON_THE_LAST_TURN = 0.5

_MIX = {
    GE: {"army": 5, "air": 1.8, "fleet": 0.5, "fortress": 0.5, "logistics": 0.3},
    IT: {"army": 5, "air": 1.8, "fleet": 0.5, "fortress": 0.5, "logistics": 0.1},
    JP: {"army": 5, "air": 1.8, "fleet": 2.5, "fortress": 0.5, "logistics": 0.5},
    FR: {"army": 5, "air": 1.8, "fleet": 0.3, "fortress": 1.5, "logistics": 0.1},
    UK: {"army": 5, "air": 2.4, "fleet": 2.0, "fortress": 0.8, "logistics": 0.3},
    US: {"army": 5, "air": 3.2, "fleet": 2.0, "fortress": 0.5, "logistics": 0.5},
    SU: {"army": 5, "air": 1.8, "fleet": 0.3, "fortress": 2.0, "logistics": 0.2},
}
"""The proportions in which each power wants its units."""
_ATOMIC_BOMB = 2
_TIE_BREAK = 0.01

_PURPOSES = {
    "army": "adds an army, to take and hold ground",
    "air": "adds an air force, to support battles or to garrison a country",
    "fleet": "adds a fleet, to cover the seas from next turn",
    "fortress": "adds a fortress, to hold one place cheaply from next turn",
    "logistics": "adds logistics, to open a restricted area or to garrison a country",
}


def _series(first: float, ratio: float, terms: float) -> float:
    return first * (1 - math.pow(ratio, terms)) / (1 - ratio)


class Spending:
    """One power's production in one position."""

    def __init__(self, front: Front, position: Position) -> None:
        self._front = front
        self._index = front.index
        self._position = position
        self._power = front.power
        self._waiting = counters.off_map(position, front.power)
        self._built = forces.units_built(front.index, position, front.power)
        self._lateness = 1 if front.stakes.turns_left else _ON_THE_LAST_TURN

    def division(self, resources: int, offensives: int) -> Option:
        """Turning some of its resources into offensives, and the rest into builds."""
        builds = production.builds_from(self._position, self._power, resources - offensives)
        value = self._offensives_value(offensives) + self._builds_value(builds)
        if not offensives:
            reason = "puts all into builds, which it needs more than further offensives"
        elif self._can_attack() and self._position.cards[self._power].commitment == "civilian":
            reason = "buys offensives, which will give twice the actions if it rearms before they are drawn"
        elif self._can_attack():
            reason = self._reason_to_attack() + (", and keeps the rest for builds" if builds else "")
        else:
            reason = "pays for moving garrisons into countries that could be lost while they are empty"
        return Option(value, f"offensives {offensives}", reason)

    def _reason_to_attack(self) -> str:
        if self._is_war_due() and not self._front.enemies:
            return "pays for the first blows of the coming war"
        if not self._targets:
            return "pays for moving the armies up to new targets"
        target = max(self._targets, key=self._front.targets.attack_value)
        return f"pays for attacks, with {self._index.names[target]} as the best prize in reach"

    @cached_property
    def _targets(self) -> list[str]:
        return self._front.targets.in_reach()

    def _is_war_due(self) -> bool:
        return bool(self._front.foes) and self._position.turn >= self._front.timetable.war

    def _can_attack(self) -> bool:
        return self._front.stakes.side != DEMOCRACY or bool(self._front.enemies) or self._is_war_due()

    def _offensives_value(self, bought: int) -> float:
        rate = powers.level(self._position, self._power).rate
        offensives = bought + self._waiting.count("offensive")
        if not self._can_attack():
            return _series(_DEPLOYING_ONLY, _FURTHER_DEPLOYMENT, offensives / rate.spent)
        actions = offensives * rate.gained * (_CIVILIAN_OFFENSIVE if rate.spent > 1 else 1)
        useful = _ACTIONS_FOR_DEPLOYING + _ACTIONS_PER_TARGET * len(self._targets)
        if self._is_war_due():
            useful += _ACTIONS_FOR_AN_ONSLAUGHT
        return _ACTION[self._front.stakes.side] * useful * (1 - math.exp(-actions / useful))

    def _builds_value(self, builds: int) -> float:
        room = max(0, forces.room_in_force_pool(self._index, self._position, self._power))
        units = min(builds, room)
        value = _series(_UNIT, _FURTHER_UNIT, units)
        if self._position.cards[self._power].commitment != "civilian":
            upgrades = min((builds - units) // production.COSTS["upgrade"], self._armies_to_upgrade() + units // 2 + 1)
            value += _series(self._upgrade_value() * production.COSTS["upgrade"], _FURTHER_UPGRADE, max(0, upgrades))
        return value * self._lateness

    def _armies_to_upgrade(self) -> int:
        kinds = [kind_of(unit) for _, unit in forces.on_map(self._index, self._position, self._power)]
        return kinds.count("army") + self._waiting.count("army") - self._waiting.count("upgrade")

    def _upgrade_value(self) -> float:
        expects_war = self._front.enemies or "status-quo" not in self._position.markers
        return _UPGRADE_PER_BUILD * (1 if expects_war else _UPGRADE_IN_PEACE)

    def build(self, kind: str) -> Option:
        """Building one counter."""
        move = f"build {kind}"
        if kind == "bomb":
            return Option(_ATOMIC_BOMB, move, "builds the atomic bomb, which can force a surrender")
        if kind == "upgrade":
            value = self._upgrade_value() * (1 if self._armies_to_upgrade() > 0 else _UPGRADE_WITH_NO_ARMY)
            return Option(value, move, "adds a step without using the force pool")
        if kind == "refit":
            kind = "fleet"
        if kind in ("fleet", "fortress") and not self._front.stakes.turns_left:
            return Option(0, move, _PURPOSES[kind])
        shortage = _MIX[self._power][kind] / (1 + self._built[kind])
        value = _UNIT * self._lateness * min(1, (1 + shortage) / 2)
        return Option(value + _TIE_BREAK * shortage, move, _PURPOSES[kind])

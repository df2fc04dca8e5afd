"""What the moves that mark, open or change a battle are worth to the cadet, in VP."""

from msgspec.structs import replace

from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.ai.battle_values import battle_value
from maproom.core.games.no_retreat.ai.hand_values import MARKER_VALUES
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles
from maproom.core.games.no_retreat.rules.forecast import Forecast
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Battle, Position

NEVER = -9.0
"""The value of a move that is made only when there is no other."""

# Committing a card or a marker
_UNLISTED_VALUE = 0.1  # of a card, or of Airborne
_COMMIT_COST_SHARE = 0.5  # of its value in the hand

# Targets and Counterblows
_TARGET_COST = {GERMAN: 0.03, ALLIED: 0.12}
_SHOCK_TARGET_COST = 0.35  # it may cost a step
_UNSHARED_WEIGHT = 2  # the odds with only the units that no other Target wants, against the odds with all
_COUNTERBLOW_COST = 0.2
_SHOCK_COUNTERBLOW_COST = 0.1

# Choosing and assembling battles
_COUNTERBLOW_SHARE = 0.25  # so that the side's own Targets are attacked first
_BETTER_THAN_FINISHING = 0.001
_DROP_COST = 0.025
_WANTED_ELSEWHERE_BONUS = 0.1
_EXTRA_HEX_COST = 0.3
_OPTIONAL_ATTACK_COST = 0.05


def move_value(index: Index, position: Position, move: Move, after: Forecast) -> float:
    """The value of a move, given the battle that it leads to."""
    step = position.agenda[0]
    verb, noun = move.split()
    if step.name == "counterblows":
        cost = _SHOCK_COUNTERBLOW_COST if verb == "shock" else _COUNTERBLOW_COST
        return _counterblow_value(index, position, after) - cost
    if step.name == "targets":
        cost = _SHOCK_TARGET_COST if verb == "shock" else _TARGET_COST[step.side]
        return _target_value(index, position, after) - cost

    value = battle_value(index, after.position, after.battle)
    if step.name == "commit" and position.battle:
        attackers_gain = value - battle_value(index, position, position.battle)
        gain = attackers_gain if after.battle.side == step.side else -attackers_gain
        return gain - MARKER_VALUES.get(noun, _UNLISTED_VALUE) * _COMMIT_COST_SHARE
    if step.name == "battles" and position.targets[noun] in COUNTERBLOWS:
        return max(value, 0) * _COUNTERBLOW_SHARE + _BETTER_THAN_FINISHING
    if step.name in ("thrust", "may-counterattack"):
        return value - _OPTIONAL_ATTACK_COST
    if verb == "drop":
        if _is_wanted_elsewhere(index, position, noun, after.battle):
            value += _WANTED_ELSEWHERE_BONUS
        return value - _DROP_COST
    if verb == "include":
        return value - _EXTRA_HEX_COST
    return value


def _target_value(index: Index, position: Position, after: Forecast) -> float:
    """A weighted mean of the attack's value with every unit, and with those that are beside no other Target."""
    battle = after.battle
    shared: set[str] = set()
    for attackers in battles.attackers_by_hex(index, position, battle.side, position.targets).values():
        shared.update(attackers)
    unshared = replace(battle, units=tuple(unit for unit in battle.units if unit not in shared))
    full_value = battle_value(index, after.position, battle)
    unshared_value = full_value
    if unshared.units != battle.units:
        unshared_value = _value_if_fought(index, after.position, unshared)
    return (full_value + _UNSHARED_WEIGHT * unshared_value) / (1 + _UNSHARED_WEIGHT)


def _counterblow_value(index: Index, position: Position, after: Forecast) -> float:
    """What the enemy's Targets lose if the weakest unit beside a Counterblow must answer it, less what that gains."""
    answer = after.battle
    weakest = min(answer.units, key=lambda unit: index.units[unit].sp)
    saved = 0.0
    for place, marker in position.targets.items():
        if marker in COUNTERBLOWS:
            continue
        planned = battles.full_attack(index, position, answer.side, place)
        if set(answer.units) <= set(planned.units):
            weakened = battles.without_unit(planned, weakest)
            saved += battle_value(index, position, planned) - _value_if_fought(index, position, weakened)
    if not saved:
        return NEVER
    return saved - battle_value(index, after.position, replace(answer, units=(weakest,)))


def _value_if_fought(index: Index, position: Position, battle: Battle) -> float:
    return battle_value(index, position, battle) if battle.units else 0


def _is_wanted_elsewhere(index: Index, position: Position, unit: str, battle: Battle) -> bool:
    """Whether a unit is beside a marked hex that is not in this battle."""
    neighbours = index.board.neighbours[position.at[unit]]
    return any(place in neighbours and place not in battle.hexes for place in position.targets)

"""A general's attack step: where its strikers fly, the order of its attacks, and what it adds to them."""

from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.ai.strategy import Choice
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.red_storm.ai.general import reasons
from maproom.core.games.red_storm.ai.general.forces import force_of
from maproom.core.games.red_storm.ai.general.ground import Command, Ground, ground_for
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import combat, retreats, units
from maproom.core.games.red_storm.state import Position

_KEEPS_CHOICE = 0.7  # a unit attacks later for having a second target, by this share of that attack's worth
_BREAKTHROUGH = 0.5  # an attack that could let a unit through is worth this share more
_STRIKE_THAT_STAYS = 1.3  # a strike drives no one out, so it is worth this much more where ground attacks don't either
_HELICOPTER_RISK = 0.3  # in hits: the least gain for which it is risked
_HELICOPTER_TURNS = 3  # with no more than this left, it is risked for any gain


class _Attack(NamedTuple):
    """A unit's best attack. They sort by priority."""

    priority: float
    unit: str
    target: str


def strike(index: Index, position: Position, command: Command, moves: Sequence[Move]) -> Choice:
    ground = ground_for(index, position, command)
    areas = [move.split()[1] for move in moves if move.startswith("strike")]
    if not areas:
        bombings = [move for move in moves if move.startswith("bomb")]
        if bombings:
            return Choice(bombings[0], "hits the only target in range")
        return Choice(FINISH, "has no air strike left to make")

    def worth(area: str) -> float:
        if retreats.stands_fast(index, area) or ground.enemy_stacks[area][0].hits_left == 1:
            return ground.target_worth(area) * _STRIKE_THAT_STAYS
        return ground.target_worth(area)

    target = max(areas, key=worth)
    return Choice(f"strike {target}", reasons.for_strike(index, position, command, ground, target))


def attack(index: Index, position: Position, command: Command) -> Choice:
    """An attacker risks nothing, so every unit attacks. What matters is where, and in what order."""
    ground = ground_for(index, position, command)
    ready = combat.legal_attacks(index, position, command.side)
    if not ready:
        return Choice(FINISH, "has no unit left that can attack")
    _, unit, target = max(_best_attack(index, position, ground, unit, targets) for unit, targets in ready.items())
    return Choice(f"attack {unit} {target}", reasons.for_attack(index, position, command, ground, unit, target))


def _best_attack(index: Index, position: Position, ground: Ground, unit: str, targets: Sequence[str]) -> _Attack:
    area = units.area_of(position, unit)
    force = force_of(index, position, unit)
    rear = position.stacks[area][1:]
    options = []
    for target in targets:
        worth = ground.attack_worth(force, area, target)
        can_follow = any(combat.may_break_through(index, position, other, area, target) for other in rear)
        if can_follow and reasons.one_hit_clears(index, ground, target):
            worth *= 1 + _BREAKTHROUGH
        options.append((worth, can_follow, target))
    options.sort(reverse=True)
    worth, can_follow, target = options[0]
    second_best = options[1][0] if len(options) > 1 else 0
    priority = worth - _KEEPS_CHOICE * second_best
    if can_follow and not reasons.one_hit_clears(index, ground, target):
        priority -= worth  # others weaken the target first, so that this one may be the one to clear it
    return _Attack(priority, unit, target)


def commit(index: Index, position: Position, command: Command, moves: Sequence[Move]) -> Choice:
    ground = ground_for(index, position, command)
    unit, target = position.agenda[0].subject
    has_support = "commit support" in moves and _deserves_support(index, position, command, ground, unit, target)
    has_helicopter = "commit helicopter" in moves and _deserves_helicopter(index, position, command, ground)
    aid = combat.Aid(has_support, has_helicopter)
    if aid == combat.NO_AID:
        return Choice("commit nothing", reasons.for_no_aid("commit support" in moves, "commit helicopter" in moves))
    [name] = [name for name, other in combat.AIDS.items() if other == aid]
    return Choice(f"commit {name}", reasons.for_aid(index, position, unit, target, aid))


def _deserves_support(
    index: Index, position: Position, command: Command, ground: Ground, unit: str, target: str
) -> bool:
    """Whether this is among the attacks left that gain most from the markers that can be spared this turn."""
    side = command.side
    turns_left = index.scenario.turns - position.turn
    in_hand = position.support[side] + position.support_spent
    even_share = (in_hand + turns_left * index.armies[side].support_a_turn) / (turns_left + 1)
    allowance = min(even_share * max(command.doctrine.support, 1), in_hand, index.scenario.combat.support_limit)

    def gain(attacker: str, area: str) -> float:
        return _gain_from(index, position, ground, attacker, area, combat.AIDS["support"])

    own_gain = gain(unit, target)
    better_attacks = 0
    for other, targets in combat.legal_attacks(index, position, side).items():
        if other != unit and max(gain(other, area) for area in targets) > own_gain:
            better_attacks += 1
    return position.support_spent + better_attacks < round(allowance)


def _deserves_helicopter(index: Index, position: Position, command: Command, ground: Ground) -> bool:
    unit, target = position.agenda[0].subject
    gain = _gain_from(index, position, ground, unit, target, combat.AIDS["helicopter"])
    is_last_chance = index.scenario.turns - position.turn <= _HELICOPTER_TURNS or units.hits_left(position, unit) == 1
    return gain > (0 if is_last_chance else _HELICOPTER_RISK * command.doctrine.hit)


def _gain_from(index: Index, position: Position, ground: Ground, unit: str, target: str, aid: combat.Aid) -> float:
    force = force_of(index, position, unit)
    area = units.area_of(position, unit)
    return ground.attack_worth(force, area, target, aid) - ground.attack_worth(force, area, target)

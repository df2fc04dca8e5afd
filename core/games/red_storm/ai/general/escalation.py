"""Chemical and nuclear war, weighed by what they cost and what the enemy would do in reply."""

from collections.abc import Sequence

from maproom.core.ai.strategy import Choice
from maproom.core.engine.english import counted
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.games.red_storm.ai.general.ground import CITY, Command, Ground, ground_for
from maproom.core.games.red_storm.display.names import area_name
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import chemicals, nuclear, units
from maproom.core.games.red_storm.scenario import ENEMY, NATO, PACT
from maproom.core.games.red_storm.state import Position

_GAS_WORTH = {PACT: 0.05, NATO: 0.02}  # in VP, for each stack that is in contact in each turn
_HEAVY_FIGHTING = 8  # stacks in contact
_GAS_IN_NUCLEAR_WAR = 2  # times its usual worth, with half the strikers gone and no way round the enemy
_DESERTER_COST = 0.4
_NUCLEAR_TURNS = 1  # it thinks of nuclear war only with this many turns to come, or fewer
_MEAN_HITS = {"plain": 4 / 3, "boosted": 3 / 2}
_KEPT_SHARE = 0.7  # of a nuked city's worth, since no garrison may stay in it
_HIT_WORTH = {PACT: 0.28, NATO: 0.04}  # in VP, for a hit that this side gives
_SPOILED_ATTACK = 0.2  # in VP, for driving a stack away from a city before it attacks


def is_time_for_gas(index: Index, position: Position, side: Side) -> bool:
    """Whether chemicals would repay their cost now.

    Those that run out are kept until the fighting is heavy, or the war is nuclear.
    """
    enemy = ENEMY[side]
    last_turn = chemicals.last_turn(index, position)
    attackers = _attackers(index, position, side)
    if last_turn < index.scenario.turns and attackers < _HEAVY_FIGHTING and not position.declarer:
        return False
    gain_a_turn = _GAS_WORTH[side] * attackers
    if enemy == NATO and enemy not in position.chemical:  # its reply is free
        gain_a_turn -= _GAS_WORTH[enemy] * _attackers(index, position, enemy)
    if position.declarer:
        gain_a_turn *= _GAS_IN_NUCLEAR_WAR
    cost = chemicals.cost(index, position, side) + _DESERTER_COST * len(chemicals.deserters(index, position, side))
    return gain_a_turn * (last_turn - position.turn + 1) > cost


def _attackers(index: Index, position: Position, side: Side) -> int:
    return len(units.areas_held(index, position, side) & units.areas_beside_enemy(index, position, side))


def gas(index: Index, position: Position, side: Side) -> Choice:
    cost = chemicals.cost(index, position, side)
    if cost == 0:
        return Choice("declare chemical", "costs no VP, and adds to every attack")
    attackers = _attackers(index, position, side)
    return Choice("declare chemical", f"should repay its {cost} VP, with {counted(attackers, 'stack')} in contact")


def is_nuclear_war_thinkable(index: Index, position: Position, command: Command) -> bool:
    """Whether the end is near, and the cities that launches could open would repay the declaration.

    Earlier, it would only halve the air forces, slow the advance, and leave ruins that the enemy walks back into.
    """
    if not nuclear.may_declare(index, position) or index.scenario.turns - position.turn > _NUCLEAR_TURNS:
        return False
    cities = [city for city in index.scenario.cities if _opens_city(index, position, command.side, city)]
    return len(cities) * CITY > nuclear.DECLARATION_COST


def declare_nuclear(index: Index, position: Position, side: Side) -> Choice:
    cities = [city for city in index.scenario.cities if _opens_city(index, position, side, city)]
    return Choice("declare nuclear", f"could empty {len(cities)} cities within reach, while there is still time")


def _opens_city(index: Index, position: Position, side: Side, area: str) -> bool:
    """Whether a launch would empty an enemy city that the side's units could still pass through this turn."""
    if area not in index.cities or nuclear.is_own_city(index, side, area) or nuclear.points_aimed_at(position, area):
        return False
    if position.active != side or position.moving_first or area not in units.areas_held(index, position, ENEMY[side]):
        return False
    held = units.areas_held(index, position, side)
    return any(near in held and (near, area) not in index.rivers for near in index.borders[area])


def launch(index: Index, position: Position, command: Command, moves: Sequence[Move]) -> Choice:
    """The best launch, if it is worth the VP that it costs. A cost is shared with the free launches that it unlocks."""
    side = command.side
    ground = ground_for(index, position, command)
    launches = [move.split()[1:] for move in moves if move != FINISH]
    if not launches:
        return Choice(FINISH)
    worth, area, warhead = max(
        (_launch_worth(index, position, command, ground, area, warhead), area, warhead) for area, warhead in launches
    )
    free_launches = min(nuclear.total_points(position, side) // 2, nuclear.points_left(position, side)) - 1
    cost = nuclear.next_launch_cost(position, side) / (1 + free_launches)
    if worth < cost:
        return Choice(FINISH, "saves the VP, as no target is worth them")
    name = area_name(index, area)
    if _opens_city(index, position, side, area):
        return Choice(f"launch {area} {warhead}", f"empties {name}, for a unit to pass through and take")
    return Choice(f"launch {area} {warhead}", f"hits every unit in {name}, and drives out the survivors")


def _launch_worth(index: Index, position: Position, command: Command, ground: Ground, area: str, warhead: str) -> float:
    side = command.side
    stack = ground.enemy_stacks[area]
    earlier = nuclear.points_aimed_at(position, area)
    hits = sum(min(_MEAN_HITS[warhead], max(force.hits_left - earlier * _MEAN_HITS["plain"], 0)) for force in stack)
    hit_worth = _HIT_WORTH[side] * ground.later
    worth = hits * hit_worth
    if _opens_city(index, position, side, area):
        worth += CITY * _KEPT_SHARE
    is_beside_city = any(near in index.cities and position.control[near] == side for near in index.borders[area])
    if position.active != side and is_beside_city and not earlier:
        worth += _SPOILED_ATTACK
    return worth

"""A general's choices before the fighting: its fighters, its assets, and whether to attack or to move first."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.strategy import Choice
from maproom.core.engine.english import counted
from maproom.core.engine.game import Move
from maproom.core.games.red_storm.ai.general import escalation
from maproom.core.games.red_storm.ai.general.forces import force_of
from maproom.core.games.red_storm.ai.general.ground import Command, Ground, ground_for
from maproom.core.games.red_storm.display.names import area_name
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import combat, units
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.state import Position

_FIGHTER_SPREAD = 1.5  # how far its fighters may be from their average, as a fixed number could be outbid
_RIVER_CROSSING = 0.01  # the worth of an engineer to a unit at a major river


def allot(position: Position, command: Command, random: Random) -> Choice:
    air_units = position.air[command.side]
    wanted = command.doctrine.fighters * air_units + random.uniform(-_FIGHTER_SPREAD, _FIGHTER_SPREAD)
    contests = random.random() < command.doctrine.contest
    fighters = min(max(round(wanted), 1), air_units) if contests else 0
    if fighters == 0:
        return Choice("fighters 0", "keeps out of the dogfight, and at least half the strikers fly")
    return Choice(
        f"fighters {fighters}", f"may halve the enemy's strikers, and leaves {air_units - fighters} to strike"
    )


def give(index: Index, position: Position, command: Command, moves: Sequence[Move]) -> Choice:
    """The next order, by habit."""
    choice = preparation(index, position, command, moves)
    return choice or begin(index, position, command, better_first_step(index, position, command))


def preparation(index: Index, position: Position, command: Command, moves: Sequence[Move]) -> Choice | None:
    """The next order that is worth giving before the side begins."""
    if "declare chemical" in moves and escalation.is_time_for_gas(index, position, command.side):
        return escalation.gas(index, position, command.side)
    return _attachment(index, position, command, moves)


def _attachment(index: Index, position: Position, command: Command, moves: Sequence[Move]) -> Choice | None:
    """The asset that adds most, on a unit that is beside the enemy and likely to last."""
    attachments = [move.split()[1:] for move in moves if move.startswith("attach")]
    if not attachments:
        return None
    ground = ground_for(index, position, command)
    gain, unit, asset = max((_gain(index, position, ground, unit, asset), unit, asset) for unit, asset in attachments)
    if gain <= 0:
        return None
    area = area_name(index, units.area_of(position, unit))
    if asset == "engineer" and "engineers" in index.house_rules:
        return Choice(f"attach {unit} {asset}", f"lets it cross the major river at {area} freely")
    return Choice(f"attach {unit} {asset}", f"adds most to the attacks from {area}, for as long as the unit may last")


def _gain(index: Index, position: Position, ground: Ground, unit: str, asset: str) -> float:
    area = units.area_of(position, unit)
    if not ground.targets(area):
        return 0
    force = force_of(index, position, unit)
    spare_hits = force.hits_left - 1
    is_in_front = units.front_unit(position, area) == unit
    if asset == "engineer" and "engineers" in index.house_rules:
        is_at_river = any(index.has_major_river(area, near) for near in index.borders[area])
        return _RIVER_CROSSING * spare_hits if is_at_river and not is_in_front else 0
    if not is_in_front:
        return 0
    equipped = force._replace(attacker=force.attacker._replace(asset=units.asset_named(asset)))
    aid = combat.Aid(support=False, helicopter=asset == "helicopter")
    best = max(ground.attack_worth(equipped, area, target, aid) for target in ground.targets(area))
    return (best - ground.best_attack_worth(force, area)) * spare_hits


def better_first_step(index: Index, position: Position, command: Command) -> str:
    """Attacking first lets a side move into what it has cleared. Moving first may bring more units to bear."""
    routes = RouteFinder(index, position, command.side)
    stacks = units.stacks_of(index, position, command.side)
    within_reach = set(stacks)
    for area, stack in stacks.items():
        within_reach.update(routes.reach(stack[0], area, fast=False))
    possible = min(len(routes.beside_enemy & within_reach), sum(map(len, stacks.values())))
    ready = len(routes.beside_enemy.intersection(stacks))
    return "attack" if ready >= command.doctrine.first_attack * possible else "movement"


def begin(index: Index, position: Position, command: Command, first_step: str) -> Choice:
    ready = counted(len(combat.legal_attacks(index, position, command.side)), "unit")
    if first_step == "attack":
        return Choice("begin attack", f"has {ready} ready to attack, and can then move into what is cleared")
    return Choice("begin movement", f"has {ready} ready to attack, and moving first may bring up more")


def convoy_loss(position: Position, moves: Sequence[Move]) -> Choice:
    move = min(moves, key=lambda move: units.current_rating(position, move.split()[1]))
    return Choice(move, "keeps the stronger division whole")


def convoy_asset() -> Choice:
    return Choice("take armour", "adds to attacks, and can't be shot down")

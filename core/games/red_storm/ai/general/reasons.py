"""Why a general makes a move, in words for hints. Each says only what the position shows."""

from maproom.core.engine.english import counted
from maproom.core.games.red_storm.ai.general.forces import force_of, hit_chance
from maproom.core.games.red_storm.ai.general.ground import NEAR, Command, Ground
from maproom.core.games.red_storm.display.names import area_name, area_names
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import combat, retreats, units
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.state import Position


def one_hit_clears(index: Index, ground: Ground, target: str) -> bool:
    """Whether one hit by a ground attack would empty an area, taking a hidden unit to be a typical one."""
    if retreats.stands_fast(index, target):
        return ground.hits_left_in(target) == 1
    return len(ground.enemy_stacks[target]) == 1


def for_march(index: Index, position: Position, command: Command, ground: Ground, unit: str, end: str) -> str:
    start = units.area_of(position, unit)
    if not ground.lost_cities.issubset(position.stacks):
        routes = RouteFinder(index, position, command.side)
        path = routes.best_route(unit, start, end).path if end in routes.reach(unit, start) else ()
        cities = [area for area in path if area in ground.lost_cities]
        if cities:
            return f"takes {area_names(index, cities)}, left undefended"
    is_leaving = ground.targets(start) and not ground.targets(end)
    is_guarding = end in index.cities or (ground.cities_behind(end) and end not in position.stacks)
    if is_leaving and not is_guarding:
        return f"breaks contact with the enemy in {area_names(index, ground.targets(start))}"
    return for_standing(index, position, command, ground, unit, end)


def for_standing(index: Index, position: Position, command: Command, ground: Ground, unit: str, area: str) -> str:
    """What a unit would do in an area that it is not yet in."""
    name = area_name(index, area)
    distance = ground.distance_to_enemy(area)
    has_company = area in position.stacks
    if area in index.cities and ground.chance_of_raid(area):
        verb = "strengthens the garrison of" if has_company else "garrisons"
        threat = "next to it" if distance == 1 else f"{distance} areas away"
        return f"{verb} {name}, with the enemy {threat}" + _for_aim(command, area)
    if area in ground.to_hold and distance <= NEAR:
        return f"keeps the enemy out of {name}" + _for_aim(command, area)
    screened = ground.cities_behind(area) if distance <= NEAR and not has_company else []
    is_defending = index.territory[area] == command.side and not ground.is_before_attacks
    if screened and (is_defending or distance > 1):
        return f"screens {area_names(index, screened)}"
    if distance == 1:
        force = force_of(index, position, unit)
        target = max(ground.targets(area), key=lambda target: ground.attack_worth(force, area, target))
        verb = "adds a second rank against" if has_company else "lines up an attack on"
        return f"{verb} {area_name(index, target)}" + _for_aim(command, target)
    return _for_approach(index, position, command, ground, unit, area)


def _for_approach(index: Index, position: Position, command: Command, ground: Ground, unit: str, area: str) -> str:
    start = units.area_of(position, unit)
    if start and ground.objective:
        steps = index.distances[ground.objective]
        if steps.get(area, 0) < steps.get(start, 0):
            return f"closes on {area_name(index, ground.objective)}" + _for_aim(command, ground.objective)
    if not ground.enemy_stacks:
        return "has no enemy left to fear"
    distance = ground.distance_to_enemy(area)
    if distance < ground.distance_to_enemy(start):
        return f"comes up towards the front, {distance} areas from the enemy"
    return f"stands in reserve, {distance} areas from the enemy"


def for_bridge(index: Index, position: Position, unit: str, far_bank: str, served: int) -> str:
    river = index.rivers[units.area_of(position, unit), far_bank]
    return f"gets {counted(served, 'more unit')} over the {river.name} this turn"


def for_relief(index: Index, position: Position, ground: Ground, unit: str, area: str) -> str:
    front = force_of(index, position, units.front_unit(position, area))
    if ground.front_worth(force_of(index, position, unit), area) > ground.front_worth(front, area):
        return f"has the better attack from {area_name(index, area)}"
    return "can take more hits than the unit in front"


def for_staying(index: Index, ground: Ground, area: str) -> str:
    screened = ground.cities_behind(area)
    if screened:
        return f"takes a hit, and so still screens {area_names(index, screened)}"
    return f"takes a hit, which costs less than giving up {area_name(index, area)}"


def for_breakthrough(index: Index, position: Position, ground: Ground, unit: str, area: str) -> str:
    taking = f"takes {area_name(index, area)}"
    targets = ground.targets(area)
    if targets and unit not in position.attacked:
        return f"{taking}, and can attack {area_names(index, targets)} from there"
    return f"{taking} before the enemy can fill the gap"


def for_strike(index: Index, position: Position, command: Command, ground: Ground, target: str) -> str:
    name = area_name(index, target)
    if _is_known(position, target) and ground.hits_left_in(target) == 1:
        return f"empties {name} if it hits" + _for_aim(command, target)
    if target in index.cities:
        return _for_siege(index, position, ground, target) + _for_aim(command, target)
    return f"weakens the front unit in {name} before the ground attacks" + _for_aim(command, target)


def _for_siege(index: Index, position: Position, ground: Ground, city: str) -> str:
    name = area_name(index, city)
    if _is_known(position, city):
        return f"wears down {name}, whose garrison has {counted(ground.hits_left_in(city), 'hit')} left"
    return f"wears down {name}, which must be emptied before it can be taken"


def for_attack(index: Index, position: Position, command: Command, ground: Ground, unit: str, target: str) -> str:
    name = area_name(index, target)
    is_sure = _is_known(position, target) or not retreats.stands_fast(index, target)
    if not (is_sure and one_hit_clears(index, ground, target)):
        if retreats.stands_fast(index, target):
            return _for_siege(index, position, ground, target) + _for_aim(command, target)
        return f"leaves one unit alone in {name} if it hits" + _for_aim(command, target)
    area = units.area_of(position, unit)
    if any(combat.may_break_through(index, position, rear, area, target) for rear in position.stacks[area][1:]):
        return f"opens {name} to a breakthrough if it hits" + _for_aim(command, target)
    return f"empties {name} if it hits" + _for_aim(command, target)


def for_no_aid(has_support: bool, has_helicopter: bool) -> str:
    """By what could have been added to the attack."""
    if has_support:
        return "keeps the support markers for attacks that gain more from them"
    if has_helicopter:
        return "would gain too little to risk the helicopter"
    return "has nothing that it could add"


def for_aid(index: Index, position: Position, unit: str, target: str, aid: combat.Aid) -> str:
    attacker = force_of(index, position, unit).attacker
    area = units.area_of(position, unit)
    alone = hit_chance(index, attacker, area, target)
    return f"raises the chance of a hit from {alone:.0%} to {hit_chance(index, attacker, area, target, aid):.0%}"


def _is_known(position: Position, area: str) -> bool:
    return all(unit in position.faces for unit in position.stacks[area])


def _for_aim(command: Command, area: str) -> str:
    aim = command.aim
    return f", for {aim.name}" if aim and area in aim.take + aim.hold else ""

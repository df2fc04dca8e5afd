"""The numbers by which a position is valued. They use only what both sides can see."""

from math import sqrt

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.ai.general.forces import typical_face
from maproom.core.games.red_storm.ai.general.ground import ONE_MOVE
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units, victory
from maproom.core.games.red_storm.scenario import ENEMY, NATO, PACT, SIDES
from maproom.core.games.red_storm.state import Position
from maproom.core.maps.paths import distances

_LEAST_SPREAD = 0.3  # in VP, with no time left
_SPREAD_BY_ROOT_OF_TURNS = 0.7
_FULL_WORTH_TURNS = 6  # with fewer than this left, forces have less time to tell
_FIGHTING_STEPS = ("player-turn", "orders", "attack-step", "attacks", "open-strikes")
_MOVING_STEPS = ("player-turn", "orders", "movement-step", "movement")


def features(index: Index, position: Position) -> dict[str, float]:
    """Each is something that adds to the Pact's final lead, divided by how far that lead may yet swing."""
    return {name: amount / spread(index, position) for name, amount in _prospects(index, position).items()}


def margin(index: Index, position: Position) -> float:
    """How far the Pact's lead is above the middle of a draw."""
    needed = index.scenario.victory
    return victory.pact_lead(index, position) - (needed.pact + needed.nato) / 2


def spread(index: Index, position: Position) -> float:
    """Roughly how far the lead may yet swing, in VP."""
    turns = sum(_turns_to_come(index, position, side, _FIGHTING_STEPS) for side in SIDES) / len(SIDES)
    return _LEAST_SPREAD + _SPREAD_BY_ROOT_OF_TURNS * sqrt(turns)


def _prospects(index: Index, position: Position) -> dict[str, float]:
    attacks = {side: _turns_to_come(index, position, side, _FIGHTING_STEPS) for side in SIDES}
    lasting = min(attacks[PACT] / _FULL_WORTH_TURNS, 1)
    found = {
        "margin": margin(index, position),
        "time": attacks[PACT],
        "lasting": lasting,
        "cities_left": lasting * _cities_left(index, position),
        "ground": lasting * sum(holder == PACT for holder in position.control.values()),
    }
    for side in SIDES:
        stacks = units.stacks_of(index, position, side)
        on_map = [unit for stack in stacks.values() for unit in stack]
        found[f"{side}_hits"] = lasting * sum(_hits_left(index, position, unit) for unit in on_map)
        found[f"{side}_air"] = lasting * position.air[side]
        found[f"{side}_gas"] = _turns_of_gas(index, position, side, attacks[side])
        contact = units.areas_beside_enemy(index, position, side).intersection(stacks)
        found[f"{side}_to_attack"] = _is_due(position, side, _FIGHTING_STEPS) * len(contact)
        if _turns_to_come(index, position, side, _MOVING_STEPS):
            found |= _threats(index, position, side, attacks[side])
    return found


def _threats(index: Index, position: Position, side: Side, attacks: int) -> dict[str, float]:
    """The enemy's cities that a side could walk into, and those that it is wearing down."""
    distance_from_side = distances(index.borders, units.areas_held(index, position, side))
    guarded = units.areas_beside_enemy(index, position, side)
    open_cities = 0
    sieges = 0.0
    for city in index.scenario.cities:
        distance = distance_from_side.get(city)
        if position.control[city] != ENEMY[side] or distance is None:
            continue
        garrison = sum(_hits_left(index, position, unit) for unit in position.stacks.get(city, ()))
        if garrison and distance == 1 and attacks:
            sieges += 1 / garrison
        elif not garrison and distance <= ONE_MOVE:
            ways_in = [near for near in index.borders[city] if distance_from_side[near] == distance - 1]
            open_cities += distance == 1 or not guarded.issuperset(ways_in)
    return {f"open_to_{side}": open_cities, f"{side}_sieges": sieges}


def _cities_left(index: Index, position: Position) -> int:
    return sum(position.control[city] == NATO == index.territory[city] for city in index.cities)


def _hits_left(index: Index, position: Position, unit: str) -> int:
    """A hidden unit counts as a typical one, even if the position has its face."""
    hits = position.hits.get(unit, 0)
    face = position.faces[unit] if unit in position.revealed else typical_face(index, index.side[unit], hits)
    return units.hits_to_destroy(face) - hits


def _turns_to_come(index: Index, position: Position, side: Side, steps: tuple[str, ...]) -> int:
    """The player turns in which a side has one of these steps still to finish."""
    return index.scenario.turns - position.turn + _is_due(position, side, steps)


def _is_due(position: Position, side: Side, steps: tuple[str, ...]) -> bool:
    """In this turn."""
    return any(step.side == side and step.name in steps for step in position.agenda)


def _turns_of_gas(index: Index, position: Position, side: Side, attacks: int) -> int:
    if side not in position.chemical:
        return 0
    turns_without = index.scenario.turns - position.chemicals_until.get(side, index.scenario.turns)
    return max(attacks - turns_without, 0)

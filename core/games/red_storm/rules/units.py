"""Units: their faces, where they stand, their hits and their supply."""

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules.steps import Play
from maproom.core.games.red_storm.scenario import ENEMY, STACKING
from maproom.core.games.red_storm.state import Position
from maproom.core.maps.paths import reach_over


def rating(face: str) -> int:
    return int(face[1])


def is_armour(face: str) -> bool:
    return face[0] == "A"


def endurance(face: str) -> int:
    """The hits that destroy it."""
    return max(1, min(3, rating(face) - 1))


def area_of(position: Position, unit: str) -> str | None:
    return next((area for area, stack in position.stacks.items() if unit in stack), None)


def held_by(index: Index, position: Position, side: Side) -> dict[str, tuple[str, ...]]:
    """A side's stacks, in map order."""
    return {
        area: stack for area in index.areas if (stack := position.stacks.get(area)) and index.side[stack[0]] == side
    }


def beside_enemy(index: Index, position: Position, side: Side) -> frozenset[str]:
    return frozenset(near for area in held_by(index, position, ENEMY[side]) for near in index.borders[area])


def has_room(index: Index, position: Position, side: Side, area: str) -> bool:
    stack = position.stacks.get(area, ())
    return not stack or (len(stack) < STACKING and index.side[stack[0]] == side)


def has_engineer(position: Position, side: Side, unit: str, one: str, other: str) -> bool:
    """Its own, or a friendly bridge between these areas."""
    return position.assets.get(unit) == "engineer" or any(
        bridge.side == side and {one, other} == {*bridge.areas} for bridge in position.bridges
    )


def supplied_areas(index: Index, position: Position, side: Side) -> frozenset[str]:
    army = index.armies[side]
    return reach_over(
        index.borders, (*army.entries, *army.sources), {a for a, holder in position.control.items() if holder == side}
    )


def check_isolation(play: Play, side: Side) -> None:
    index, position = play.index, play.position
    supplied = supplied_areas(index, position, side)
    cut_off = {
        unit: area for area, stack in held_by(index, position, side).items() if area not in supplied for unit in stack
    }
    for unit, area in cut_off.items():
        if unit not in position.isolated:
            play.tell("isolated", side, unit, area)
    position.isolated = frozenset(unit for unit in position.isolated if index.side[unit] != side).union(cut_off)


def lift(position: Position, unit: str) -> None:
    if area := area_of(position, unit):
        position.stacks[area] = tuple(each for each in position.stacks[area] if each != unit)
        if not position.stacks[area]:
            del position.stacks[area]


def go(play: Play, unit: str, *path: str) -> None:
    """It takes each area that it enters, and ends at the rear of the last."""
    position, side = play.position, play.index.side[unit]
    lift(position, unit)
    position.stacks[path[-1]] = (*position.stacks.get(path[-1], ()), unit)
    for area in path:
        if position.control[area] != side:
            position.control[area] = side
            play.tell("takes-city" if area in play.index.cities else "takes", side, unit, area)
        for bridge in [each for each in position.bridges if each.side != side and area in each.areas]:
            position.bridges = tuple(each for each in position.bridges if each != bridge)
            play.tell("bridge-lost", bridge.side, "", " ".join(bridge.areas))


def hit(play: Play, unit: str, hits: int = 1) -> bool:
    """Says whether the unit survives."""
    position = play.position
    position.hits[unit] = position.hits.get(unit, 0) + hits
    if position.hits[unit] >= endurance(position.faces[unit]):
        destroy(play, unit)
    return unit not in position.destroyed


def destroy(play: Play, unit: str, how: str = "destroyed") -> None:
    position = play.position
    play.tell(how, play.index.side[unit], f"{unit} {position.faces[unit]}", area_of(position, unit) or "")
    lift(position, unit)
    position.hits.pop(unit, None)
    position.assets.pop(unit, None)
    position.destroyed, position.revealed = position.destroyed | {unit}, position.revealed | {unit}
    position.isolated, position.waiting = position.isolated - {unit}, position.waiting - {unit}

"""Units: their faces, where they stand, their hits and their supply."""

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Box
from maproom.core.games.red_storm.rules.steps import Play
from maproom.core.games.red_storm.scenario import ENEMY, STACKING
from maproom.core.games.red_storm.state import Position
from maproom.core.maps.paths import reach


def rating(face: str) -> int:
    return int(face[1])


def is_armour(face: str) -> bool:
    return face[0] == "A"


def endurance(face: str) -> int:
    """The hits that destroy it."""
    return max(1, min(3, rating(face) - 1))


def area_of(now: Position, unit: str) -> str | None:
    return next((area for area, stack in now.stacks.items() if unit in stack), None)


def held_by(box: Box, now: Position, side: Side) -> dict[str, tuple[str, ...]]:
    """A side's stacks, in map order."""
    return {area: stack for area in box.areas if (stack := now.stacks.get(area)) and box.side[stack[0]] == side}


def beside_enemy(box: Box, now: Position, side: Side) -> frozenset[str]:
    return frozenset(near for area in held_by(box, now, ENEMY[side]) for near in box.borders[area])


def has_room(box: Box, now: Position, side: Side, area: str) -> bool:
    stack = now.stacks.get(area, ())
    return not stack or (len(stack) < STACKING and box.side[stack[0]] == side)


def has_engineer(now: Position, side: Side, unit: str, one: str, other: str) -> bool:
    """Its own, or a friendly bridge between these areas."""
    return now.assets.get(unit) == "engineer" or any(
        bridge.side == side and {one, other} == {*bridge.areas} for bridge in now.bridges
    )


def supplied_areas(box: Box, now: Position, side: Side) -> frozenset[str]:
    army = box.armies[side]
    return reach(
        box.borders, (*army.entries, *army.sources), {a for a, holder in now.control.items() if holder == side}
    )


def check_isolation(play: Play, side: Side) -> None:
    box, now = play.box, play.now
    supplied = supplied_areas(box, now, side)
    cut_off = {unit: area for area, stack in held_by(box, now, side).items() if area not in supplied for unit in stack}
    for unit, area in cut_off.items():
        if unit not in now.isolated:
            play.tell("isolated", side, unit, area)
    now.isolated = frozenset(unit for unit in now.isolated if box.side[unit] != side).union(cut_off)


def lift(now: Position, unit: str) -> None:
    if area := area_of(now, unit):
        now.stacks[area] = tuple(each for each in now.stacks[area] if each != unit)
        if not now.stacks[area]:
            del now.stacks[area]


def go(play: Play, unit: str, *path: str) -> None:
    """It takes each area that it enters, and ends at the rear of the last."""
    now, side = play.now, play.box.side[unit]
    lift(now, unit)
    now.stacks[path[-1]] = (*now.stacks.get(path[-1], ()), unit)
    for area in path:
        if now.control[area] != side:
            now.control[area] = side
            play.tell("takes-city" if area in play.box.cities else "takes", side, unit, area)
        for bridge in [each for each in now.bridges if each.side != side and area in each.areas]:
            now.bridges = tuple(each for each in now.bridges if each != bridge)
            play.tell("bridge-lost", bridge.side, "", " ".join(bridge.areas))


def hit(play: Play, unit: str, hits: int = 1) -> bool:
    """Says whether the unit survives."""
    now = play.now
    now.hits[unit] = now.hits.get(unit, 0) + hits
    if now.hits[unit] >= endurance(now.faces[unit]):
        destroy(play, unit)
    return unit not in now.destroyed


def destroy(play: Play, unit: str, how: str = "destroyed") -> None:
    now = play.now
    play.tell(how, play.box.side[unit], f"{unit} {now.faces[unit]}", area_of(now, unit) or "")
    lift(now, unit)
    now.hits.pop(unit, None)
    now.assets.pop(unit, None)
    now.destroyed, now.revealed = now.destroyed | {unit}, now.revealed | {unit}
    now.isolated, now.waiting = now.isolated - {unit}, now.waiting - {unit}

"""Units on the map: their strength, zones of control, stacking and losses."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules.board import Hexes
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, Leader
from maproom.core.games.no_retreat.state import NOBODY, Place, Position
from maproom.core.maps.hex_map import distance

if TYPE_CHECKING:
    from maproom.core.games.no_retreat.rules.steps import Play


def leader(box: Box, now: Position, side: Side) -> Leader:
    return box.leaders[side][-1 if side in now.replaced else 0]


def stance_has(box: Box, now: Position, what: str) -> bool:
    """Soviets that have invaded stay, even if their stance goes back."""
    reached = now.stance_reached if what == "soviets" else now.stance
    return any(each.brings == what for each in box.scenario.stance.boxes[: reached + 1])


def on_map(box: Box, now: Position, side: Side) -> list[str]:
    return [unit for unit in box.army[side] if unit in now.at]


def at_war(box: Box, now: Position, side: Side) -> list[str]:
    """A side's units on the map, but for neutrals and for Soviets who have yet to invade."""
    idle = now.neutrals | {
        n.id for n in box.nations.values() if n.role == "soviet" and not stance_has(box, now, "soviets")
    }
    return [unit for unit in box.army[side] if unit in now.at and box.units[unit].nation not in idle]


def stacks(now: Position, units: Iterable[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for unit in units:
        found[now.at[unit]].append(unit)
    return dict(found)


def units_in(now: Position, *hexes: str) -> list[str]:
    return sorted(unit for unit, place in now.at.items() if place in hexes)


def occupied(box: Box, now: Position, side: Side) -> Hexes:
    return box.board.mask(now.at[unit] for unit in box.army[side] if unit in now.at)


def zoc(box: Box, now: Position, side: Side, *, weak: bool = False) -> Hexes:
    """A side's full zones of control; or its weak ones, which only slow the enemy."""
    exerting = (u for u in at_war(box, now, side) if u not in now.unsupplied and (u in box.weak_zoc) == weak)
    return box.board.beside(box.board.mask(map(now.at.__getitem__, exerting)))


def strength(box: Box, now: Position, unit: str, *, attacking: bool = False) -> int:
    info, nation = box.units[unit], box.nation[unit]
    weak = "weak-attack" in info.traits or (nation.role == "minor" and nation.id not in now.effects)
    return max(1, info.sp - (unit in now.reduced) - (attacking and weak))


def out_of_bounds(box: Box, now: Position, unit: str) -> Hexes:
    """The countries that a unit may not enter."""
    board, nation = box.board, box.nation[unit]
    soviet_infantry = nation.role == "soviet" and box.units[unit].kind == "infantry"
    if nation.stays_home or nation.id in now.neutrals or (box.special.comintern and soviet_infantry):
        return board.everywhere & ~board.lands(nation.lands)
    neutral = sum(board.lands(box.nations[each].lands) for each in now.neutrals)
    return (
        neutral if nation.role == "soviet" or (box.special.comintern and nation.side == GERMAN) else neutral | box.ussr
    )


def fits(box: Box, unit: str, others: list[str]) -> bool:
    """Whether a unit may join a friendly stack."""
    stack = [each for each in (*others, unit) if each not in box.forts]
    roles = {box.nation[each].role for each in (*others, unit)}
    room = box.limits.stacking + (not box.free_stacking.isdisjoint(stack))
    return len(stack) <= room and not {"main", "british"} <= roles


def no_room(box: Box, now: Position, unit: str, friends: dict[str, list[str]] | None = None) -> Hexes:
    friends = stacks(now, on_map(box, now, box.side[unit])) if friends is None else friends
    return box.board.mask(place for place, stack in friends.items() if unit not in stack and not fits(box, unit, stack))


def stop(now: Position, place: str) -> None:
    """No Actions affects every unit in its hex."""
    now.no_actions |= set(units_in(now, place))


def put(play: "Play", unit: str, place: str) -> None:
    """A city belongs to its last occupant."""
    box, now = play.box, play.now
    now.at[unit], side = place, box.side[unit]
    now.boxes.pop(unit, None)
    if any(now.at[each] == place for each in now.no_actions):
        stop(now, place)
    if place in now.cities and now.cities[place] != side:
        liberated = box.special.comintern and box.nation[unit].role == "soviet"
        if not (liberated and now.cities[place] == NOBODY):
            now.cities[place] = NOBODY if liberated else side
            play.tell("captures", side, unit, place)


def take_off(play: "Play", unit: str, box_name: Place) -> None:
    now, gone = play.now, {unit}
    del now.at[unit]
    now.boxes[unit] = box_name
    now.no_actions, now.blitzing = now.no_actions - gone, now.blitzing - gone
    now.unsupplied, now.limited = now.unsupplied - gone, now.limited - gone


def lose_step(play: "Play", unit: str) -> None:
    if unit in play.box.two_step and unit not in play.now.reduced:
        play.now.reduced |= {unit}
        play.tell("reduced", play.box.side[unit], unit, play.now.at[unit])
    else:
        eliminate(play, unit, trapped=False)


def eliminate(play: "Play", unit: str, *, trapped: bool) -> None:
    box, now = play.box, play.now
    side, place = box.side[unit], now.at[unit]
    surrenders = trapped or unit in now.unsupplied
    ports = [each for each in box.board.hexes(depots(box)) if now.cities[each] == side]
    if unit in now.limited and ports and not surrenders:
        now.lost_at[unit] = min(ports, key=lambda port: distance(place, port))
    take_off(play, unit, "surrendered" if surrenders else "destroyed")
    now.event_vp += surrenders * box.scenario.victory.surrendered * (1 if side == ALLIED else -1)
    play.tell("surrenders" if surrenders else "destroyed", side, unit, place)


def depots(box: Box) -> Hexes:
    """The cities that give the Allies limited supply."""
    return box.board.ports | (box.board.capital if box.special.capital_supplies else 0)


def enemy_hexes(box: Box, now: Position, side: Side) -> list[str]:
    """Those that hold an enemy who may be attacked."""
    enemies = (unit for unit in on_map(box, now, ENEMY[side]) if box.units[unit].nation not in now.neutrals)
    safe = 0 if side == GERMAN or box.special.comintern else box.ussr
    return sorted({now.at[unit] for unit in enemies if not box.board.bit[now.at[unit]] & safe})

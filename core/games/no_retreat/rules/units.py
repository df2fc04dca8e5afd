"""Units on the map: their strength, zones of control, stacking and losses."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules.board import Hexes
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, Leader
from maproom.core.games.no_retreat.state import NOBODY, Place, Position
from maproom.core.maps.hex_map import distance

if TYPE_CHECKING:
    from maproom.core.games.no_retreat.rules.steps import Play


def leader(index: Index, position: Position, side: Side) -> Leader:
    return index.leaders[side][-1 if side in position.replaced else 0]


def stance_has(index: Index, position: Position, what: str) -> bool:
    """Soviets that have invaded stay, even if their stance goes back."""
    reached = position.stance_reached if what == "soviets" else position.stance
    return any(each.brings == what for each in index.scenario.stance.boxes[: reached + 1])


def on_map(index: Index, position: Position, side: Side) -> list[str]:
    return [unit for unit in index.army[side] if unit in position.at]


def at_war(index: Index, position: Position, side: Side) -> list[str]:
    """A side's units on the map, but for neutrals and for Soviets who have yet to invade."""
    idle = position.neutrals | {
        n.id for n in index.nations.values() if n.role == "soviet" and not stance_has(index, position, "soviets")
    }
    return [unit for unit in index.army[side] if unit in position.at and index.units[unit].nation not in idle]


def stacks(position: Position, units: Iterable[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for unit in units:
        found[position.at[unit]].append(unit)
    return dict(found)


def units_in(position: Position, *hexes: str) -> list[str]:
    return sorted(unit for unit, place in position.at.items() if place in hexes)


def occupied(index: Index, position: Position, side: Side) -> Hexes:
    return index.board.mask(position.at[unit] for unit in index.army[side] if unit in position.at)


def zoc(index: Index, position: Position, side: Side, *, weak: bool = False) -> Hexes:
    """A side's full zones of control; or its weak ones, which only slow the enemy."""
    exerting = (
        u for u in at_war(index, position, side) if u not in position.unsupplied and (u in index.weak_zoc) == weak
    )
    return index.board.beside(index.board.mask(map(position.at.__getitem__, exerting)))


def strength(index: Index, position: Position, unit: str, *, attacking: bool = False) -> int:
    info, nation = index.units[unit], index.nation[unit]
    weak = "weak-attack" in info.traits or (nation.role == "minor" and nation.id not in position.effects)
    return max(1, info.sp - (unit in position.reduced) - (attacking and weak))


def out_of_bounds(index: Index, position: Position, unit: str) -> Hexes:
    """The countries that a unit may not enter."""
    board, nation = index.board, index.nation[unit]
    soviet_infantry = nation.role == "soviet" and index.units[unit].kind == "infantry"
    if nation.stays_home or nation.id in position.neutrals or (index.special.comintern and soviet_infantry):
        return board.everywhere & ~board.lands(nation.lands)
    neutral = sum(board.lands(index.nations[each].lands) for each in position.neutrals)
    return (
        neutral
        if nation.role == "soviet" or (index.special.comintern and nation.side == GERMAN)
        else neutral | index.ussr
    )


def fits(index: Index, unit: str, others: list[str]) -> bool:
    """Whether a unit may join a friendly stack."""
    stack = [each for each in (*others, unit) if each not in index.forts]
    roles = {index.nation[each].role for each in (*others, unit)}
    room = index.limits.stacking + (not index.free_stacking.isdisjoint(stack))
    return len(stack) <= room and not {"main", "british"} <= roles


def no_room(index: Index, position: Position, unit: str, friends: dict[str, list[str]] | None = None) -> Hexes:
    friends = stacks(position, on_map(index, position, index.side[unit])) if friends is None else friends
    return index.board.mask(
        place for place, stack in friends.items() if unit not in stack and not fits(index, unit, stack)
    )


def stop(position: Position, place: str) -> None:
    """No Actions affects every unit in its hex."""
    position.no_actions |= set(units_in(position, place))


def put(play: "Play", unit: str, place: str) -> None:
    """A city belongs to its last occupant."""
    index, position = play.index, play.position
    position.at[unit], side = place, index.side[unit]
    position.boxes.pop(unit, None)
    if any(position.at[each] == place for each in position.no_actions):
        stop(position, place)
    if place in position.cities and position.cities[place] != side:
        liberated = index.special.comintern and index.nation[unit].role == "soviet"
        if not (liberated and position.cities[place] == NOBODY):
            position.cities[place] = NOBODY if liberated else side
            play.tell("captures", side, unit, place)


def take_off(play: "Play", unit: str, box_name: Place) -> None:
    position, gone = play.position, {unit}
    del position.at[unit]
    position.boxes[unit] = box_name
    position.no_actions, position.blitzing = position.no_actions - gone, position.blitzing - gone
    position.unsupplied, position.limited = position.unsupplied - gone, position.limited - gone


def lose_step(play: "Play", unit: str) -> None:
    if unit in play.index.two_step and unit not in play.position.reduced:
        play.position.reduced |= {unit}
        play.tell("reduced", play.index.side[unit], unit, play.position.at[unit])
    else:
        eliminate(play, unit, trapped=False)


def eliminate(play: "Play", unit: str, *, trapped: bool) -> None:
    index, position = play.index, play.position
    side, place = index.side[unit], position.at[unit]
    surrenders = trapped or unit in position.unsupplied
    ports = [each for each in index.board.hexes(depots(index)) if position.cities[each] == side]
    if unit in position.limited and ports and not surrenders:
        position.lost_at[unit] = min(ports, key=lambda port: distance(place, port))
    take_off(play, unit, "surrendered" if surrenders else "destroyed")
    position.event_vp += surrenders * index.scenario.victory.surrendered * (1 if side == ALLIED else -1)
    play.tell("surrenders" if surrenders else "destroyed", side, unit, place)


def depots(index: Index) -> Hexes:
    """The cities that give the Allies limited supply."""
    return index.board.ports | (index.board.capital if index.special.capital_supplies else 0)


def enemy_hexes(index: Index, position: Position, side: Side) -> list[str]:
    """Those that hold an enemy who may be attacked."""
    enemies = (
        unit for unit in on_map(index, position, ENEMY[side]) if index.units[unit].nation not in position.neutrals
    )
    safe = 0 if side == GERMAN or index.special.comintern else index.ussr
    return sorted({position.at[unit] for unit in enemies if not index.board.bit[position.at[unit]] & safe})

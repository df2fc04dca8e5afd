"""Why a move is not legal, in the rules' terms. No reason gives away a secret of the mover's enemy."""

from collections.abc import Sequence

from maproom.core.engine.game import Move, Side
from maproom.core.engine.notation import alternatives
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import chemicals, nuclear, units
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.state import Position


def refusal(index: Index, position: Position, move: Move, legal: Sequence[Move]) -> str:
    """The first rule that a well-formed move breaks or, failing that, what may be played instead."""
    return _broken_rule(index, position, move) or alternatives(legal, move)


def _called(index: Index, unit: str) -> str:
    """A unit's name; or, if it has none, the id that was typed for it."""
    return index.given_names.get(unit, unit)


def _broken_rule(index: Index, position: Position, move: Move) -> str | None:
    step = position.agenda[0]
    match move.split():
        case ["move" | "attack" | "attach" | "bridge", unit, *_] if index.side[unit] != step.side:
            return f"{_called(index, unit)} is not yours"
        case ["move" | "attack" | "attach" | "bridge", unit, *_] if not units.is_on_map(position, unit):
            return f"{_called(index, unit)} is not on the map"
        case ["move", unit, area] if step.name == "movement":
            return _why_no_move(index, position, unit, area)
        case ["attack", unit, area] if step.name == "attacks":
            return _why_no_attack(index, position, unit, area)
        case ["attach", unit, asset] if step.name == "orders":
            return _why_no_asset(index, position, unit, asset)
        case ["declare", "chemical"] if step.name == "orders":
            return _why_no_chemicals(position, step.side)
        case ["declare", "nuclear"]:
            return _why_no_nuclear_war(index, position)
        case ["launch", area, *_] if step.name == "announce":
            return _why_no_launch(index, position, step.side, area)
    return None


def _why_no_move(index: Index, position: Position, unit: str, area: str) -> str:
    finder = RouteFinder(index, position, index.side[unit])
    name = index.areas[area].name
    start = units.area_of(position, unit)
    if area == start:
        return f"{_called(index, unit)} is in {name} already"
    if unit in position.moved:
        return f"{_called(index, unit)} has moved already"
    if area in finder.enemy_areas:
        return f"the enemy holds {name}"
    if area in finder.no_stopping:
        if area in position.marked:
            return f"{name} is nuked, so a unit may only pass through it"
        return f"{name} holds two units already"
    if start in finder.beside_enemy or area in finder.beside_enemy:
        return f"{name} is too far: a unit stops beside the enemy, and fast movement can't start or come there"
    if position.declarer:
        return f"{name} is too far, and nuclear war has ended fast movement"
    if start in finder.refugee_areas or area in finder.refugee_areas:
        return f"{name} is too far, and refugees bar fast movement"
    return f"{name} is beyond the reach of {_called(index, unit)}"


def _why_no_attack(index: Index, position: Position, unit: str, area: str) -> str:
    name = index.areas[area].name
    start = units.area_of(position, unit)
    if units.front_unit(position, start) != unit:
        return f"{_called(index, unit)} is at the rear, and only a front unit attacks"
    if unit in position.attacked:
        return f"{_called(index, unit)} has attacked already"
    if unit in position.hurried:
        return f"{_called(index, unit)} used fast movement, so it can't attack this turn"
    if area not in index.borders[start]:
        return f"{name} is not beside {_called(index, unit)}"
    return f"there is no enemy in {name}"


def _why_no_asset(index: Index, position: Position, unit: str, asset: str) -> str:
    if unit in position.assets:
        return f"{_called(index, unit)} has an asset already"
    if unit in position.isolated:
        return f"{_called(index, unit)} is isolated"
    return f"you have no {asset} left"


def _why_no_chemicals(position: Position, side: Side) -> str:
    if side in position.chemical:
        return "you use chemicals already" if chemicals.are_in_use(position, side) else "your chemicals are used up"
    return "NATO may only reply to chemicals"


def _why_no_nuclear_war(index: Index, position: Position) -> str:
    if "nuclear" not in index.house_rules:
        return "house rule 3, nuclear warfare, is off"
    if position.declarer:
        return "nuclear war has been declared already"
    if position.turn < nuclear.FIRST_TURN:
        return f"nuclear war can't be declared before turn {nuclear.FIRST_TURN}"
    return "nuclear war is declared as your attack step opens, before any strike"


def _why_no_launch(index: Index, position: Position, side: Side, area: str) -> str | None:
    name = index.areas[area].name
    if nuclear.is_own_city(index, side, area):
        return f"{name} is a city of your own territory"
    if area not in units.stacks_of(index, position, ENEMY[side]):
        return f"{name} holds no enemy"
    if nuclear.points_aimed_at(position, area) >= nuclear.MOST_POINTS_ON_AN_AREA:
        return f"at most {nuclear.MOST_POINTS_ON_AN_AREA} points go to one area"
    return None

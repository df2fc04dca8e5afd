"""Why a move is not legal, in the rules' terms. It looks only at the mover's own secrets."""

from collections.abc import Sequence

from maproom.core.engine.english import Reasons, first_that_holds
from maproom.core.engine.game import Move, Side
from maproom.core.engine.notation import alternatives
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import movement, nuclear, units
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.state import Position

"""The first that holds is given."""


def refusal(index: Index, position: Position, move: Move, legal: Sequence[Move]) -> str:
    step, reasons = position.agenda[0], Reasons()
    match step.name, move.split():
        case _, ["move" | "attack" | "attach" | "bridge", unit, *_] if index.side[unit] != step.side:
            return f"{unit} is not yours"
        case _, ["move" | "attack" | "attach" | "bridge", unit, *_] if not units.area_of(position, unit):
            return f"{unit} is not on the map"
        case "movement", ["move", unit, area]:
            reasons = _move(index, position, step.side, unit, area)
        case "attacks", ["attack", unit, area]:
            reasons = _attack(index, position, step.side, unit, area)
        case "orders", ["attach", unit, asset]:
            reasons = {
                f"{unit} has an asset already": unit in position.assets,
                f"{unit} is isolated": unit in position.isolated,
                f"you have no {asset} left": True,
            }
        case "orders", ["declare", "chemical"]:
            reasons = {
                "you use chemicals already": step.side in position.chemical,
                "NATO may only reply to chemicals": True,
            }
        case _, ["declare", "nuclear"]:
            reasons = {
                "house rule 3, nuclear warfare, is off": "nuclear" not in index.rules,
                "nuclear war has been declared already": position.declarer,
                f"nuclear war can't be declared before turn {nuclear.FIRST_TURN}": position.turn < nuclear.FIRST_TURN,
                "nuclear war is declared as your attack step opens, before any strike": True,
            }
        case "announce", ["launch", area, *_]:
            aimed = sum(launch.area == area for launch in position.launches)
            reasons = {
                f"{index.areas[area].name} is a city of your own territory": nuclear.is_spared(index, step.side, area),
                f"{index.areas[area].name} holds no enemy": area
                not in units.held_by(index, position, ENEMY[step.side]),
                f"at most {nuclear.MOST_ON_AN_AREA} points go to one area": aimed >= nuclear.MOST_ON_AN_AREA,
            }
    return first_that_holds(reasons) or alternatives(legal, move)


def _move(index: Index, position: Position, side: Side, unit: str, area: str) -> Reasons:
    ways, name, start = movement.Ways(index, position, side), index.areas[area].name, units.area_of(position, unit)
    return {
        f"{unit} is in {name} already": area == start,
        f"{unit} has moved already": unit in position.moved,
        f"the enemy holds {name}": area in ways.enemy,
        f"{name} is nuked, so a unit may only pass through it": area in position.marked and area in ways.no_stop,
        f"{name} holds two units already": area in ways.no_stop,
        f"{name} is too far: a unit stops beside the enemy, and fast movement can't start or come there": ways.contact
        & {start, area},
        f"{name} is too far, and nuclear war has ended fast movement": position.declarer,
        f"{name} is too far, and refugees bar fast movement": ways.refugees and index.homeland & {start, area},
        f"{name} is beyond the reach of {unit}": True,
    }


def _attack(index: Index, position: Position, side: Side, unit: str, area: str) -> Reasons:
    start, name = units.area_of(position, unit) or "", index.areas[area].name
    return {
        f"{unit} is at the rear, and only a front unit attacks": position.stacks[start][0] != unit,
        f"{unit} has attacked already": unit in position.attacked,
        f"{unit} used fast movement, so it can't attack this turn": unit in position.hurried,
        f"{name} is not beside {unit}": area not in index.borders[start],
        f"there is no enemy in {name}": True,
    }

"""Why a move is not legal, in the rules' terms. It looks only at the mover's own secrets."""

from collections.abc import Sequence

from maproom.core.engine.english import Reasons, first_that_holds
from maproom.core.engine.game import Move, Side
from maproom.core.engine.notation import alternatives
from maproom.core.games.red_storm.index import Box
from maproom.core.games.red_storm.rules import movement, nuclear, units
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.state import Position

"""The first that holds is given."""


def refusal(box: Box, now: Position, move: Move, legal: Sequence[Move]) -> str:
    step, reasons = now.agenda[0], Reasons()
    match step.name, move.split():
        case _, ["move" | "attack" | "attach" | "bridge", unit, *_] if box.side[unit] != step.side:
            return f"{unit} is not yours"
        case _, ["move" | "attack" | "attach" | "bridge", unit, *_] if not units.area_of(now, unit):
            return f"{unit} is not on the map"
        case "movement", ["move", unit, area]:
            reasons = _move(box, now, step.side, unit, area)
        case "attacks", ["attack", unit, area]:
            reasons = _attack(box, now, step.side, unit, area)
        case "orders", ["attach", unit, asset]:
            reasons = {
                f"{unit} has an asset already": unit in now.assets,
                f"{unit} is isolated": unit in now.isolated,
                f"you have no {asset} left": True,
            }
        case "orders", ["declare", "chemical"]:
            reasons = {"you use chemicals already": step.side in now.chemical, "NATO may only reply to chemicals": True}
        case _, ["declare", "nuclear"]:
            reasons = {
                "house rule 3, nuclear warfare, is off": "nuclear" not in box.rules,
                "nuclear war has been declared already": now.declarer,
                f"nuclear war can't be declared before turn {nuclear.FIRST_TURN}": now.turn < nuclear.FIRST_TURN,
                "nuclear war is declared as your attack step opens, before any strike": True,
            }
        case "announce", ["launch", area, *_]:
            aimed = sum(launch.area == area for launch in now.launches)
            reasons = {
                f"{box.areas[area].name} is a city of your own territory": nuclear.is_spared(box, step.side, area),
                f"{box.areas[area].name} holds no enemy": area not in units.held_by(box, now, ENEMY[step.side]),
                f"at most {nuclear.MOST_ON_AN_AREA} points go to one area": aimed >= nuclear.MOST_ON_AN_AREA,
            }
    return first_that_holds(reasons) or alternatives(legal, move)


def _move(box: Box, now: Position, side: Side, unit: str, area: str) -> Reasons:
    ways, name, start = movement.Ways(box, now, side), box.areas[area].name, units.area_of(now, unit)
    return {
        f"{unit} is in {name} already": area == start,
        f"{unit} has moved already": unit in now.moved,
        f"the enemy holds {name}": area in ways.enemy,
        f"{name} is nuked, so a unit may only pass through it": area in now.marked and area in ways.no_stop,
        f"{name} holds two units already": area in ways.no_stop,
        f"{name} is too far: a unit stops beside the enemy, and fast movement can't start or come there": ways.contact
        & {start, area},
        f"{name} is too far, and nuclear war has ended fast movement": now.declarer,
        f"{name} is too far, and refugees bar fast movement": ways.refugees and box.homeland & {start, area},
        f"{name} is beyond the reach of {unit}": True,
    }


def _attack(box: Box, now: Position, side: Side, unit: str, area: str) -> Reasons:
    start, name = units.area_of(now, unit) or "", box.areas[area].name
    return {
        f"{unit} is at the rear, and only a front unit attacks": now.stacks[start][0] != unit,
        f"{unit} has attacked already": unit in now.attacked,
        f"{unit} used fast movement, so it can't attack this turn": unit in now.hurried,
        f"{name} is not beside {unit}": area not in box.borders[start],
        f"there is no enemy in {name}": True,
    }

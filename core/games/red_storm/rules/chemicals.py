"""Chemical warfare, with house rule 2 and without."""

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Box
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.steps import Play
from maproom.core.games.red_storm.scenario import NATO, PACT
from maproom.core.games.red_storm.state import Position

PACT_COST, NATO_FIRST_USE_COST = 1, 2


def may_declare(box: Box, now: Position, side: Side) -> bool:
    return side not in now.chemical and (side == PACT or PACT in now.chemical or "chemical" not in box.rules)


def cost(box: Box, now: Position, side: Side) -> int:
    if "chemical" in box.rules:
        return PACT_COST * (side == PACT)
    return NATO_FIRST_USE_COST * (side == NATO and not now.chemical)


def deserters(box: Box, now: Position, side: Side) -> list[str]:
    """The East Germans who would leave if this side used chemicals."""
    serving = (unit for unit in box.units if box.side[unit] == side == PACT and unit not in now.destroyed)
    return [] if "chemical" in box.rules else [unit for unit in serving if now.faces[unit].endswith("g")]


def declare(play: Play, side: Side) -> None:
    box, now = play.box, play.now
    lost = cost(box, now, side)
    now.penalties[side] += lost
    now.chemical |= {side}
    play.tell("gasses-at-a-cost" if lost else "gasses", side, number=lost)
    for unit in deserters(box, now, side):
        units.destroy(play, unit, "deserts")

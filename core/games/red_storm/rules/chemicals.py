"""Chemical warfare, with house rule 2 and without."""

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.steps import Play
from maproom.core.games.red_storm.scenario import NATO, PACT
from maproom.core.games.red_storm.state import Position

PACT_COST, NATO_FIRST_USE_COST = 1, 2


def may_declare(index: Index, position: Position, side: Side) -> bool:
    return side not in position.chemical and (
        side == PACT or PACT in position.chemical or "chemical" not in index.rules
    )


def cost(index: Index, position: Position, side: Side) -> int:
    if "chemical" in index.rules:
        return PACT_COST * (side == PACT)
    return NATO_FIRST_USE_COST * (side == NATO and not position.chemical)


def deserters(index: Index, position: Position, side: Side) -> list[str]:
    """The East Germans who would leave if this side used chemicals."""
    serving = (unit for unit in index.units if index.side[unit] == side == PACT and unit not in position.destroyed)
    return [] if "chemical" in index.rules else [unit for unit in serving if position.faces[unit].endswith("g")]


def declare(play: Play, side: Side) -> None:
    index, position = play.index, play.position
    lost = cost(index, position, side)
    position.penalties[side] += lost
    position.chemical |= {side}
    play.tell("gasses-at-a-cost" if lost else "gasses", side, number=lost)
    for unit in deserters(index, position, side):
        units.destroy(play, unit, "deserts")

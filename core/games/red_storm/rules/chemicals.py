"""Chemical warfare, with house rule 2 and without."""

from maproom.core.engine.game import Side
from maproom.core.engine.mappings import with_added
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.steps import Play
from maproom.core.games.red_storm.scenario import NATO, PACT
from maproom.core.games.red_storm.state import Position

_PACT_COST = 1  # in VP, with house rule 2
_NATO_FIRST_USE_COST = 2  # in VP, without it


def may_declare(index: Index, position: Position, side: Side) -> bool:
    """Whether a side may start to use chemicals. Under house rule 2, NATO may only reply."""
    if side in position.chemical:
        return False
    if side == NATO and "chemical" in index.house_rules:
        return PACT in position.chemical
    return True


def are_in_use(position: Position, side: Side) -> bool:
    """Whether a side has declared, and its chemicals have not run out."""
    return side in position.chemical and position.turn <= position.chemicals_until.get(side, position.turn)


def last_turn(index: Index, position: Position) -> int:
    """The last turn in which a side that declared now would have chemicals."""
    lasting = index.scenario.combat.chemical_turns or index.scenario.turns
    return min(position.turn + lasting - 1, index.scenario.turns)


def cost(index: Index, position: Position, side: Side) -> int:
    """The VP that a side would lose by declaring now."""
    if "chemical" in index.house_rules:
        return _PACT_COST if side == PACT else 0
    is_first_use = not position.chemical
    return _NATO_FIRST_USE_COST if side == NATO and is_first_use else 0


def deserters(index: Index, position: Position, side: Side) -> list[str]:
    """The East Germans who would leave the war if this side declared. House rule 2 keeps them in it."""
    if side != PACT or "chemical" in index.house_rules:
        return []
    return [unit for unit in units.surviving(index, position, PACT) if units.is_east_german(position.faces[unit])]


def declare(play: Play, side: Side) -> None:
    """Starts a side's use of chemicals, and makes it pay the price."""
    position = play.position
    vp_lost = cost(play.index, position, side)
    position.penalties = with_added(position.penalties, side, vp_lost)
    position.chemical |= {side}
    if play.index.scenario.combat.chemical_turns:
        position.chemicals_until = {**position.chemicals_until, side: last_turn(play.index, position)}
    play.tell("gasses-at-a-cost" if vp_lost else "gasses", side, number=vp_lost)
    for unit in deserters(play.index, position, side):
        units.destroy(play, unit, "deserts")

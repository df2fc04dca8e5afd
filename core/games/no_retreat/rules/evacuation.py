"""Evacuation: Allied units leaving the campaign by sea, or over a map edge."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import boxes, stance, units
from maproom.core.games.no_retreat.rules.forces import forces_of
from maproom.core.games.no_retreat.rules.steps import ChooseSeveral, Play, Roll
from maproom.core.games.no_retreat.scenario import ALLIED
from maproom.core.games.no_retreat.state import Position


def _with_beaches(index: Index, ports: Hexes) -> Hexes:
    """Some ports, and the coastal hexes beside them."""
    return ports | (index.board.beside(ports) & index.board.coast)


def exit_hexes(index: Index) -> Hexes:
    """The hexes from which units may evacuate."""
    return index.exits | _with_beaches(index, index.board.ports)


def is_allowed(index: Index, position: Position, unit: str) -> bool:
    """Whether an Allied unit would be allowed to evacuate if it were on an exit."""
    role = index.nation_of[unit].role
    if role == "soviet" or unit in index.forts or units.is_dynamo(index, unit):
        return False
    return role != "british" or stance.has_brought(index, position, "british-control")


def evacuees(index: Index, position: Position) -> list[str]:
    """The units that may evacuate from where they are."""
    exits = exit_hexes(index)
    on_exits = [
        unit for unit in forces_of(index, position, ALLIED).at_war if index.board.bit[position.at[unit]] & exits
    ]
    return [unit for unit in on_exits if is_allowed(index, position, unit)]


def is_free(index: Index, position: Position, unit: str) -> bool:
    """Whether Dynamo is in a unit's port, so that it evacuates with no discard and no roll."""
    dynamo_ports = units.hexes_of(index, position, index.with_trait("dynamo")) & index.board.ports
    return bool(index.board.bit[position.at[unit]] & _with_beaches(index, dynamo_ports))


def evacuate(play: Play, unit: str) -> None:
    play.tell("evacuates", ALLIED, unit, play.position.at[unit])
    boxes.take_off_map(play.position, unit, "evacuated")


class Embark(Roll, id="embark"):
    """The roll to evacuate the unit in the subject. If it fails, its hex gets No Actions."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        (unit,) = step.subject
        if die >= play.index.limits.evacuation:
            evacuate(play, unit)
            return
        place = play.position.at[unit]
        units.give_no_actions(play.position, place)
        play.position.acted |= {unit}
        play.tell("stranded", step.side, unit, place, die)


class Rescue(ChooseSeveral, id="rescue"):
    """By a card, units evacuate with no roll."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"evacuate {unit}" for unit in evacuees(index, position)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        evacuate(play, nouns[0])
        play.again(step, less=1)

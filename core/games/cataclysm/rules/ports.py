"""Where a beaten fleet goes, if it put to sea for the battle."""

from collections.abc import Iterable, Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import fighters, forces, interception, orders, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play
from maproom.core.games.cataclysm.state import Fighter, Position, kind_of, power_of


def steps(index: Index, position: Position, fleets: Iterable[Fighter]) -> list[Step]:
    """A choice of port for each of these fleets of the current operation, if the scenario allows one."""
    if not index.scenario.fleets_retreat_to_any_port:
        return []
    return [
        Step("choose-port", power_of(fleet.unit), subject=(fleet.unit, fleet.place, _battle_area(index, position)))
        for fleet in fleets
    ]


def _battle_area(index: Index, position: Position) -> str:
    operation = fighters.current_operation(position)
    if fighters.is_interception(operation, "naval"):
        return interception.invasion_sea(index, position, operation)
    return operation.target


class ChoosePort(Decision, id="choose-port"):
    """A beaten fleet goes back, or to another port in range. The subject is the fleet, its port and the battle area."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        unit, own_port, battle_area = step.subject
        friendly = territory.friendly_places(index, position, step.side) - {own_port, battle_area}
        others = []
        for port in index.in_order(friendly):
            is_in_range = orders.distance(index, position, "naval", port, battle_area) <= orders.RANGES[kind_of(unit)]
            if is_in_range and forces.has_room(index, position, port, unit):
                others.append(port)
        if not others:
            return []
        return [f"withdraw {port}" for port in (own_port, *others)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, own_port, _ = step.subject
        if nouns[0] != own_port:
            forces.move_unit(play, unit, own_port, nouns[0])

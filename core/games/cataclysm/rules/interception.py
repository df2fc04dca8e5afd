"""Enemy fleets that meet an invasion at sea."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import battle, fighters, forces, supply, territory
from maproom.core.games.cataclysm.rules.fighters import current_operation, fighting
from maproom.core.games.cataclysm.rules.steps import Decision, Play, routine
from maproom.core.games.cataclysm.state import Fighter, Operation, Position, Role, power_of


def invasion_sea(index: Index, position: Position, operation: Operation) -> str:
    """The sea that an invasion crosses: if possible, one that no enemy covers."""
    friendly = supply.covered_seas(index, position, territory.friends(position, operation.power))
    hostile = supply.covered_seas(index, position, position.cards[operation.power].enemies)
    at_target = index.adjacent_seas[operation.target]
    seas = [sea for sea in index.adjacent_seas[operation.origin] if sea in friendly and sea in at_target]
    return min(seas, key=lambda sea: sea in hostile)


def _covering_fleets(index: Index, position: Position, sea: str, owners: Sequence[str], role: Role) -> list[Fighter]:
    """These powers' fleets that cover a sea, carriers first."""
    fleets = []
    for port in index.borders[sea]:
        for unit in position.forces.get(port, ()):
            if forces.arm_of(unit) == "naval" and power_of(unit) in owners:
                fleets.append(Fighter(role, port, unit))
    return fighters.strongest_first(fleets)


def interceptors(index: Index, position: Position, operation: Operation) -> list[Fighter]:
    """The enemy fleets that could intercept an operation. Only an invasion has any."""
    if operation.mission != "invade":
        return []
    sea = invasion_sea(index, position, operation)
    return _covering_fleets(index, position, sea, position.cards[operation.power].enemies, "defender")


def steps(index: Index, position: Position, operation: Operation) -> list[Step]:
    """A chance to intercept for each ideology that could. Enemies of two ideologies may both have fleets there."""
    owners = [power_of(fleet.unit) for fleet in interceptors(index, position, operation)]
    power_by_ideology = {index.ideology[power]: power for power in owners}
    return [Step("intercept", power) for power in power_by_ideology.values()]


class Intercept(Decision, id="intercept"):
    """One port's fleets may fight the strongest of those that cover an invasion."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        fleets = interceptors(index, position, current_operation(position))
        ports = [fleet.place for fleet in fleets if index.ideology[power_of(fleet.unit)] == index.ideology[step.side]]
        return [f"intercept {port}" for port in dict.fromkeys(ports)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        index = play.index
        position = play.position
        operation = current_operation(position)
        port = nouns[0]
        sea = invasion_sea(index, position, operation)
        escorts = _covering_fleets(index, position, sea, territory.friends(position, operation.power), "attacker")
        sailing = [fleet for fleet in interceptors(index, position, operation) if fleet.place == port]
        position.operation = operation.joined_by(*escorts[: fighters.MOST_OF_AN_ARM], *sailing)
        position.cancel_steps("intercept")
        play.tell("intercepts", power_of(sailing[0].unit), place=sea)
        play.then(battle.combat_step("naval"), Step("intercepted"))


@routine("intercepted")
def finish_interception(play: Play, step: Step) -> None:
    """The fleets leave the operation. If any interceptor is still at sea, the invasion is off."""
    position = play.position
    operation = current_operation(position)
    remaining = tuple(fighter for fighter in operation.fighters if forces.arm_of(fighter.unit) != "naval")
    position.operation = replace(operation, fighters=remaining)
    if fighting(operation, "defender", "naval"):
        play.tell("cancelled", operation.power, place=operation.target)
        position.cancel_steps("engage")
        play.then(Step("close-operation"))

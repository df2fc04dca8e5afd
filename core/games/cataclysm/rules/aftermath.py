"""The end of an operation: conquest, and who stays in the target."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice_checks, forces, operations, powers, stability, territory
from maproom.core.games.cataclysm.rules.battle import fighting
from maproom.core.games.cataclysm.rules.operations import role_in, under_way
from maproom.core.games.cataclysm.rules.steps import Decision, Play, routine
from maproom.core.games.cataclysm.scenario import JP, US
from maproom.core.games.cataclysm.state import ROLES, Fighter, Position, kind_of, power_of, without

TAKING = ("attack", "invade", "capture")


@routine("aftermath")
def aftermath(play: Play, step: Step) -> None:
    operation = under_way(play.position)
    attackers, defenders = (fighting(operation, role, operation.domain) for role in ROLES)
    if operation.mission in TAKING and attackers and not (defenders or operation.militia):
        _conquer(play)
    sides = ((role, operations.leader(operation, role)) for role in ROLES)
    play.then(*(Step("stay", power, subject=(role,)) for role, power in sides if power), Step("close-operation"))


def _conquer(play: Play) -> None:
    index, position, operation = play.index, play.position, under_way(play.position)
    power, place = operation.power, operation.target
    owner = territory.owner(index, position, place) if place in index.lands else None
    from_its_owner = owner is not None and position.control[place] == owner
    liberated = owner in territory.friends(position, power)
    position.control[place] = owner if owner and liberated else power
    play.tell("liberates" if liberated else "conquers", power, place=place)
    for unit in position.forces.pop(place, ()):
        if forces.arm_of(unit) in ("air", "naval"):
            forces.rehome(play, place, unit)
        else:
            play.tell("loses", power_of(unit), kind_of(unit), place)
    shocks = []
    if owner and from_its_owner:
        powers.gain(play, power, "flag", territory.cube_value(index, place))
        shocks = [dice_checks.check(owner, "stability")] * territory.cube_value(index, place)
        if stability.lost_homes(index, position, owner) == list(index.homes[owner]):
            shocks = [Step("overrun", owner)]
    attackers = tuple(each for each in operation.fighters if each.role == "attacker")
    position.operation = replace(operation, fighters=attackers, consequences=(*operation.consequences, *shocks))
    if place == index.capitals[JP]:
        powers.end(play, "trade")
    if place == index.capitals[US] and position.bomb == "ready":
        position.bomb = "available"
    powers.check_status_quo(play)


def stayers(index: Index, position: Position, step: Step) -> list[Fighter]:
    operation = under_way(position)
    target, welcome = operation.target, position.control.get(operation.target) in territory.friends(position, step.side)
    away = (each for each in operation.fighters if each.role == role_in(step) and each.place != target)
    able = [each for each in away if welcome and forces.has_room(index, position, target, each.unit)]
    return sorted(able, key=lambda each: -forces.steps(each.unit))


class Stay(Decision, id="stay"):
    optional = True

    def waits(self, index: Index, position: Position, step: Step) -> bool:
        return bool(stayers(index, position, step))

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        able = stayers(index, position, step)
        return ["all", *(f"stay {each.place} {each.unit}" for each in dict.fromkeys(able) if able[1:])]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "stay":
            _move_in(play, Fighter(role_in(step), *nouns))
            play.again(step)
        while verb == "all" and (able := stayers(play.index, play.position, step)):
            _move_in(play, able[0])


def _move_in(play: Play, fighter: Fighter) -> None:
    position, operation = play.position, under_way(play.position)
    forces.lift(position, fighter.place, fighter.unit)
    forces.put(position, operation.target, fighter.unit)
    position.operation = replace(operation, fighters=without(operation.fighters, fighter))
    play.tell("goes-to", power_of(fighter.unit), kind_of(fighter.unit), operation.target)


@routine("close-operation")
def close_operation(play: Play, step: Step) -> None:
    play.then(*under_way(play.position).consequences)
    play.position.operation = None


@routine("overrun")
def overrun(play: Play, step: Step) -> None:
    stability.surrender(play, step.side)

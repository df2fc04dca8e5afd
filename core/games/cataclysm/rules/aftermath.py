"""The end of an operation: conquest, and who stays in the target."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.engine.mappings import without_key
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice_checks, fighters, forces, ports, powers, stability, territory
from maproom.core.games.cataclysm.rules.fighters import current_operation, fighting, role_in
from maproom.core.games.cataclysm.rules.steps import Offer, Play, routine
from maproom.core.games.cataclysm.scenario import JP, US
from maproom.core.games.cataclysm.state import Fighter, Position, kind_of, power_of, without


@routine("aftermath")
def begin_aftermath(play: Play, step: Step) -> None:
    """The attacker takes the target if it can. Then each side chooses who stays there."""
    operation = current_operation(play.position)
    is_defended = operation.militia or fighting(operation, "defender", operation.domain)
    if operation.takes_ground and fighting(operation, "attacker", operation.domain) and not is_defended:
        _conquer(play)
    play.then(*fighters.step_for_each_side(operation, "stay"), Step("close-operation"))
    if operation.domain == "naval" and is_defended:
        _turn_back_fleets(play)


def _turn_back_fleets(play: Play) -> None:
    """The attacking fleets must retreat, since a defender is left."""
    operation = current_operation(play.position)
    fleets = fighting(operation, "attacker", "naval")
    choices = ports.steps(play.index, play.position, fleets)
    if choices:
        remaining = tuple(fighter for fighter in operation.fighters if fighter not in fleets)
        play.position.operation = replace(operation, fighters=remaining)
        play.then(*choices)


def _conquer(play: Play) -> None:
    index = play.index
    position = play.position
    operation = current_operation(position)
    power = operation.power
    place = operation.target
    owner = territory.owner(index, position, place) if place in index.lands else None
    previous_controller = position.control.get(place)

    if owner and owner in territory.friends(position, power):
        position.control = {**position.control, place: owner}
        play.tell("liberates", power, place=place)
    else:
        position.control = {**position.control, place: power}
        play.tell("conquers", power, place=place)
    _evict_units(play, place)
    attackers = tuple(fighter for fighter in operation.fighters if fighter.role == "attacker")
    position.operation = replace(operation, fighters=attackers)

    if owner and owner == previous_controller:
        powers.gain(play, power, "flag", territory.cube_value(index, place))
        fighters.add_consequences(position, *_consequences_for_owner(index, position, owner, place))
    if place == index.capitals[JP]:
        powers.end_marker(play, "trade")
    if place == index.capitals[US] and position.bomb == "ready":
        position.bomb = "available"
    powers.check_status_quo(play)


def _evict_units(play: Play, place: str) -> None:
    """Air forces and fleets escape from a conquered place. Any other unit is lost."""
    evicted = play.position.forces.get(place, ())
    play.position.forces = without_key(play.position.forces, place)
    for unit in evicted:
        if forces.arm_of(unit) in ("air", "naval"):
            forces.place_near(play, place, unit)
        else:
            play.tell("loses", power_of(unit), kind_of(unit), place)


def _consequences_for_owner(index: Index, position: Position, owner: str, lost_area: str) -> list[Step]:
    """A stability test for each cube; or surrender, if the owner has no home area left."""
    if len(stability.lost_homes(index, position, owner)) == len(index.homes[owner]):
        return [Step("overrun", owner)]
    return [dice_checks.check_step(owner, "stability") for _ in range(territory.cube_value(index, lost_area))]


def able_to_stay(index: Index, position: Position, step: Step) -> list[Fighter]:
    """The fighters of a step's side that could move into the target, the strongest first."""
    operation = current_operation(position)
    target = operation.target
    if position.control.get(target) not in territory.friends(position, step.side):
        return []
    outside = [fighter for fighter in operation.fighters if fighter.role == role_in(step) and fighter.place != target]
    return fighters.strongest_first(
        fighter for fighter in outside if forces.has_room(index, position, target, fighter.unit)
    )


def all_who_stay(index: Index, position: Position, step: Step) -> list[Fighter]:
    """As many of those who are able to stay as have room together, the strongest first."""
    target = current_operation(position).target
    stack = list(position.forces.get(target, ()))
    staying = []
    for fighter in able_to_stay(index, position, step):
        if forces.is_within_limits(index, position, target, [*stack, fighter.unit]):
            stack.append(fighter.unit)
            staying.append(fighter)
    return staying


class Stay(Offer, id="stay"):
    """The side that holds the target moves survivors into it, one at a time or as many as have room."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return fighters.all_or_one_moves("stay", able_to_stay(index, position, step))

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "stay":
            _move_in(play, Fighter(role_in(step), *nouns))
            play.again(step)
            return
        for fighter in all_who_stay(play.index, play.position, step):
            _move_in(play, fighter)


def _move_in(play: Play, fighter: Fighter) -> None:
    operation = current_operation(play.position)
    forces.move_unit(play, fighter.unit, fighter.place, operation.target)
    play.position.operation = replace(operation, fighters=without(operation.fighters, fighter))


@routine("close-operation")
def close_operation(play: Play, step: Step) -> None:
    """Ends the operation, and puts on the agenda whatever was waiting for that."""
    play.then(*current_operation(play.position).consequences)
    play.position.operation = None


@routine("overrun")
def surrender_overrun_power(play: Play, step: Step) -> None:
    stability.surrender(play, step.side)

"""What a combat does to a beaten side: losses, damage, disasters and retreats.

The count of these steps is the losses that are still to be taken.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.engine.mappings import with_added
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import battle, dice_checks, fighters, forces, orders, ports, powers, territory
from maproom.core.games.cataclysm.rules.fighters import current_operation, domain_in, fighting, role_in
from maproom.core.games.cataclysm.rules.steps import Decision, Play, routine
from maproom.core.games.cataclysm.state import Domain, Fighter, Operation, Position, Role, kind_of, power_of, without

_FIRST_LOSS = "first"
"""Ends a step's subject until its side has taken a loss."""


@routine("beaten")
def begin_losses(play: Play, step: Step) -> None:
    """Deals with one side's losses. The subject is its role, the domain, and "tie" or "defeat"."""
    position = play.position
    operation = current_operation(position)
    role = role_in(step)
    domain = domain_in(step)
    losses = step.count
    engaged = fighting(operation, role, domain)
    excess = losses - fighters.total_steps(operation, role, domain)

    if operation.mission == "bomb" and role == "defender":
        _damage_resources(play, operation.target, excess)
    if engaged and excess > 0 and domain != "air":
        _suffer_disaster(play, power_of(engaged[0].unit), role, domain)
    if role == "defender":  # one loss destroys a militia
        position.operation = replace(current_operation(position), militia=False)

    is_defeat = "defeat" in step.subject
    may_retreat = bool(engaged) and is_defeat and _can_retreat(play.index, position, role, domain, losses)
    if not may_retreat:
        _add_atomic_test(position, role, losses)
    if engaged:
        next_step = "give-ground" if may_retreat else "lose"
        play.then(Step(next_step, power_of(engaged[0].unit), losses, (role, domain, _FIRST_LOSS)))


def _damage_resources(play: Play, area: str, hits: int) -> None:
    position = play.position
    damage = min(hits, territory.resources(play.index, position, area))
    if damage > 0:
        position.damaged = with_added(position.damaged, area, damage)
        play.tell("damages", current_operation(position).power, place=area, number=damage)


def _suffer_disaster(play: Play, loser: str, role: Role, domain: Domain) -> None:
    """More losses than steps cost the loser a stability test, and give the winner a flag."""
    operation = current_operation(play.position)
    play.tell("disaster", loser, place=operation.target)
    fighters.add_consequences(play.position, dice_checks.check_step(loser, "stability"))
    victors = fighting(operation, fighters.opponent(role), domain)
    winner = power_of(victors[0].unit) if victors else operation.foe
    if winner:
        powers.gain(play, winner, "flag")


def _add_atomic_test(position: Position, role: Role, losses: int) -> None:
    """An atomic bomb forces a stability test, if any loss is really taken: a retreat may cancel the only one."""
    operation = current_operation(position)
    if operation.atomic and operation.foe and role == "defender" and losses:
        fighters.add_consequences(position, dice_checks.check_step(operation.foe, "stability", str(losses)))


def _retreat_places(index: Index, position: Position, unit: str, start: str) -> list[str]:
    """Where a unit could retreat to."""
    friendly = territory.friendly_places(index, position, power_of(unit))
    candidates = index.in_order(friendly - {start})
    in_range = [place for place in candidates if _is_in_retreat_range(index, position, unit, start, place)]
    return forces.places_with_room(index, position, in_range, unit)


def _is_in_retreat_range(index: Index, position: Position, unit: str, start: str, end: str) -> bool:
    arm = forces.arm_of(unit)
    if arm == "land":
        return end in index.adjacent_land[start] and not territory.is_delayed_at_urals(index, position, start, end)
    return orders.distance(index, position, arm, end, start) <= orders.RANGES[kind_of(unit)]


def _needs_retreat_place(operation: Operation, fighter: Fighter) -> bool:
    """Whether a fighter must leave its place to retreat. Those that came from elsewhere, or put to sea, go back."""
    return fighter.place == operation.target and not fighters.is_interception(operation, forces.arm_of(fighter.unit))


def _can_retreat(index: Index, position: Position, role: Role, domain: Domain, losses: int) -> bool:
    operation = current_operation(position)
    if losses > fighters.total_steps(operation, role, domain):
        return False
    if role == "defender" and battle.has_fortress(position, operation, domain):
        return False

    # There must be room for as many units as could survive. The retreat cancels one loss, and flips absorb others.
    engaged = fighting(operation, role, domain)
    destroyed = max(0, losses - 1 - fighters.count_upgraded(engaged))
    leaving = [fighter for fighter in engaged if _needs_retreat_place(operation, fighter)]
    trial = Position(cards=position.cards, markers=position.markers, control=position.control, forces=position.forces)
    for survivor in leaving[destroyed:]:
        places = _retreat_places(index, trial, survivor.unit, survivor.place)
        if not places:
            return False
        forces.add_unit(trial, places[0], survivor.unit)
    return True


class GiveGround(Decision, id="give-ground"):
    """A beaten side retreats, which cancels one loss, or stands and takes them all."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        if role_in(step) == "attacker" and domain_in(step) == current_operation(position).domain:
            return ["retreat"]  # the attack is over either way, so there is nothing to stand for
        return ["retreat", "stand"]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        losses = step.count
        if verb == "retreat":
            losses -= 1
            play.then(replace(step, name="withdraw"))
        _add_atomic_test(play.position, role_in(step), losses)
        play.then(replace(step, name="lose", count=losses))


class Lose(Decision, id="lose"):
    """A side takes one loss. The first must flip an upgraded unit, if it has one."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        candidates = fighting(current_operation(position), role_in(step), domain_in(step))
        upgraded = [fighter for fighter in candidates if forces.steps(fighter.unit) > 1]
        if upgraded and _FIRST_LOSS in step.subject:
            candidates = upgraded
        return [f"lose {fighter.place} {fighter.unit}" for fighter in dict.fromkeys(candidates)]

    def takes_all(self, index: Index, position: Position, step: Step) -> bool:
        return step.count >= fighters.total_steps(current_operation(position), role_in(step), domain_in(step))

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        _take_loss(play, Fighter(role_in(step), *nouns))
        play.again(replace(step, subject=(role_in(step), domain_in(step))), less=1)


def _take_loss(play: Play, fighter: Fighter) -> None:
    """Flips an upgraded unit, or destroys any other."""
    position = play.position
    operation = current_operation(position)
    power = power_of(fighter.unit)
    kind = kind_of(fighter.unit)
    forces.remove_unit(position, fighter.place, fighter.unit)
    position.operation = replace(operation, fighters=without(operation.fighters, fighter))
    if kind in forces.PLAIN_SIDE:
        flipped = f"{power}-{forces.PLAIN_SIDE[kind]}"
        forces.add_unit(position, fighter.place, flipped)
        position.operation = position.operation.joined_by(replace(fighter, unit=flipped))
        play.tell("flips", power, kind, fighter.place)
    else:
        play.tell("loses", power, kind, fighter.place)


@routine("withdraw")
def withdraw(play: Play, step: Step) -> None:
    """The survivors of a retreat leave the operation. Those in the target must each find a place to go."""
    operation = current_operation(play.position)
    leaving = fighting(operation, role_in(step), domain_in(step))
    remaining = tuple(fighter for fighter in operation.fighters if fighter not in leaving)
    play.position.operation = replace(operation, fighters=remaining)
    play.tell("retreats", step.side, place=operation.target)
    displaced = [fighter.unit for fighter in leaving if _needs_retreat_place(operation, fighter)]
    if domain_in(step) == "naval":
        at_sea = [fighter for fighter in leaving if not _needs_retreat_place(operation, fighter)]
        play.then(*ports.steps(play.index, play.position, at_sea))
    play.then(*(Step("fall-back", step.side, subject=(unit,)) for unit in displaced))


class FallBack(Decision, id="fall-back"):
    """The unit in the subject retreats from the target. If it finds no room after all, it shares the target's fate."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        places = _retreat_places(index, position, step.subject[0], current_operation(position).target)
        return [f"withdraw {place}" for place in places]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        forces.move_unit(play, step.subject[0], current_operation(play.position).target, nouns[0])

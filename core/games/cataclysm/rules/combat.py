"""An operation's combats: interception, the air combat and the main one, with their losses and retreats."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import battle, dice, dice_checks, forces, operations, powers, territory
from maproom.core.games.cataclysm.rules.battle import fighting
from maproom.core.games.cataclysm.rules.events import Fought
from maproom.core.games.cataclysm.rules.operations import role_in, under_way
from maproom.core.games.cataclysm.rules.steps import Decision, Play, Roll, routine
from maproom.core.games.cataclysm.rules.supply import Supply
from maproom.core.games.cataclysm.state import ROLES, Domain, Fighter, Position, Role, kind_of, power_of, without


def domain_in(step: Step) -> Domain:
    """The steps of a combat have a role and a domain as their subject."""
    return cast(Domain, step.subject[1])


def _combat(domain: str) -> Step:
    return Step("combat", subject=("", domain))


class Intercept(Decision, id="intercept"):
    """One port's fleets meet the strongest of those that cover an invasion."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        able = operations.interceptors(index, position, under_way(position))
        ports = (each.place for each in able if index.ideology[power_of(each.unit)] == index.ideology[step.side])
        return [f"intercept {port}" for port in dict.fromkeys(ports)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        index, position, operation = play.index, play.position, under_way(play.position)
        sea, allied = operations.crossing(index, position, operation), territory.friends(position, operation.power)
        escorts = operations.covering(index, position, sea, allied, "attacker")[: operations.MOST_OF_A_TYPE]
        raiders = (each for each in operations.interceptors(index, position, operation) if each.place == nouns[0])
        position.operation = replace(operation, fighters=(*operation.fighters, *escorts, *raiders))
        position.agenda = tuple(each for each in position.agenda if each.name != "intercept")
        play.tell("intercepts", power_of(fighting(position.operation, "defender", "naval")[0].unit), place=sea)
        play.then(_combat("naval"), Step("intercepted"))


@routine("intercepted")
def intercepted(play: Play, step: Step) -> None:
    position, operation = play.position, under_way(play.position)
    position.operation = replace(
        operation, fighters=tuple(f for f in operation.fighters if forces.arm_of(f.unit) != "naval")
    )
    if fighting(operation, "defender", "naval"):
        play.tell("cancelled", operation.power, place=operation.target)
        position.agenda = tuple(each for each in position.agenda if each.name != "engage")
        play.then(Step("close-operation"))


@routine("join-battle")
def join_battle(play: Play, step: Step) -> None:
    operation = under_way(play.position)
    contested = operation.domain != "air" and all(fighting(operation, role, "air") for role in ROLES)
    play.then(*[_combat("air")] * contested, Step("main-combat"), Step("aftermath"))


@routine("main-combat")
def main_combat(play: Play, step: Step) -> None:
    operation = under_way(play.position)
    air = battle.steps_of(operation, "attacker", "air"), battle.steps_of(operation, "defender", "air")
    militia = not fighting(operation, "defender", operation.domain)
    play.position.operation = replace(operation, superiority=battle.alone(air), militia=militia)
    play.then(_combat(operation.domain))


class Combat(Roll, id="combat"):
    """The attacker's dice come first."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        index, position, domain, operation = play.index, play.position, domain_in(step), under_way(play.position)
        hands, thrown = (
            battle.hands(index, position, operation, domain, Supply(index, position)),
            (*operation.dice, die),
        )
        finished = len(thrown) == hands[0].dice + hands[1].dice
        position.operation = replace(operation, dice=() if finished else thrown)
        if not finished:
            play.again(step)
            return
        ours, theirs = thrown[: hands[0].dice], thrown[hands[0].dice :]
        attackers, defenders = (tuple(each.unit for each in fighting(operation, role, domain)) for role in ROLES)
        named = power_of(attackers[0]), power_of(defenders[0]) if defenders else operation.foe
        at_sea = (operation.mission, domain) == ("invade", "naval")
        place = operations.crossing(index, position, operation) if at_sea else operation.target
        play.tell(Fought(operation.mission, domain, place, named, (attackers, defenders), hands, (ours, theirs)))
        losses = dice.losses(dice.score(ours, hands[0].modifier), dice.score(theirs, hands[1].modifier))
        result = "tie" if all(losses) else "defeat"
        play.then(*(Step("beaten", "", n, (role, domain, result)) for role, n in zip(ROLES, losses, strict=True) if n))


@routine("beaten")
def beaten(play: Play, step: Step) -> None:
    """The count is the losses."""
    index, position, role, domain = play.index, play.position, role_in(step), domain_in(step)
    operation, losses = under_way(position), step.count
    units, steps = fighting(operation, role, domain), battle.steps_of(operation, role, domain)
    shocks: list[Step] = []
    if operation.mission == "bomb" and role == "defender":
        _damage(play, operation.target, losses - steps)
    if units and losses > steps and domain != "air":
        play.tell("disaster", power_of(units[0].unit), place=operation.target)
        shocks.append(dice_checks.check(power_of(units[0].unit), "stability"))
        victors = fighting(operation, ROLES[role == "attacker"], domain)
        if winner := power_of(victors[0].unit) if victors else operation.foe:
            powers.gain(play, winner, "flag")
    standing = operation.militia and role == "attacker"
    position.operation = replace(operation, militia=standing, consequences=(*operation.consequences, *shocks))
    may_retreat = units and step.subject[2] == "defeat" and can_retreat(index, position, role, domain, losses)
    if not may_retreat:
        _atomic_shock(position, role, losses)
    if units:
        power, subject = power_of(units[0].unit), (role, domain, "first")
        play.then(Step("give-ground" if may_retreat else "lose", power, losses, subject))


def _atomic_shock(position: Position, role: Role, losses: int) -> None:
    """For the losses that are really taken: a retreat may cancel the only one."""
    operation = under_way(position)
    if operation.atomic and operation.foe and role == "defender" and losses:
        test = dice_checks.check(operation.foe, "stability", str(losses))
        position.operation = replace(operation, consequences=(*operation.consequences, test))


def _damage(play: Play, area: str, hits: int) -> None:
    position = play.position
    if (done := min(hits, territory.resources(play.index, position, area))) > 0:
        position.damaged[area] = position.damaged.get(area, 0) + done
        play.tell("damages", under_way(position).power, place=area, number=done)


def havens(index: Index, position: Position, unit: str, place: str) -> list[str]:
    """Where a unit in the target could retreat to."""
    arm, friendly = forces.arm_of(unit), territory.friendly_places(position, power_of(unit))

    def in_range(haven: str) -> bool:
        if arm == "land":
            return haven in index.overland[place] and (
                "railroad" in position.markers or {place, haven} != index.urals_crossing
            )
        return operations.distance(index, position, arm, haven, place) <= operations.RANGES[kind_of(unit)]

    return [
        p
        for p in index.places
        if p in friendly and p != place and in_range(p) and forces.has_room(index, position, p, unit)
    ]


def _in_target(position: Position, fighter: Fighter) -> bool:
    """The others retreat to where they came from. So do fleets that sailed from it to intercept."""
    operation = under_way(position)
    return fighter.place == operation.target and (operation.mission, forces.arm_of(fighter.unit)) != ("invade", "naval")


def can_retreat(index: Index, position: Position, role: Role, domain: Domain, losses: int) -> bool:
    operation = under_way(position)
    units = fighting(operation, role, domain)
    if losses > battle.steps_of(operation, role, domain):
        return False
    if role == "defender" and battle.has_fortress(position, operation, domain):
        return False
    # As many must find room as the lighter losses could leave.
    lost = max(0, losses - 1 - sum(forces.steps(each.unit) - 1 for each in units))
    trial = Position(
        cards=position.cards, markers=position.markers, control=position.control, forces=dict(position.forces)
    )
    for each in [fighter for fighter in units if _in_target(position, fighter)][lost:]:
        if not (found := havens(index, trial, each.unit, each.place)):
            return False
        forces.put(trial, found[0], each.unit)
    return True


class GiveGround(Decision, id="give-ground"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        """A beaten attack is over either way, so there is nothing to stand for."""
        return ["retreat", *["stand"] * (role_in(step) == "defender" or domain_in(step) != under_way(position).domain)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        retreats = verb == "retreat"
        _atomic_shock(play.position, role_in(step), step.count - retreats)
        play.then(replace(step, name="lose", count=step.count - retreats), *[replace(step, name="withdraw")] * retreats)


class Lose(Decision, id="lose"):
    """The first loss must be a flip, if it can be."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        units = fighting(under_way(position), role_in(step), domain_in(step))
        flippable = [each for each in units if forces.steps(each.unit) > 1 and step.subject[2:]]
        return list(dict.fromkeys(f"lose {each.place} {each.unit}" for each in flippable or units))

    def takes_all(self, index: Index, position: Position, step: Step) -> bool:
        return step.count >= battle.steps_of(under_way(position), role_in(step), domain_in(step))

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position, fighter = play.position, Fighter(role_in(step), *nouns)
        power, kind = power_of(fighter.unit), kind_of(fighter.unit)
        left: tuple[Fighter, ...] = without(under_way(position).fighters, fighter)
        forces.lift(position, fighter.place, fighter.unit)
        if plain := forces.PLAIN_SIDE.get(kind):
            forces.put(position, fighter.place, f"{power}-{plain}")
            left += (replace(fighter, unit=f"{power}-{plain}"),)
        position.operation = replace(under_way(position), fighters=left)
        play.tell("flips" if plain else "loses", power, kind, fighter.place)
        play.again(replace(step, subject=step.subject[:2]), less=1)


@routine("withdraw")
def withdraw(play: Play, step: Step) -> None:
    position, operation = play.position, under_way(play.position)
    leaving = fighting(operation, role_in(step), domain_in(step))
    position.operation = replace(operation, fighters=tuple(each for each in operation.fighters if each not in leaving))
    play.tell("retreats", step.side, place=operation.target)
    play.then(*(Step("fall-back", step.side, subject=(each.unit,)) for each in leaving if _in_target(position, each)))


class FallBack(Decision, id="fall-back"):
    """A unit that finds no room after all stays, to share the fate of the place."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"withdraw {place}" for place in havens(index, position, step.subject[0], under_way(position).target)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit = step.subject[0]
        forces.lift(play.position, under_way(play.position).target, unit)
        forces.put(play.position, nouns[0], unit)
        play.tell("goes-to", power_of(unit), kind_of(unit), nouns[0])

"""Ground combat, and the breakthrough that may follow it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.engine.mappings import with_added
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import chemicals, retreats, units
from maproom.core.games.red_storm.rules.events import Fought
from maproom.core.games.red_storm.rules.odds import Odds, Outcome
from maproom.core.games.red_storm.rules.steps import D10, Decision, Play, routine
from maproom.core.games.red_storm.scenario import ENEMY, Asset
from maproom.core.games.red_storm.state import Position

# Added to an attack's rating. The modifiers for terrain are in the scenario.
_ARMOUR_IN_THE_CLEAR = 2  # house rule 10
_ARMOUR_ASSET = 1
_ENGINEER_IN_ATTACK = 1
_CHEMICALS = 1

_ENGINEER_IN_DEFENCE = 1  # house rule 8


class Aid(NamedTuple):
    """What an attacker commits to one attack."""

    support: bool
    """Whether a support marker is spent."""
    helicopter: bool
    """Whether the unit's helicopter is risked."""

    @property
    def dice(self) -> int:
        """How many dice the attack rolls. The lowest counts."""
        return 2 if self.support else 1


NO_AID = Aid(support=False, helicopter=False)
AIDS = {
    "nothing": NO_AID,
    "support": Aid(support=True, helicopter=False),
    "helicopter": Aid(support=False, helicopter=True),
    "both": Aid(support=True, helicopter=True),
}
"""By the last word of a `commit` move."""


class Attacker(NamedTuple):
    """All about a unit that bears on its attacks."""

    face: str
    hits: int
    asset: Asset | None
    has_chemicals: bool
    is_isolated: bool


def as_attacker(index: Index, position: Position, unit: str, face: str) -> Attacker:
    """A unit, given its face or a guess at it."""
    has_chemicals = chemicals.are_in_use(position, index.side[unit])
    return Attacker(
        face, position.hits.get(unit, 0), position.assets.get(unit), has_chemicals, unit in position.isolated
    )


def attack_odds(index: Index, position: Position, unit: str, target: str, aid: Aid = NO_AID) -> Odds:
    """The odds of a unit's attack on the front unit of an area. The position may be a view's."""
    attacker = as_attacker(index, position, unit, position.faces[unit])
    defence = _defence(index, position, units.front_unit(position, target))
    return odds_between(index, attacker, units.area_of(position, unit), target, aid, defence)


def odds_between(index: Index, attacker: Attacker, origin: str, target: str, aid: Aid, defence: int | None) -> Odds:
    """The odds of an attack from one area on another, wherever the units now are."""
    modifiers = [(label, amount) for label, amount in _modifiers(index, attacker, origin, target, aid) if amount]
    return Odds(units.rating(attacker.face), tuple(modifiers), defence, aid.dice)


def _defence(index: Index, position: Position, unit: str) -> int | None:
    """A unit's rating in defence, or None if it is hidden."""
    if unit not in position.faces:
        return None
    defence = units.current_rating(position, unit)
    if "engineers" in index.house_rules and units.has_engineer(position, unit):
        defence += _ENGINEER_IN_DEFENCE
    return defence


def _modifiers(index: Index, attacker: Attacker, origin: str, target: str, aid: Aid) -> Iterator[tuple[str, int]]:
    """The label and amount of each modifier to an attack, including any that come to 0."""
    table = index.scenario.combat
    asset = attacker.asset
    is_armour = units.is_armour(attacker.face)
    yield "Hits", -attacker.hits

    river = index.rivers.get((origin, target))
    if river:
        yield river.name, table.major_river if river.major else table.minor_river
    if target in index.cities and (is_armour or "cities" not in index.house_rules):
        yield "City", table.city
    if target in index.rough:
        yield "Rough ground", table.rough

    is_clear = target not in index.cities and target not in index.rough
    if "armour" in index.house_rules and is_clear and (is_armour or asset == "armour"):
        yield "Armour in the clear", _ARMOUR_IN_THE_CLEAR
    elif asset == "armour":
        yield "Armour asset", _ARMOUR_ASSET
    if asset == "engineer" and "engineers" not in index.house_rules:
        yield "Engineer", _ENGINEER_IN_ATTACK

    if attacker.has_chemicals:
        yield "Chemicals", _CHEMICALS
    if attacker.is_isolated:
        yield "Isolated", table.isolated
    if aid.helicopter:
        yield "Helicopter", table.helicopter


def legal_attacks(index: Index, position: Position, side: Side) -> dict[str, list[str]]:
    """For each of a side's units that can attack now, the areas that it can attack."""
    enemy_areas = units.areas_held(index, position, ENEMY[side])
    spent = position.attacked | position.hurried
    attacks = {}
    for area, stack in units.stacks_of(index, position, side).items():
        borders = index.borders[area]
        if stack[0] not in spent and not enemy_areas.isdisjoint(borders):
            attacks[stack[0]] = [neighbour for neighbour in borders if neighbour in enemy_areas]
    return attacks


class Attacks(Decision, id="attacks"):
    """A side chooses its ground attacks, one at a time."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        moves = []
        for unit, targets in legal_attacks(index, position, step.side).items():
            moves += [f"attack {unit} {target}" for target in targets]
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.then(Step("commit", step.side, subject=nouns), step)


class Commit(Decision, id="commit"):
    """The attacker chooses its aid. The subject is the unit and its target."""

    def waits(self, index: Index, position: Position, step: Step) -> bool:
        return True  # it can always commit nothing

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        unit, _ = step.subject
        return [f"commit {name}" for name, aid in AIDS.items() if _may_commit(index, position, unit, aid)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position = play.position
        unit, target = step.subject
        (aid_name,) = nouns
        aid = AIDS[aid_name]
        if aid.support:
            position.support = with_added(position.support, step.side, -1)
            position.support_spent += 1
        position.attacked |= {unit}
        position.revealed |= {unit}
        play.then(Step("attack-roll", step.side, count=aid.dice, subject=(unit, target, aid_name)))


def _may_commit(index: Index, position: Position, unit: str, aid: Aid) -> bool:
    if aid.helicopter and position.assets.get(unit) != "helicopter":
        return False
    if aid.support:
        has_marker = position.support[index.side[unit]] > 0
        is_within_limit = position.support_spent < index.scenario.combat.support_limit
        return has_marker and is_within_limit and unit not in position.isolated
    return True


class AttackRoll(D10, id="attack-roll"):
    """One die of an attack. The count is how many are still to be rolled.

    The subject is the unit, its target, the name of its aid, and then any dice rolled so far.
    """

    def rolled(self, play: Play, step: Step, die: int) -> None:
        if step.count > 1:
            play.again(replace(step, subject=(*step.subject, str(die))), less=1)
            return
        unit, target, aid_name, *earlier = step.subject
        earlier_dice = [int(earlier_die) for earlier_die in earlier]
        _resolve_attack(play, unit, target, AIDS[aid_name], (*earlier_dice, die))


def _resolve_attack(play: Play, unit: str, target: str, aid: Aid, dice: tuple[int, ...]) -> None:
    index = play.index
    position = play.position
    side = index.side[unit]
    defender = units.front_unit(position, target)
    position.revealed |= {defender}  # not before the roll, or undo would allow a free look
    odds = attack_odds(index, position, unit, target, aid)
    stands_fast = retreats.stands_fast(index, target)
    play.tell(
        Fought(
            side=side,
            origin=units.area_of(position, unit),
            target=target,
            attacker=units.id_and_face(position, unit),
            defender=units.id_and_face(position, defender),
            odds=odds,
            dice=dice,
            stands_fast=stands_fast,
        )
    )
    # The last step to be added runs first: the defender's retreat, the helicopter's roll, and then what follows.
    play.then(Step("follow-through", side, subject=(unit, target, defender)))
    if aid.helicopter:
        play.then(Step("helicopter-loss", side, subject=(unit,)))
    _apply_outcome(play, defender, odds.outcome(min(dice)), stands_fast)


def _apply_outcome(play: Play, defender: str, outcome: Outcome, stands_fast: bool) -> None:
    side = play.index.side[defender]
    if outcome == "destroyed":
        units.destroy(play, defender)
    elif outcome == "hit and retreat":
        units.hit(play, defender)
        if defender not in play.position.destroyed and not stands_fast:
            play.then(Step("driven-back", side, subject=(defender, "combat")))
    elif outcome == "hit or retreat" and not stands_fast:
        play.then(Step("hit-or-retreat", side, subject=(defender,)))


@routine("follow-through")
def follow_through(play: Play, step: Step) -> None:
    """Offers a breakthrough if the target is now empty, or a second attack if only the defender has left it."""
    unit, target, defender = step.subject
    units_left = play.position.stacks.get(target)
    if not units_left:
        origin = units.area_of(play.position, unit)
        play.then(Step("breakthrough", step.side, subject=(origin, target)))
    elif defender not in units_left:
        play.then(Step("second-attack", step.side, subject=(unit, target)))


class SecondAttack(Decision, id="second-attack"):
    """The attacker may go on to the unit that was behind the defender. The subject is the attacker and its target."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        unit, target = step.subject
        return [f"attack {unit} {target}"]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.then(Step("commit", step.side, subject=nouns))


class Breakthrough(Decision, id="breakthrough"):
    """The unit behind the attacker may enter the emptied area. The subject is the attack's origin and target.

    That unit is then at the front of its new area, and may attack from there like any other.
    """

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        origin, target = step.subject
        _, *rear = position.stacks[origin]
        able = [unit for unit in rear if may_break_through(index, position, unit, origin, target)]
        return [f"advance {unit} {target}" for unit in able]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, target = nouns
        play.tell("breaks-through", step.side, unit, target)
        units.move(play, unit, target)


def may_break_through(index: Index, position: Position, unit: str, origin: str, target: str) -> bool:
    if unit in position.hurried or units.is_stopped_by_river(index, position, unit, origin, target):
        return False
    return units.is_armour(position.faces[unit]) or "breakthrough" in index.house_rules

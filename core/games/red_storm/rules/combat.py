"""Ground combat, and the breakthrough that may follow it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import retreats, units
from maproom.core.games.red_storm.rules.events import Fought
from maproom.core.games.red_storm.rules.odds import Odds
from maproom.core.games.red_storm.rules.steps import D10, Decision, Play, routine
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.state import Position

AIDS = {"nothing": (False, False), "support": (True, False), "helicopter": (False, True), "both": (True, True)}
"""What an attack may be given: whether a support marker, and whether its helicopter."""
ARMOUR_IN_THE_CLEAR = 2


def odds_of(index: Index, position: Position, unit: str, target: str, aid: str = "nothing") -> Odds:
    support, helicopter = AIDS[aid]
    modifiers = (
        *_modifiers(index, position, unit, target),
        ("Helicopter", index.scenario.combat.helicopter * helicopter),
    )
    defence = defence_of(index, position, position.stacks[target][0])
    return Odds(units.rating(position.faces[unit]), tuple(each for each in modifiers if each[1]), defence, 1 + support)


def defence_of(index: Index, position: Position, unit: str) -> int | None:
    if unit not in position.faces:
        return None
    engineer = "engineers" in index.rules and position.assets.get(unit) == "engineer"
    return units.rating(position.faces[unit]) - position.hits.get(unit, 0) + engineer


def _modifiers(index: Index, position: Position, unit: str, target: str) -> Iterator[tuple[str, int]]:
    table, asset, armour = index.scenario.combat, position.assets.get(unit), units.is_armour(position.faces[unit])
    yield "Hits", -position.hits.get(unit, 0)
    if river := index.rivers.get((units.area_of(position, unit) or "", target)):
        yield river.name, table.major_river if river.major else table.minor_river
    if target in index.cities and (armour or "cities" not in index.rules):
        yield "City", table.city
    if target in index.rough:
        yield "Rough ground", table.rough
    if "armour" in index.rules and (armour or asset == "armour") and target not in index.cities | index.rough:
        yield "Armour in the clear", ARMOUR_IN_THE_CLEAR
    elif asset == "armour":
        yield "Armour asset", 1
    if asset == "engineer" and "engineers" not in index.rules:
        yield "Engineer", 1
    if index.side[unit] in position.chemical:
        yield "Chemicals", 1
    if unit in position.isolated:
        yield "Isolated", table.isolated


def aids(index: Index, position: Position, unit: str) -> list[str]:
    limit = index.scenario.combat.support_limit
    may_support = (
        position.support[index.side[unit]] > 0 and position.support_spent < limit and unit not in position.isolated
    )
    may_fly = position.assets.get(unit) == "helicopter"
    return [aid for aid, (support, flies) in AIDS.items() if may_support >= support and may_fly >= flies]


def attacks(index: Index, position: Position, side: Side) -> list[Move]:
    enemy = units.held_by(index, position, ENEMY[side])
    return [
        f"attack {front} {target}"
        for area, (front, *_) in units.held_by(index, position, side).items()
        if front not in position.attacked and front not in position.hurried
        for target in index.borders[area]
        if target in enemy
    ]


class Attacks(Decision, id="attacks"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return attacks(index, position, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.then(Step("commit", step.side, subject=nouns), step)


class Commit(Decision, id="commit"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"commit {aid}" for aid in aids(index, position, step.subject[0])]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position, (unit, target), (support, _) = play.position, step.subject, AIDS[nouns[0]]
        position.support[step.side] -= support
        position.support_spent += support
        position.attacked |= {unit}
        position.revealed |= {unit}
        play.then(Step("attack-roll", step.side, 1 + support, (unit, target, nouns[0])))


class AttackRoll(D10, id="attack-roll"):
    """The subject is the attacker, the target, the aid, and the dice so far."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        if step.count > 1:
            play.again(replace(step, subject=(*step.subject, str(die))), less=1)
            return
        index, position, (unit, target, aid, *earlier) = play.index, play.position, step.subject
        dice, defender, origin = (
            (*map(int, earlier), die),
            position.stacks[target][0],
            units.area_of(position, unit) or "",
        )
        position.revealed |= {defender}  # not before the roll, or undo would allow a free look
        odds, stays = odds_of(index, position, unit, target, aid), retreats.stands_fast(index, target)
        named = [f"{each} {position.faces[each]}" for each in (unit, defender)]
        play.tell(Fought(step.side, origin, target, named[0], named[1], odds, dice, stays))
        play.then(Step("follow-through", step.side, subject=(unit, target, defender)))
        if AIDS[aid][1]:
            play.then(Step("helicopter-loss", step.side, subject=(unit,)))
        match odds.outcome(min(dice)):
            case "destroyed":
                units.destroy(play, defender)
            case "hit and retreat":
                if units.hit(play, defender) and not stays:
                    play.then(Step("driven-back", ENEMY[step.side], subject=(defender, "combat")))
            case "hit or retreat" if not stays:
                play.then(Step("hit-or-retreat", ENEMY[step.side], subject=(defender,)))


@routine("follow-through")
def follow_through(play: Play, step: Step) -> None:
    (unit, target, defender), left = step.subject, play.position.stacks.get(step.subject[1], ())
    if left and defender not in left:
        play.then(Step("second-attack", step.side, subject=(unit, target)))
    elif not left:
        play.then(Step("breakthrough", step.side, subject=(units.area_of(play.position, unit) or "", target)))


class SecondAttack(Decision, id="second-attack"):
    """On the unit that was behind the defender."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"attack {' '.join(step.subject)}"]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.then(Step("commit", step.side, subject=nouns))


class Breakthrough(Decision, id="breakthrough"):
    """The unit is then at the front of its new area, and attacks from there like any other."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        origin, target = step.subject
        return [
            f"advance {unit} {target}"
            for unit in position.stacks[origin][1:]
            if (units.is_armour(position.faces[unit]) or "breakthrough" in index.rules) and unit not in position.hurried
            if not index.is_major(origin, target) or units.has_engineer(position, step.side, unit, origin, target)
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.tell("breaks-through", step.side, nouns[0], nouns[1])
        units.go(play, *nouns)

"""Ground combat, and the breakthrough that may follow it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.red_storm.index import Box
from maproom.core.games.red_storm.rules import retreats, units
from maproom.core.games.red_storm.rules.events import Fought
from maproom.core.games.red_storm.rules.odds import Odds
from maproom.core.games.red_storm.rules.steps import D10, Decision, Play, routine
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.state import Position

AIDS = {"nothing": (False, False), "support": (True, False), "helicopter": (False, True), "both": (True, True)}
"""What an attack may be given: whether a support marker, and whether its helicopter."""
ARMOUR_IN_THE_CLEAR = 2


def odds_of(box: Box, now: Position, unit: str, target: str, aid: str = "nothing") -> Odds:
    support, helicopter = AIDS[aid]
    modifiers = (*_modifiers(box, now, unit, target), ("Helicopter", box.scenario.combat.helicopter * helicopter))
    defence = defence_of(box, now, now.stacks[target][0])
    return Odds(units.rating(now.faces[unit]), tuple(each for each in modifiers if each[1]), defence, 1 + support)


def defence_of(box: Box, now: Position, unit: str) -> int | None:
    if unit not in now.faces:
        return None
    engineer = "engineers" in box.rules and now.assets.get(unit) == "engineer"
    return units.rating(now.faces[unit]) - now.hits.get(unit, 0) + engineer


def _modifiers(box: Box, now: Position, unit: str, target: str) -> Iterator[tuple[str, int]]:
    table, asset, armour = box.scenario.combat, now.assets.get(unit), units.is_armour(now.faces[unit])
    yield "Hits", -now.hits.get(unit, 0)
    if river := box.rivers.get((units.area_of(now, unit) or "", target)):
        yield river.name, table.major_river if river.major else table.minor_river
    if target in box.cities and (armour or "cities" not in box.rules):
        yield "City", table.city
    if target in box.rough:
        yield "Rough ground", table.rough
    if "armour" in box.rules and (armour or asset == "armour") and target not in box.cities | box.rough:
        yield "Armour in the clear", ARMOUR_IN_THE_CLEAR
    elif asset == "armour":
        yield "Armour asset", 1
    if asset == "engineer" and "engineers" not in box.rules:
        yield "Engineer", 1
    if box.side[unit] in now.chemical:
        yield "Chemicals", 1
    if unit in now.isolated:
        yield "Isolated", table.isolated


def aids(box: Box, now: Position, unit: str) -> list[str]:
    limit = box.scenario.combat.support_limit
    may_support = now.support[box.side[unit]] > 0 and now.support_spent < limit and unit not in now.isolated
    may_fly = now.assets.get(unit) == "helicopter"
    return [aid for aid, (support, flies) in AIDS.items() if may_support >= support and may_fly >= flies]


def attacks(box: Box, now: Position, side: Side) -> list[Move]:
    enemy = units.held_by(box, now, ENEMY[side])
    return [
        f"attack {front} {target}"
        for area, (front, *_) in units.held_by(box, now, side).items()
        if front not in now.attacked and front not in now.hurried
        for target in box.borders[area]
        if target in enemy
    ]


class Attacks(Decision, id="attacks"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return attacks(box, now, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.then(Step("commit", step.side, subject=nouns), step)


class Commit(Decision, id="commit"):
    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"commit {aid}" for aid in aids(box, now, step.subject[0])]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        now, (unit, target), (support, _) = play.now, step.subject, AIDS[nouns[0]]
        now.support[step.side] -= support
        now.support_spent += support
        now.attacked |= {unit}
        now.revealed |= {unit}
        play.then(Step("attack-roll", step.side, 1 + support, (unit, target, nouns[0])))


class AttackRoll(D10, id="attack-roll"):
    """The subject is the attacker, the target, the aid, and the dice so far."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        if step.count > 1:
            play.again(replace(step, subject=(*step.subject, str(die))), less=1)
            return
        box, now, (unit, target, aid, *earlier) = play.box, play.now, step.subject
        dice, defender, origin = (*map(int, earlier), die), now.stacks[target][0], units.area_of(now, unit) or ""
        now.revealed |= {defender}  # not before the roll, or undo would allow a free look
        odds, stays = odds_of(box, now, unit, target, aid), retreats.stands_fast(box, target)
        named = [f"{each} {now.faces[each]}" for each in (unit, defender)]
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
    (unit, target, defender), left = step.subject, play.now.stacks.get(step.subject[1], ())
    if left and defender not in left:
        play.then(Step("second-attack", step.side, subject=(unit, target)))
    elif not left:
        play.then(Step("breakthrough", step.side, subject=(units.area_of(play.now, unit) or "", target)))


class SecondAttack(Decision, id="second-attack"):
    """On the unit that was behind the defender."""

    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"attack {' '.join(step.subject)}"]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.then(Step("commit", step.side, subject=nouns))


class Breakthrough(Decision, id="breakthrough"):
    """The unit is then at the front of its new area, and attacks from there like any other."""

    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        origin, target = step.subject
        return [
            f"advance {unit} {target}"
            for unit in now.stacks[origin][1:]
            if (units.is_armour(now.faces[unit]) or "breakthrough" in box.rules) and unit not in now.hurried
            if not box.is_major(origin, target) or units.has_engineer(now, step.side, unit, origin, target)
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.tell("breaks-through", step.side, nouns[0], nouns[1])
        units.go(play, *nouns)

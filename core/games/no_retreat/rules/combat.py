"""The die, and all that follows it: losses, counterattacks, retreats and advances."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules import battles, movement, supply, units
from maproom.core.games.no_retreat.rules.board import Hexes
from maproom.core.games.no_retreat.rules.events import Fought
from maproom.core.games.no_retreat.rules.odds import RETREATS
from maproom.core.games.no_retreat.rules.steps import Decision, Play, Roll, routine
from maproom.core.games.no_retreat.scenario import ENEMY
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Battle, Position

_LONGEST_EXTENSION = 3


class Resolve(Roll, id="resolve"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        box, now, battle = play.box, play.now, play.now.battle
        assert battle is not None and battle.table is not None
        side, enemy, defenders = battle.side, ENEMY[battle.side], tuple(units.units_in(now, *battle.hexes))
        odds = battles.odds_of(box, now, battle, battle.table)
        play.tell(Fought(side, battle.kind, battle.hexes, battle.units, defenders, odds, die))
        result = odds.results[die - 1]
        marks = [now.targets.pop(place) for place in battle.hexes if battle.kind == "attack"]
        now.freed += sum(mark not in (*COUNTERBLOWS, "shock") for mark in marks)
        ours, theirs = Step("lose", side, 1, battle.units), Step("lose", enemy, 1, defenders)
        steps = {"A1": [ours], "EX": [theirs, ours], "D1": [theirs]}.get(result, [])
        if result in RETREATS:
            steps = [Step("fall-back", enemy, RETREATS[result], (unit, result)) for unit in defenders]
            steps += [theirs] * ("shock-counterblow" in marks)
        elif result == "DE":
            for unit, trapped in [(unit, not retreats(box, now, unit, RETREATS["D"])) for unit in defenders]:
                units.eliminate(play, unit, trapped=trapped and not _can_be_interned(box, now, unit))
        elif result == "CB" and now.freed:
            own = battle.hexes if side != now.active else tuple(sorted({now.at[unit] for unit in battle.units}))
            steps = [Step("flip", ENEMY[now.active or side], 1, own)]
        elif result in ("CA", "CR") and battle.kind == "attack":
            steps = [Step("may-counterattack" if result == "CA" else "counterattack", enemy, 1, defenders)]
        shock = [Step("shock-loss", side, 1, battle.hexes)] * ("shock" in marks)
        advance = [Step("advance", side, 1, battle.hexes)] * (result in (*RETREATS, "DE"))
        # The cost of Shock is settled before a counterattack takes the battle's place.
        late = [each for each in steps if each.name.endswith("counterattack")]
        play.then(*(each for each in steps if each not in late), *shock, *late, *advance, Step("end-battle", side))


@routine("shock-loss")
def shock_loss(play: Play, step: Step) -> None:
    if play.now.battle and units.units_in(play.now, *step.subject):
        play.then(Step("lose", step.side, 1, play.now.battle.units))


@routine("end-battle")
def end_battle(play: Play, step: Step) -> None:
    play.now.battle = None


class Lose(Decision, id="lose"):
    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"lose {unit}" for unit in step.subject if unit in now.at]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        units.lose_step(play, nouns[0])


class Flip(Decision, id="flip"):
    """The side that will have to attack it says where the Counterblow goes."""

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"counterblow {place}" for place in step.subject if place not in now.owed]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.now.owed[nouns[0]] = step.side
        play.now.freed -= 1
        play.tell("flip", step.side, place=nouns[0])


def counterattacks(box: Box, now: Position, step: Step) -> Iterator[Battle]:
    assert now.battle is not None
    able = tuple(u for u in units.at_war(box, now, step.side) if u in step.subject and u not in box.forts)
    for place in sorted({now.at[unit] for unit in now.battle.units if unit in now.at}):
        battle = Battle(step.side, (place,), able, "counterattack")
        if any(battles.tables_for(box, now, replace(battle, units=(unit,))) for unit in able):
            yield battle


class Counterattack(Decision, id="counterattack"):
    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"attack {battle.hexes[0]}" for battle in counterattacks(box, now, step)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.now.battle = next(each for each in counterattacks(play.box, play.now, step) if each.hexes == nouns)
        play.then(Step("assemble", step.side))


class MayCounterattack(Counterattack, id="may-counterattack"):
    optional = True

    def finish(self, play: Play, step: Step) -> None:
        pass


def retreats(box: Box, now: Position, unit: str, length: int) -> Hexes:
    """Where a retreat may end: steadily away, further if there is no room, and as near to supply as can be."""
    board, side = box.board, box.side[unit]
    ground = supply.open_ground(box, now, side) & ~units.out_of_bounds(box, now, unit)
    full = units.no_room(box, now, unit)
    ring = covered = board.bit[now.at[unit]]
    for walked in range(1, length + _LONGEST_EXTENSION + 1):
        ring, covered = board.beside(ring) & ~covered & ground, board.within(covered, 1)
        if walked >= length and (ends := ring & ~full):
            nearest = board.rings(supply.sources(box, now, box.nation[unit]).any, ground)
            return next((ends & each for each in nearest if ends & each), ends)
    return 0


def _can_be_interned(box: Box, now: Position, unit: str) -> bool:
    return (
        box.special.comintern
        and box.nation[unit] is box.main["allied"]
        and bool(box.board.ring[now.at[unit]] & box.ussr)
    )


@routine("fall-back")
def fall_back(play: Play, step: Step) -> None:
    unit = step.subject[0]
    if unit in play.box.forts:  # an owner's table may order it back
        units.eliminate(play, unit, trapped=False)
    elif retreats(play.box, play.now, unit, step.count):
        play.then(replace(step, name="retreat"))
    else:
        units.eliminate(play, unit, trapped=not _can_be_interned(play.box, play.now, unit))


class Retreat(Decision, id="retreat"):
    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return movement.written(
            box, "retreat", iter([(step.subject[0], retreats(box, now, step.subject[0], step.count))])
        )

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, place = nouns
        play.tell("retreats", step.side, unit, place)
        units.put(play, unit, place)
        if step.subject[1] != "D":
            units.stop(play.now, place)


def advances(box: Box, now: Position, side: Side, battle: Battle) -> Iterator[tuple[str, Hexes]]:
    board, ways = box.board, movement.Ways(box, now, side)
    vacated = board.mask(battle.hexes) & ~ways.enemy
    for unit in (each for each in battle.units if each in now.at):
        closed, full = ways.limits(unit)
        reach = vacated & ~closed
        if unit in box.mobile:
            crossing = replace(battle, units=(unit,))
            through = (
                p for p in board.hexes(reach) if not any(t.stops for t in battles.terrain_of(box, now, crossing, p))
            )
            reach |= board.beside(board.mask(through)) & ~closed & ~board.bit[now.at[unit]]
        yield unit, reach & ~full


class Advance(Decision, id="advance"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        assert now.battle is not None
        return movement.written(box, "advance", advances(box, now, step.side, now.battle))

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, place = nouns
        assert play.now.battle is not None
        play.now.battle = replace(play.now.battle, units=tuple(each for each in play.now.battle.units if each != unit))
        play.tell("advances", step.side, unit, place)
        units.put(play, unit, place)
        play.again(step)

    def finish(self, play: Play, step: Step) -> None:
        pass

"""The die, and all that follows it: losses, counterattacks, retreats and advances."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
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
        index, position, battle = play.index, play.position, play.position.battle
        assert battle is not None and battle.table is not None
        side, enemy, defenders = battle.side, ENEMY[battle.side], tuple(units.units_in(position, *battle.hexes))
        odds = battles.odds_of(index, position, battle, battle.table)
        play.tell(Fought(side, battle.kind, battle.hexes, battle.units, defenders, odds, die))
        result = odds.results[die - 1]
        marks = [position.targets.pop(place) for place in battle.hexes if battle.kind == "attack"]
        position.freed += sum(mark not in (*COUNTERBLOWS, "shock") for mark in marks)
        ours, theirs = Step("lose", side, 1, battle.units), Step("lose", enemy, 1, defenders)
        steps = {"A1": [ours], "EX": [theirs, ours], "D1": [theirs]}.get(result, [])
        if result in RETREATS:
            steps = [Step("fall-back", enemy, RETREATS[result], (unit, result)) for unit in defenders]
            steps += [theirs] * ("shock-counterblow" in marks)
        elif result == "DE":
            for unit, trapped in [(unit, not retreats(index, position, unit, RETREATS["D"])) for unit in defenders]:
                units.eliminate(play, unit, trapped=trapped and not _can_be_interned(index, position, unit))
        elif result == "CB" and position.freed:
            own = (
                battle.hexes if side != position.active else tuple(sorted({position.at[unit] for unit in battle.units}))
            )
            steps = [Step("flip", ENEMY[position.active or side], 1, own)]
        elif result in ("CA", "CR") and battle.kind == "attack":
            steps = [Step("may-counterattack" if result == "CA" else "counterattack", enemy, 1, defenders)]
        shock = [Step("shock-loss", side, 1, battle.hexes)] * ("shock" in marks)
        advance = [Step("advance", side, 1, battle.hexes)] * (result in (*RETREATS, "DE"))
        # The cost of Shock is settled before a counterattack takes the battle's place.
        late = [each for each in steps if each.name.endswith("counterattack")]
        play.then(*(each for each in steps if each not in late), *shock, *late, *advance, Step("end-battle", side))


@routine("shock-loss")
def shock_loss(play: Play, step: Step) -> None:
    if play.position.battle and units.units_in(play.position, *step.subject):
        play.then(Step("lose", step.side, 1, play.position.battle.units))


@routine("end-battle")
def end_battle(play: Play, step: Step) -> None:
    play.position.battle = None


class Lose(Decision, id="lose"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"lose {unit}" for unit in step.subject if unit in position.at]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        units.lose_step(play, nouns[0])


class Flip(Decision, id="flip"):
    """The side that will have to attack it says where the Counterblow goes."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"counterblow {place}" for place in step.subject if place not in position.owed]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.position.owed[nouns[0]] = step.side
        play.position.freed -= 1
        play.tell("flip", step.side, place=nouns[0])


def counterattacks(index: Index, position: Position, step: Step) -> Iterator[Battle]:
    assert position.battle is not None
    able = tuple(u for u in units.at_war(index, position, step.side) if u in step.subject and u not in index.forts)
    for place in sorted({position.at[unit] for unit in position.battle.units if unit in position.at}):
        battle = Battle(step.side, (place,), able, "counterattack")
        if any(battles.tables_for(index, position, replace(battle, units=(unit,))) for unit in able):
            yield battle


class Counterattack(Decision, id="counterattack"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"attack {battle.hexes[0]}" for battle in counterattacks(index, position, step)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.position.battle = next(
            each for each in counterattacks(play.index, play.position, step) if each.hexes == nouns
        )
        play.then(Step("assemble", step.side))


class MayCounterattack(Counterattack, id="may-counterattack"):
    optional = True

    def finish(self, play: Play, step: Step) -> None:
        pass


def retreats(index: Index, position: Position, unit: str, length: int) -> Hexes:
    """Where a retreat may end: steadily away, further if there is no room, and as near to supply as can be."""
    board, side = index.board, index.side[unit]
    ground = supply.open_ground(index, position, side) & ~units.out_of_bounds(index, position, unit)
    full = units.no_room(index, position, unit)
    ring = covered = board.bit[position.at[unit]]
    for walked in range(1, length + _LONGEST_EXTENSION + 1):
        ring, covered = board.beside(ring) & ~covered & ground, board.within(covered, 1)
        if walked >= length and (ends := ring & ~full):
            nearest = board.rings(supply.sources(index, position, index.nation[unit]).any, ground)
            return next((ends & each for each in nearest if ends & each), ends)
    return 0


def _can_be_interned(index: Index, position: Position, unit: str) -> bool:
    return (
        index.special.comintern
        and index.nation[unit] is index.main["allied"]
        and bool(index.board.ring[position.at[unit]] & index.ussr)
    )


@routine("fall-back")
def fall_back(play: Play, step: Step) -> None:
    unit = step.subject[0]
    if unit in play.index.forts:  # an owner's table may order it back
        units.eliminate(play, unit, trapped=False)
    elif retreats(play.index, play.position, unit, step.count):
        play.then(replace(step, name="retreat"))
    else:
        units.eliminate(play, unit, trapped=not _can_be_interned(play.index, play.position, unit))


class Retreat(Decision, id="retreat"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return movement.written(
            index, "retreat", iter([(step.subject[0], retreats(index, position, step.subject[0], step.count))])
        )

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, place = nouns
        play.tell("retreats", step.side, unit, place)
        units.put(play, unit, place)
        if step.subject[1] != "D":
            units.stop(play.position, place)


def advances(index: Index, position: Position, side: Side, battle: Battle) -> Iterator[tuple[str, Hexes]]:
    board, ways = index.board, movement.Ways(index, position, side)
    vacated = board.mask(battle.hexes) & ~ways.enemy
    for unit in (each for each in battle.units if each in position.at):
        closed, full = ways.limits(unit)
        reach = vacated & ~closed
        if unit in index.mobile:
            crossing = replace(battle, units=(unit,))
            through = (
                p
                for p in board.hexes(reach)
                if not any(t.stops for t in battles.terrain_of(index, position, crossing, p))
            )
            reach |= board.beside(board.mask(through)) & ~closed & ~board.bit[position.at[unit]]
        yield unit, reach & ~full


class Advance(Decision, id="advance"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        assert position.battle is not None
        return movement.written(index, "advance", advances(index, position, step.side, position.battle))

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, place = nouns
        assert play.position.battle is not None
        play.position.battle = replace(
            play.position.battle, units=tuple(each for each in play.position.battle.units if each != unit)
        )
        play.tell("advances", step.side, unit, place)
        units.put(play, unit, place)
        play.again(step)

    def finish(self, play: Play, step: Step) -> None:
        pass

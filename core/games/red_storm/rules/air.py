"""The air war: the secret allotment, the fighters' battle, strikes and losses."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import nuclear, units
from maproom.core.games.red_storm.rules.events import Revealed, Secret
from maproom.core.games.red_storm.rules.steps import D6, D10, Decision, Play, routine
from maproom.core.games.red_storm.scenario import ENEMY, NATO, PACT
from maproom.core.games.red_storm.state import Position


def sorties(position: Position, side: Side) -> int:
    strikers = position.air[side] - position.fighters.get(side, 0)
    return (strikers + 1) // 2 if position.outfought == side else strikers


def loss_roll(index: Index, *, helicopter: bool) -> int:
    """The least that destroys the aircraft."""
    return index.scenario.combat.loss_roll - (helicopter and "helicopters" in index.rules)


class Allot(Decision, id="allot"):
    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"fighters {number}" for number in range(position.air[step.side] + 1)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.position.allotted[step.side] = int(nouns[0])
        play.tell(Secret("allots", step.side, number=int(nouns[0])))


@routine("dogfight")
def dogfight(play: Play, step: Step) -> None:
    position = play.position
    position.fighters, position.allotted = position.allotted, {}
    play.tell(Revealed("dogfight", None, str(position.fighters[PACT]), number=position.fighters[NATO]))
    # The counts are taken now, since all fire at once.
    rolls = (Step("fighter-roll", side, position.fighters[side]) for side in ENEMY if position.fighters[ENEMY[side]])
    play.then(*rolls, Step("superiority"))


class FighterRoll(D10, id="fighter-roll"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        position, enemy = play.position, ENEMY[step.side]
        play.again(step, less=1)
        if die <= play.index.armies[step.side].kills_on and position.fighters[enemy]:
            position.fighters[enemy] -= 1
            position.air[enemy] -= 1
            play.tell("shoots-down", step.side, number=die)


@routine("superiority")
def superiority(play: Play, step: Step) -> None:
    position = play.position
    position.outfought = next(
        (side for side in ENEMY if position.fighters[side] < position.fighters[ENEMY[side]]), None
    )
    play.tell("outfought" if position.outfought else "air-parity", position.outfought)


@routine("open-strikes")
def open_strikes(play: Play, step: Step) -> None:
    play.then(Step("strikes", step.side, sorties(play.position, step.side), ("opening",)))


class Strikes(Decision, id="strikes"):
    """The first thing that a side does in its attack step, and so the moment to declare nuclear war."""

    optional = True
    least = 0

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        enemy, near = ENEMY[step.side], units.beside_enemy(index, position, ENEMY[step.side])
        strikes = [f"strike {area}" for area in units.held_by(index, position, enemy) if area in near]
        strikes += (f"bomb {' '.join(bridge.areas)}" for bridge in position.bridges if bridge.side == enemy)
        may_declare = bool(step.subject) and nuclear.may_declare(index, position)
        return [*strikes * (step.count > 0), *["declare nuclear"] * may_declare]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "declare":
            play.then(Step("strike-phase", step.side), Step("open-strikes", step.side))
            nuclear.declare(play, step.side)
        else:
            rest = replace(step, count=step.count - 1, subject=())
            play.then(Step("strike-roll", step.side, subject=nouns), Step("striker-loss", step.side), rest)


class StrikeRoll(D10, id="strike-roll"):
    """The subject is an area, or a bridge's two."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        position, hits = play.position, die <= play.index.scenario.combat.strike_hits
        if step.subject[1:]:
            position.bridges = tuple(each for each in position.bridges if not (hits and each.areas == step.subject))
            play.tell(
                "bridge-bombed" if hits else "strike-misses", step.side, "the bridge", " ".join(step.subject), die
            )
            return
        unit = position.stacks[step.subject[0]][0]
        position.revealed |= {unit}
        named = f"{unit} {position.faces[unit]}"
        play.tell("strike-hits" if hits else "strike-misses", step.side, named, step.subject[0], die)
        if hits:
            units.hit(play, unit)


class StrikerLoss(D6, id="striker-loss"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        if die >= loss_roll(play.index, helicopter=False):
            play.position.air[step.side] -= 1
            play.tell("striker-lost", step.side, number=die)


class HelicopterLoss(D6, id="helicopter-loss"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        lost = die >= loss_roll(play.index, helicopter=True)
        play.tell("helicopter-lost" if lost else "helicopter-returns", step.side, step.subject[0], number=die)
        if lost:
            del play.position.assets[step.subject[0]]

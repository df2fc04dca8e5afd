"""The air war: the secret allotment, the fighters' battle, strikes and losses."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.engine.mappings import with_added, without_key
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import nuclear, units
from maproom.core.games.red_storm.rules.events import Revealed, Secret
from maproom.core.games.red_storm.rules.steps import D6, D10, Decision, Play, routine
from maproom.core.games.red_storm.scenario import ENEMY, NATO, PACT, SIDES
from maproom.core.games.red_storm.state import Position

_HELICOPTER_LOSS_MODIFIER = 1  # added to the loss roll by house rule 11

_BEFORE_FIRST_STRIKE = ("opening",)
"""The subject of the `strikes` step until a striker has flown."""


def strikes_if_outfought(strikers: int) -> int:
    """Half, rounded up."""
    return (strikers + 1) // 2


def strikes_allowed(position: Position, side: Side) -> int:
    """How many strikers a side may fly in its attack step."""
    strikers = position.air[side] - position.fighters.get(side, 0)
    return strikes_if_outfought(strikers) if position.outfought == side else strikers


def striker_loss_roll(index: Index) -> int:
    """The lowest d6 that destroys a striker."""
    return index.scenario.combat.loss_roll


def helicopter_loss_roll(index: Index) -> int:
    """The lowest d6 that destroys a helicopter."""
    if "helicopters" in index.house_rules:
        return index.scenario.combat.loss_roll - _HELICOPTER_LOSS_MODIFIER
    return index.scenario.combat.loss_roll


class Allot(Decision, id="allot"):
    """A side chooses in secret how many of its air units are fighters this turn."""

    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"fighters {number}" for number in range(position.air[step.side] + 1)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        fighters = int(nouns[0])
        play.position.allotted = {**play.position.allotted, step.side: fighters}
        play.tell(Secret("allots", step.side, number=fighters))


@routine("dogfight")
def dogfight(play: Play, step: Step) -> None:
    """Reveals both allotments, and has each fighter roll."""
    position = play.position
    position.fighters = position.allotted
    position.allotted = {}
    fighters = position.fighters
    play.tell(Revealed("dogfight", subject=str(fighters[PACT]), number=fighters[NATO]))
    # All fire at once, so the rolls are counted now, and a fighter that is shot down still has its own.
    rolls = [Step("fighter-roll", side, count=fighters[side]) for side in SIDES if fighters[ENEMY[side]]]
    play.then(*rolls, Step("superiority"))


class FighterRoll(D10, id="fighter-roll"):
    """One fighter fires. The count is how many of its side's have yet to."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        position = play.position
        enemy = ENEMY[step.side]
        play.again(step, less=1)
        if die <= play.index.armies[step.side].kills_on and position.fighters[enemy]:
            position.fighters = with_added(position.fighters, enemy, -1)
            position.air = with_added(position.air, enemy, -1)
            play.tell("shoots-down", step.side, number=die)


@routine("superiority")
def decide_superiority(play: Play, step: Step) -> None:
    """The side that is left with fewer fighters is outfought."""
    position = play.position
    if position.fighters[PACT] == position.fighters[NATO]:
        position.outfought = None
        play.tell("air-parity")
    else:
        position.outfought = PACT if position.fighters[PACT] < position.fighters[NATO] else NATO
        play.tell("outfought", position.outfought)


@routine("open-strikes")
def open_strikes(play: Play, step: Step) -> None:
    """Counts a side's strikers only when they are about to fly, since nuclear war may just have cost it some."""
    strikes = strikes_allowed(play.position, step.side)
    play.then(Step("strikes", step.side, count=strikes, subject=_BEFORE_FIRST_STRIKE))


class Strikes(Decision, id="strikes"):
    """A side flies its strikers, one at a time. The count is how many are left.

    This is its first decision of the attack step, and so also the moment to declare nuclear war.
    """

    optional = True
    least = 0

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        moves = _strike_moves(index, position, step.side) if step.count > 0 else []
        is_before_first_strike = bool(step.subject)
        if is_before_first_strike and nuclear.may_declare(index, position):
            moves.append("declare nuclear")
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        side = step.side
        if verb == "declare":
            # The attack step starts again, and this time opens with launches.
            play.then(Step("strike-phase", side), Step("open-strikes", side))
            nuclear.declare(play, side)
        else:
            further_strikes = replace(step, count=step.count - 1, subject=())
            play.then(Step("strike-roll", side, subject=nouns), Step("striker-loss", side), further_strikes)


def _strike_moves(index: Index, position: Position, side: Side) -> list[Move]:
    """Strikers can reach enemy units that are beside a friendly one, and any enemy bridge."""
    enemy = ENEMY[side]
    beside_friend = units.areas_beside_enemy(index, position, enemy)
    strikes = [f"strike {area}" for area in units.stacks_of(index, position, enemy) if area in beside_friend]
    bombings = [f"bomb {' '.join(bridge.areas)}" for bridge in position.bridges if bridge.side == enemy]
    return strikes + bombings


class StrikeRoll(D10, id="strike-roll"):
    """A striker rolls to hit. The subject is an area, or the two ends of a bridge."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        is_hit = die <= play.index.scenario.combat.strike_hits
        if len(step.subject) > 1:
            self._bomb_bridge(play, step, die, is_hit)
        else:
            self._strike_unit(play, step, die, is_hit)

    def _strike_unit(self, play: Play, step: Step, die: int, is_hit: bool) -> None:
        position = play.position
        (area,) = step.subject
        unit = units.front_unit(position, area)
        position.revealed |= {unit}
        play.tell("strike-hits" if is_hit else "strike-misses", step.side, units.id_and_face(position, unit), area, die)
        if is_hit:
            units.hit(play, unit)

    def _bomb_bridge(self, play: Play, step: Step, die: int, is_hit: bool) -> None:
        position = play.position
        if is_hit:
            position.bridges = tuple(bridge for bridge in position.bridges if bridge.areas != step.subject)
        play.tell("bridge-bombed" if is_hit else "strike-misses", step.side, "the bridge", " ".join(step.subject), die)


class StrikerLoss(D6, id="striker-loss"):
    """A striker that has flown rolls to see whether it is shot down."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        if die >= striker_loss_roll(play.index):
            play.position.air = with_added(play.position.air, step.side, -1)
            play.tell("striker-lost", step.side, number=die)


class HelicopterLoss(D6, id="helicopter-loss"):
    """A helicopter that has helped an attack rolls to see whether it is shot down. The subject is its unit."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        (unit,) = step.subject
        if die >= helicopter_loss_roll(play.index):
            play.position.assets = without_key(play.position.assets, unit)
            play.tell("helicopter-lost", step.side, unit, number=die)
        else:
            play.tell("helicopter-returns", step.side, unit, number=die)

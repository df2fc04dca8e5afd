"""A battle's die and its result: losses, Counterblows and counterattacks."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, losses, retreats, targets, units
from maproom.core.games.no_retreat.rules.events import Fought
from maproom.core.games.no_retreat.rules.odds import RETREATS
from maproom.core.games.no_retreat.rules.steps import Decision, Play, Roll, routine
from maproom.core.games.no_retreat.scenario import ENEMY
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Battle, Position, Target

_COUNTERATTACK_STEPS = {"CA": "may-counterattack", "CR": "counterattack"}
_VACATING_RESULTS = (*RETREATS, "DE")


class Resolve(Roll, id="resolve"):
    """The battle's die."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        position = play.position
        battle = battles.current(position)
        assert battle.table is not None
        defenders = tuple(units.units_in(position, *battle.hexes))
        odds = battles.odds_of(play.index, position, battle, battle.table)
        play.tell(Fought(battle.side, battle.kind, battle.hexes, battle.units, defenders, odds, die))

        result = odds.result_of(die)
        markers = _remove_markers(position, battle)
        if result == "DE":
            _eliminate_defenders(play, defenders)
        steps = _result_steps(play.index, position, battle, defenders, result)
        if result in RETREATS and "shock-counterblow" in markers:
            steps.append(Step("lose", ENEMY[battle.side], subject=defenders))
        # The cost of Shock is settled before a counterattack takes the battle's place.
        if "shock" in markers:
            steps.append(Step("shock-loss", battle.side, subject=battle.hexes))
        if result in _COUNTERATTACK_STEPS and battle.kind == "attack":
            steps.append(Step(_COUNTERATTACK_STEPS[result], ENEMY[battle.side], subject=defenders))
        if result in _VACATING_RESULTS:
            steps.append(Step("advance", battle.side, subject=battle.hexes))
        play.then(*steps, Step("end-battle", battle.side))


def _remove_markers(position: Position, battle: Battle) -> list[Target]:
    """Takes the Targets and Counterblows off an ordinary attack's hexes, and returns them."""
    if battle.kind != "attack":
        return []
    markers = [position.targets[place] for place in battle.hexes]
    position.targets = {place: marker for place, marker in position.targets.items() if place not in battle.hexes}
    position.freed += sum(marker not in (*COUNTERBLOWS, "shock") for marker in markers)
    return markers


def _eliminate_defenders(play: Play, defenders: tuple[str, ...]) -> None:
    # Who is trapped is judged while all are still on the map.
    surrounded = [unit for unit in defenders if not retreats.can_retreat(play.index, play.position, unit)]
    for unit in defenders:
        if unit in surrounded:
            retreats.eliminate_surrounded(play, unit)
        else:
            losses.eliminate(play, unit, trapped=False)


def _result_steps(
    index: Index, position: Position, battle: Battle, defenders: tuple[str, ...], result: str
) -> list[Step]:
    """The losses, the retreats or the Counterblow that a result calls for."""
    defender = ENEMY[battle.side]
    attacker_loses = Step("lose", battle.side, subject=battle.units)
    defender_loses = Step("lose", defender, subject=defenders)
    if result == "A1":
        return [attacker_loses]
    if result == "EX":
        return [defender_loses, attacker_loses]
    if result == "D1":
        return [defender_loses]
    if result in RETREATS:
        return [Step("fall-back", defender, RETREATS[result], (unit, result)) for unit in defenders]
    active = position.active or battle.side
    if result == "CB" and _has_target_to_flip(index, position, active):
        # It goes on the active side's units, who in a counterattack are the defenders.
        hexes = battles.attacking_hexes(position, battle) if battle.side == position.active else battle.hexes
        return [Step("flip", ENEMY[active], subject=tuple(hexes))]
    return []


def _has_target_to_flip(index: Index, position: Position, active: Side) -> bool:
    if index.special.unplaced_targets_flip:
        return targets.markers_left(index, position, active) > 0
    return position.freed > 0


@routine("shock-loss")
def shock_loss(play: Play, step: Step) -> None:
    """A Shock attack costs a step if any defender is still in the hexes of the subject."""
    battle = play.position.battle
    if battle and units.units_in(play.position, *step.subject):
        play.then(Step("lose", step.side, subject=battle.units))


@routine("end-battle")
def end_battle(play: Play, step: Step) -> None:
    play.position.battle = None


class Lose(Decision, id="lose"):
    """A side chooses which of the units in the subject loses a step."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"lose {unit}" for unit in step.subject if unit in position.at]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        losses.lose_step(play, nouns[0])


class Flip(Decision, id="flip"):
    """A CB result flips a Target to a Counterblow. The side that will have to attack it chooses its hex."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"counterblow {place}" for place in step.subject if place not in position.owed]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (place,) = nouns
        play.position.owed = {**play.position.owed, place: step.side}
        play.position.freed = max(0, play.position.freed - 1)
        play.tell("flip", step.side, place=place)


def counterattacks(index: Index, position: Position, step: Step) -> dict[str, Battle]:
    """The counterattacks that the defenders in a step's subject could make, by the hex that they would attack."""
    at_war = units.at_war(index, position, step.side)
    able = tuple(unit for unit in at_war if unit in step.subject and unit not in index.forts)
    by_hex = {}
    for place in battles.attacking_hexes(position, battles.current(position)):
        battle = Battle(step.side, (place,), able, "counterattack")
        if any(battles.tables_for(index, position, replace(battle, units=(unit,))) for unit in able):
            by_hex[place] = battle
    return by_hex


class Counterattack(Decision, id="counterattack"):
    """The defenders must attack one of the hexes from which they were attacked."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"attack {place}" for place in counterattacks(index, position, step)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (place,) = nouns
        play.position.battle = counterattacks(play.index, play.position, step)[place]
        play.then(Step("assemble", step.side))


class MayCounterattack(Counterattack, id="may-counterattack"):
    """The defenders may counterattack, or decline."""

    optional = True

    def finish(self, play: Play, step: Step) -> None:
        """The Combat Phase goes on."""

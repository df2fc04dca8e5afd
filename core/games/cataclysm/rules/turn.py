"""The setup, the administration phase, and the end of a turn."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, dice_checks, forces, powers, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play, routine
from maproom.core.games.cataclysm.scenario import GE, POWERS, SU, US
from maproom.core.games.cataclysm.state import CRISIS, Marker, Position, PowerCard, without

_OPENING_MARKERS: frozenset[Marker] = frozenset(
    {"status-quo", "stresa", "rhineland", "naval-treaty", "trade", "IT-refit", "FR-refit", "abyssinia", "isolationism"}
)


def set_up(index: Index) -> Position:
    """The opening position, with nothing yet on its agenda."""
    scenario = index.scenario
    position = Position(
        cards={power.id: PowerCard(power.id, power.commitment) for power in scenario.powers},
        markers=_OPENING_MARKERS,
        control={land.id: land.owner for land in scenario.lands if land.owner},
    )
    for base in scenario.bases:
        position.control = {**position.control, base.id: base.owner}
    for power in scenario.powers:
        for country in power.cubes:
            position.control = {**position.control, country: power.id}
        for place, kinds in power.forces.items():
            for kind in kinds:
                forces.add_unit(position, place, f"{power.id}-{kind}")
    return position


def begin_turn(play: Play) -> None:
    """Clears whatever lasts only for a turn, and makes the atomic bomb available when it is due."""
    position = play.position
    position.phase = "Administration"
    position.pliant = frozenset()
    position.posture_changed = False
    play.tell("turn", number=position.turn)
    for power in POWERS:
        position.update_card(power, weakened=0, escalated=False, waiting_for="")
    if position.bomb == "unknown" and position.bomb_turn is not None and position.turn >= position.bomb_turn:
        position.bomb = "available"
        play.tell("bomb-available", US)


@routine("administration")
def begin_administration(play: Play, step: Step) -> None:
    """Starts a turn: delayed units arrive, and the steps of the phase go on the agenda."""
    position = play.position
    begin_turn(play)
    position.fresh = position.track
    position.track = ()
    for unit, place in position.crossing:
        forces.place_near(play, place, unit)
    position.crossing = ()

    order = powers.turn_order(play.index, position)
    steps = [Step("administration-flag", power) for power in order]
    steps.append(Step("trade"))
    if US in order:
        steps.append(Step("lend", US))
    steps += [Step("produce", power) for power in order]
    steps += [Step("hold-back", power) for power in order]
    play.then(*steps, Step("fill-cup"))


def free_flags(index: Index, position: Position, power: str) -> int:
    """How many flags a power gains in administration, without a test."""
    if powers.is_idle_democracy(index, position, power):
        return 0
    if power == SU and position.posture == "reforms":
        return 0
    if power == GE and not position.cards[GE].collapsed:
        return 2  # the Night of the Long Knives
    return 1


def may_risk_a_flag(index: Index, position: Position, power: str) -> bool:
    """Whether a power may take a stability test to gain a flag in administration."""
    return power != US and not free_flags(index, position, power)


@routine("administration-flag")
def give_free_flags(play: Play, step: Step) -> None:
    index = play.index
    position = play.position
    power = step.side
    powers.gain(play, power, "flag", free_flags(index, position, power))
    if may_risk_a_flag(index, position, power) and powers.in_stock(index, position, power, "flag") > 0:
        play.then(Step("risk-flag", power))


class RiskFlag(Decision, id="risk-flag"):
    """A power with no free flag may take one, at the price of a stability test."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return ["risk"]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        powers.gain(play, step.side, "flag")
        play.then(dice_checks.check_step(step.side, "stability"))


class HoldBack(Decision, id="hold-back"):
    """A power with an empty reserve may put one of its new counters there."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        if position.cards[step.side].reserve is not None:
            return []
        return [f"hold {kind}" for kind in dict.fromkeys(counters.kinds_of(step.side, position.fresh))]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        kind = nouns[0]
        counter = f"{step.side}-{kind}"
        play.position.fresh = without(play.position.fresh, counter)
        play.position.update_card(step.side, reserve=counter)
        play.tell("reserves", step.side, kind)


@routine("fill-cup")
def fill_cup(play: Play, step: Step) -> None:
    """Puts the new counters, the Home Fronts and the crises in the cup, and starts the action phase."""
    position = play.position
    counters.add_to_cup(position, *position.fresh)
    for power in territory.powers_in_play(position):
        if position.cards[power].commitment != "civilian":
            counters.add_to_cup(position, f"{power}-home-front")
    for _ in range(play.index.scenario.crises):
        counters.add_to_cup(position, CRISIS)
    position.phase = "Action"
    position.fresh = ()
    position.transfers = {}
    play.then(Step("draw"))


@routine("end-of-turn")
def end_turn(play: Play, step: Step) -> None:
    """Starts the next turn, or ends the game."""
    position = play.position
    scenario = play.index.scenario
    at_peace = not powers.belligerents(position)
    if position.turn >= scenario.turns or (at_peace and position.turn >= scenario.peace_turn):
        play.then(Step("game-over"))
    else:
        position.turn += 1
        play.then(Step("administration"))

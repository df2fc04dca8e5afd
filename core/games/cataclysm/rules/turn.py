"""The set-up, the administration phase, and the end of a turn."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice_checks, forces, powers, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play, routine
from maproom.core.games.cataclysm.scenario import DEMOCRACY, GE, POWERS, SU, US
from maproom.core.games.cataclysm.state import CRISIS, Position, PowerCard, kind_of, without


def set_up(index: Index) -> Position:
    scenario = index.scenario
    control = {land.id: land.owner for land in scenario.lands if land.owner} | {b.id: b.owner for b in scenario.bases}
    position = Position(
        cards={power.id: PowerCard(power.id, power.commitment) for power in scenario.powers},
        markers=frozenset(
            (
                "status-quo",
                "stresa",
                "rhineland",
                "naval-treaty",
                "trade",
                "IT-refit",
                "FR-refit",
                "abyssinia",
                "isolationism",
            )
        ),
        control=control | {area: power.id for power in scenario.powers for area in power.cubes},
    )
    for power in scenario.powers:
        for place, kinds in power.forces.items():
            for kind in kinds:
                forces.put(position, place, f"{power.id}-{kind}")
    return position


def begin_turn(play: Play) -> None:
    """What a new turn does to the power cards."""
    position = play.position
    position.phase, position.pliant, position.posture_changed = "Administration", frozenset(), False
    play.tell("turn", number=position.turn)
    for power in POWERS:
        position.mark(power, weakened=0, escalated=False, waiting_for="")
    if position.bomb == "unknown" and position.bomb_turn is not None and position.turn >= position.bomb_turn:
        position.bomb = "available"
        play.tell("bomb-available", US)


@routine("administration")
def administration(play: Play, step: Step) -> None:
    position = play.position
    begin_turn(play)
    arrivals, position.fresh, position.track, position.crossing = position.crossing, position.track, (), ()
    for unit, place in arrivals:
        forces.rehome(play, place, unit)
    order = powers.order(play.index, position)
    play.then(
        *(Step("administration-flag", power) for power in order),
        Step("trade"),
        *[Step("lend", US)] * (US in order),
        *(Step("produce", power) for power in order),
        *(Step("hold-back", power) for power in order),
        Step("fill-cup"),
    )


def free_flags(index: Index, position: Position, power: str) -> int:
    if (index.ideology[power] == DEMOCRACY and "status-quo" in position.markers) or (
        power == SU and position.posture == "reforms"
    ):
        return 0
    return 1 + (power == GE and not position.cards[GE].collapsed)


def may_risk_a_flag(index: Index, position: Position, power: str) -> bool:
    return power != US and not free_flags(index, position, power)


@routine("administration-flag")
def administration_flag(play: Play, step: Step) -> None:
    index, position, power = play.index, play.position, step.side
    powers.gain(play, power, "flag", free_flags(index, position, power))
    if may_risk_a_flag(index, position, power) and powers.markers_left(index, position, power, "flag") > 0:
        play.then(Step("risk-flag", power))


class RiskFlag(Decision, id="risk-flag"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return ["risk"]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        powers.gain(play, step.side, "flag")
        play.then(dice_checks.check(step.side, "stability"))


class HoldBack(Decision, id="hold-back"):
    """One new counter, for an empty reserve."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        new = (kind_of(each) for each in position.fresh if each.startswith(step.side))
        return [f"hold {kind}" for kind in dict.fromkeys(new) if position.cards[step.side].reserve is None]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        counter = f"{step.side}-{nouns[0]}"
        play.position.fresh = without(play.position.fresh, counter)
        play.position.mark(step.side, reserve=counter)
        play.tell("reserves", step.side, nouns[0])


@routine("fill-cup")
def fill_cup(play: Play, step: Step) -> None:
    position = play.position
    fronts = (f"{p}-home-front" for p in territory.in_play(position) if position.cards[p].commitment != "civilian")
    powers.to_cup(position, *position.fresh, *fronts, *[CRISIS] * play.index.scenario.crises)
    position.phase, position.fresh, position.transfers = "Action", (), {}
    play.then(Step("draw"))


@routine("end-of-turn")
def end_of_turn(play: Play, step: Step) -> None:
    position, scenario = play.position, play.index.scenario
    at_peace = not any(card.enemies for card in position.cards.values())
    if position.turn >= scenario.turns or (at_peace and position.turn >= scenario.peace_turn):
        play.then(Step("game-over"))
    else:
        position.turn += 1
        play.then(Step("administration"))

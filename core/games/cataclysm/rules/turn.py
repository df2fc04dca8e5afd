"""The set-up, the administration phase, and the end of a turn."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Box
from maproom.core.games.cataclysm.rules import dice_checks, forces, powers, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play, routine
from maproom.core.games.cataclysm.scenario import DEMOCRACY, GE, POWERS, SU, US
from maproom.core.games.cataclysm.state import CRISIS, Position, PowerCard, kind_of, without


def set_up(box: Box) -> Position:
    scenario = box.scenario
    control = {land.id: land.owner for land in scenario.lands if land.owner} | {b.id: b.owner for b in scenario.bases}
    now = Position(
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
                forces.put(now, place, f"{power.id}-{kind}")
    return now


def begin_turn(play: Play) -> None:
    """What a new turn does to the power cards."""
    now = play.now
    now.phase, now.pliant, now.posture_changed = "Administration", frozenset(), False
    play.tell("turn", number=now.turn)
    for power in POWERS:
        now.mark(power, weakened=0, escalated=False, waiting_for="")
    if now.bomb == "unknown" and now.bomb_turn is not None and now.turn >= now.bomb_turn:
        now.bomb = "available"
        play.tell("bomb-available", US)


@routine("administration")
def administration(play: Play, step: Step) -> None:
    now = play.now
    begin_turn(play)
    arrivals, now.fresh, now.track, now.crossing = now.crossing, now.track, (), ()
    for unit, place in arrivals:
        forces.rehome(play, place, unit)
    order = powers.order(play.box, now)
    play.then(
        *(Step("administration-flag", power) for power in order),
        Step("trade"),
        *[Step("lend", US)] * (US in order),
        *(Step("produce", power) for power in order),
        *(Step("hold-back", power) for power in order),
        Step("fill-cup"),
    )


def free_flags(box: Box, now: Position, power: str) -> int:
    if (box.ideology[power] == DEMOCRACY and "status-quo" in now.markers) or (power == SU and now.posture == "reforms"):
        return 0
    return 1 + (power == GE and not now.cards[GE].collapsed)


def may_risk_a_flag(box: Box, now: Position, power: str) -> bool:
    return power != US and not free_flags(box, now, power)


@routine("administration-flag")
def administration_flag(play: Play, step: Step) -> None:
    box, now, power = play.box, play.now, step.side
    powers.gain(play, power, "flag", free_flags(box, now, power))
    if may_risk_a_flag(box, now, power) and powers.markers_left(box, now, power, "flag") > 0:
        play.then(Step("risk-flag", power))


class RiskFlag(Decision, id="risk-flag"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return ["risk"]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        powers.gain(play, step.side, "flag")
        play.then(dice_checks.check(step.side, "stability"))


class HoldBack(Decision, id="hold-back"):
    """One new counter, for an empty reserve."""

    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        new = (kind_of(each) for each in now.fresh if each.startswith(step.side))
        return [f"hold {kind}" for kind in dict.fromkeys(new) if now.cards[step.side].reserve is None]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        counter = f"{step.side}-{nouns[0]}"
        play.now.fresh = without(play.now.fresh, counter)
        play.now.mark(step.side, reserve=counter)
        play.tell("reserves", step.side, nouns[0])


@routine("fill-cup")
def fill_cup(play: Play, step: Step) -> None:
    now = play.now
    fronts = (f"{p}-home-front" for p in territory.in_play(now) if now.cards[p].commitment != "civilian")
    powers.to_cup(now, *now.fresh, *fronts, *[CRISIS] * play.box.scenario.crises)
    now.phase, now.fresh, now.transfers = "Action", (), {}
    play.then(Step("draw"))


@routine("end-of-turn")
def end_of_turn(play: Play, step: Step) -> None:
    now, scenario = play.now, play.box.scenario
    at_peace = not any(card.enemies for card in now.cards.values())
    if now.turn >= scenario.turns or (at_peace and now.turn >= scenario.peace_turn):
        play.then(Step("game-over"))
    else:
        now.turn += 1
        play.then(Step("administration"))

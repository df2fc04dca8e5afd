"""The action phase: drawing from the cup, playing a counter, reserves and interrupts."""

from collections import Counter
from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Box
from maproom.core.games.cataclysm.rules import deployment, dice_checks, forces, politics, powers, specials, supply
from maproom.core.games.cataclysm.rules.steps import Decision, Play, routine
from maproom.core.games.cataclysm.scenario import POWERS, SU, US
from maproom.core.games.cataclysm.state import CRISIS, Position, kind_of, power_of, without

WAITS = {
    "last": "the turn's end",
    "trouble": "war or attack",
    "counter": "my counter",
    "turn": "next turn",
}
"""What a player can ask not to be asked about interrupts until."""


def compulsory(now: Position) -> int:
    """The markers that are still to be drawn before the turn ends."""
    return sum(each == CRISIS or each.endswith("home-front") for each in now.cup)


class Draw(Decision, id="draw"):
    by_chance = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"draw {counter}" for counter in Counter(now.cup)]

    def weights(self, box: Box, now: Position, step: Step) -> Sequence[int]:
        return list(Counter(now.cup).values())

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        now, counter = play.now, nouns[0]
        now.cup, power, kind = without(now.cup, counter), power_of(counter), kind_of(counter)
        play.then(Step("between-draws"))
        if counter == CRISIS:
            play.then(Step("crisis"))
            return
        powers.wake(now, [power], "counter")
        if kind == "home-front":
            play.then(dice_checks.check(power, kind), Step("free-posture", power), Step("deploy", power))
        elif kind == "bomb":
            now.bomb = "ready" if now.control.get(play.box.capitals[US]) == US else "available"
            play.tell("bomb-ready" if now.bomb == "ready" else "bomb-available", US)
        else:
            play.then(Step("drawn", power, subject=(kind,)))


@routine("between-draws")
def between_draws(play: Play, step: Step) -> None:
    now = play.now
    if not compulsory(now):
        play.then(Step("end-of-turn"))
        return
    if compulsory(now) == 1:
        powers.wake(now, POWERS, "last")
    asked = (p for p in reversed(powers.order(play.box, now)) if now.cards[p].reserve and not now.cards[p].waiting_for)
    play.then(*(Step("interrupt", power) for power in asked), Step("draw"))


def uses(box: Box, now: Position, power: str, kind: str) -> list[Move]:
    """The ways to play a counter."""
    if kind in powers.FLAGS:
        return politics.actions(box, now, power)
    if kind == "offensive":
        return ["launch"] * (power != SU or now.posture != "security")
    reached = supply.lines(box, now, power)
    if kind == "upgrade":
        units = ((place, kind_of(unit)) for place, unit in forces.on_map(box, now, power) if place in reached)
        return [f"upgrade {place} {plain}" for place, plain in dict.fromkeys(units) if plain in forces.UPGRADES]
    unit = f"{power}-{kind}"
    allowed = deployment.permitted(box, now, unit, reached) if kind == "fortress" else box.homes[power]
    places = (place for place in box.places if place in allowed)
    return [f"place {p}" for p in places if now.control.get(p) == power and forces.has_room(box, now, p, unit)]


def actions_from(now: Position, power: str) -> int:
    """What an offensive would give."""
    offensives, actions = powers.level(now, power).ratio
    return actions if offensives == 1 or now.cards[power].banked else 0


class Played(Decision, id="played"):
    """A counter from the reserve. The subject is its kind."""

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        """Only to a fortress could it matter that Japan renounces the treaty now."""
        kind = step.subject[0]
        return [*uses(box, now, step.side, kind), *specials.renunciation(now, step.side) * (kind == "fortress")]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        now, power, kind = play.now, step.side, step.subject[0]
        if verb == "launch":
            actions = actions_from(now, power)
            now.mark(power, banked=not actions)
            play.tell("launches" if actions else "banks", power, number=actions)
            play.then(Step("actions", power, actions))
        elif verb == specials.RENOUNCE:
            specials.enact(play, verb)
            play.again(step)
        elif verb == "place":
            forces.put(now, nouns[0], f"{power}-{kind}")
            play.tell("places", power, kind, nouns[0])
        elif verb == "upgrade":
            forces.lift(now, nouns[0], f"{power}-{nouns[1]}")
            forces.put(now, nouns[0], f"{power}-{forces.UPGRADES[nouns[1]]}")
            play.tell("upgrades", power, forces.UPGRADES[nouns[1]], nouns[0])
        else:
            politics.attempt(play, power, kind, verb, *nouns)


class Drawn(Played, id="drawn"):
    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [
            *uses(box, now, step.side, step.subject[0]),
            "reserve",
            "reject",
            *specials.renunciation(now, step.side),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        now, power, kind = play.now, step.side, step.subject[0]
        if verb == "reserve":
            powers.to_cup(now, *filter(None, [now.cards[power].reserve]))
            now.mark(power, reserve=f"{power}-{kind}", waiting_for="")
            play.tell("reserves", power, kind)
        elif verb == "reject":
            play.tell("rejects", power, kind)
        else:
            super().make(play, step, verb, *nouns)


class Interrupt(Decision, id="interrupt"):
    optional = True

    def waits(self, box: Box, now: Position, step: Step) -> bool:
        held = now.cards[step.side].reserve
        return held is not None and (kind_of(held) in powers.FLAGS or bool(uses(box, now, step.side, kind_of(held))))

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        waits = (until for until in WAITS if until != "last" or compulsory(now) > 1)
        return ["interrupt", *(f"wait {until}" for until in waits)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        now, power = play.now, step.side
        if verb == "wait":
            now.mark(power, waiting_for=nouns[0])
            return
        kind = kind_of(now.cards[power].reserve or "")
        now.mark(power, reserve=None)
        now.agenda = tuple(each for each in now.agenda if each.name != "interrupt")
        play.tell("interrupts", power, kind)
        play.then(Step("played", power, subject=(kind,)), Step("after-interrupt"))


@routine("after-interrupt")
def after_interrupt(play: Play, step: Step) -> None:
    """A surrender may have taken the last compulsory marker out of the cup."""
    if not compulsory(play.now):
        play.now.agenda = (Step("end-of-turn"),)


class FreePosture(Decision, id="free-posture"):
    optional = True

    def waits(self, box: Box, now: Position, step: Step) -> bool:
        return bool(self.moves(box, now, step))

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return specials.posture_changes(now, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        specials.change_posture(play, nouns[0])

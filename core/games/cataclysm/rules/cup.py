"""The action phase: drawing from the cup, playing a counter, reserves and interrupts."""

from collections import Counter
from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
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


def compulsory(position: Position) -> int:
    """The markers that are still to be drawn before the turn ends."""
    return sum(each == CRISIS or each.endswith("home-front") for each in position.cup)


class Draw(Decision, id="draw"):
    by_chance = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"draw {counter}" for counter in Counter(position.cup)]

    def weights(self, index: Index, position: Position, step: Step) -> Sequence[int]:
        return list(Counter(position.cup).values())

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position, counter = play.position, nouns[0]
        position.cup, power, kind = without(position.cup, counter), power_of(counter), kind_of(counter)
        play.then(Step("between-draws"))
        if counter == CRISIS:
            play.then(Step("crisis"))
            return
        powers.wake(position, [power], "counter")
        if kind == "home-front":
            play.then(dice_checks.check(power, kind), Step("free-posture", power), Step("deploy", power))
        elif kind == "bomb":
            position.bomb = "ready" if position.control.get(play.index.capitals[US]) == US else "available"
            play.tell("bomb-ready" if position.bomb == "ready" else "bomb-available", US)
        else:
            play.then(Step("drawn", power, subject=(kind,)))


@routine("between-draws")
def between_draws(play: Play, step: Step) -> None:
    position = play.position
    if not compulsory(position):
        play.then(Step("end-of-turn"))
        return
    if compulsory(position) == 1:
        powers.wake(position, POWERS, "last")
    asked = (
        p
        for p in reversed(powers.order(play.index, position))
        if position.cards[p].reserve and not position.cards[p].waiting_for
    )
    play.then(*(Step("interrupt", power) for power in asked), Step("draw"))


def uses(index: Index, position: Position, power: str, kind: str) -> list[Move]:
    """The ways to play a counter."""
    if kind in powers.FLAGS:
        return politics.actions(index, position, power)
    if kind == "offensive":
        return ["launch"] * (power != SU or position.posture != "security")
    reached = supply.lines(index, position, power)
    if kind == "upgrade":
        units = ((place, kind_of(unit)) for place, unit in forces.on_map(index, position, power) if place in reached)
        return [f"upgrade {place} {plain}" for place, plain in dict.fromkeys(units) if plain in forces.UPGRADES]
    unit = f"{power}-{kind}"
    allowed = deployment.permitted(index, position, unit, reached) if kind == "fortress" else index.homes[power]
    places = (place for place in index.places if place in allowed)
    return [
        f"place {p}" for p in places if position.control.get(p) == power and forces.has_room(index, position, p, unit)
    ]


def actions_from(position: Position, power: str) -> int:
    """What an offensive would give."""
    offensives, actions = powers.level(position, power).ratio
    return actions if offensives == 1 or position.cards[power].banked else 0


class Played(Decision, id="played"):
    """A counter from the reserve. The subject is its kind."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        """Only to a fortress could it matter that Japan renounces the treaty now."""
        kind = step.subject[0]
        return [
            *uses(index, position, step.side, kind),
            *specials.renunciation(position, step.side) * (kind == "fortress"),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position, power, kind = play.position, step.side, step.subject[0]
        if verb == "launch":
            actions = actions_from(position, power)
            position.mark(power, banked=not actions)
            play.tell("launches" if actions else "banks", power, number=actions)
            play.then(Step("actions", power, actions))
        elif verb == specials.RENOUNCE:
            specials.enact(play, verb)
            play.again(step)
        elif verb == "place":
            forces.put(position, nouns[0], f"{power}-{kind}")
            play.tell("places", power, kind, nouns[0])
        elif verb == "upgrade":
            forces.lift(position, nouns[0], f"{power}-{nouns[1]}")
            forces.put(position, nouns[0], f"{power}-{forces.UPGRADES[nouns[1]]}")
            play.tell("upgrades", power, forces.UPGRADES[nouns[1]], nouns[0])
        else:
            politics.attempt(play, power, kind, verb, *nouns)


class Drawn(Played, id="drawn"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [
            *uses(index, position, step.side, step.subject[0]),
            "reserve",
            "reject",
            *specials.renunciation(position, step.side),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position, power, kind = play.position, step.side, step.subject[0]
        if verb == "reserve":
            powers.to_cup(position, *filter(None, [position.cards[power].reserve]))
            position.mark(power, reserve=f"{power}-{kind}", waiting_for="")
            play.tell("reserves", power, kind)
        elif verb == "reject":
            play.tell("rejects", power, kind)
        else:
            super().make(play, step, verb, *nouns)


class Interrupt(Decision, id="interrupt"):
    optional = True

    def waits(self, index: Index, position: Position, step: Step) -> bool:
        held = position.cards[step.side].reserve
        return held is not None and (
            kind_of(held) in powers.FLAGS or bool(uses(index, position, step.side, kind_of(held)))
        )

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        waits = (until for until in WAITS if until != "last" or compulsory(position) > 1)
        return ["interrupt", *(f"wait {until}" for until in waits)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position, power = play.position, step.side
        if verb == "wait":
            position.mark(power, waiting_for=nouns[0])
            return
        kind = kind_of(position.cards[power].reserve or "")
        position.mark(power, reserve=None)
        position.agenda = tuple(each for each in position.agenda if each.name != "interrupt")
        play.tell("interrupts", power, kind)
        play.then(Step("played", power, subject=(kind,)), Step("after-interrupt"))


@routine("after-interrupt")
def after_interrupt(play: Play, step: Step) -> None:
    """A surrender may have taken the last compulsory marker out of the cup."""
    if not compulsory(play.position):
        play.position.agenda = (Step("end-of-turn"),)


class FreePosture(Decision, id="free-posture"):
    optional = True

    def waits(self, index: Index, position: Position, step: Step) -> bool:
        return bool(self.moves(index, position, step))

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return specials.posture_changes(position, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        specials.change_posture(play, nouns[0])

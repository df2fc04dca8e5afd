"""The action phase: drawing from the cup, playing a counter, reserves and interrupts."""

from collections import Counter
from collections.abc import Collection, Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import (
    counters,
    deployment,
    dice_checks,
    forces,
    politics,
    powers,
    specials,
    supply,
    territory,
)
from maproom.core.games.cataclysm.rules.steps import Decision, Offer, Play, routine
from maproom.core.games.cataclysm.scenario import POWERS, SU, US
from maproom.core.games.cataclysm.state import CRISIS, Position, kind_of, power_of, without

WAITS = {
    "last": "the turn's end",
    "trouble": "war or attack",
    "counter": "my counter",
    "turn": "next turn",
}
"""The occasions that a script or the computer can wait for, without being asked about interrupts meanwhile."""
_HOME_FRONTS = frozenset(f"{power}-home-front" for power in POWERS)


def markers_to_draw(position: Position) -> int:
    """How many crises and Home Fronts are in the cup. The turn ends with the last of them."""
    return position.cup.count(CRISIS) + len(_HOME_FRONTS.intersection(position.cup))


class Draw(Decision, id="draw"):
    """Chance draws a counter from the cup."""

    by_chance = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return ["draw " + counter for counter in dict.fromkeys(position.cup)]

    def weights(self, index: Index, position: Position, step: Step) -> Sequence[int]:
        return list(Counter(position.cup).values())

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position = play.position
        counter = nouns[0]
        position.cup = without(position.cup, counter)
        play.then(Step("between-draws"))
        if counter == CRISIS:
            play.then(Step("crisis"))
            return

        power = power_of(counter)
        kind = kind_of(counter)
        powers.stop_waiting(position, [power], "counter")
        if kind == "home-front":
            play.then(dice_checks.check_step(power, kind), Step("free-posture", power), Step("deploy", power))
        elif kind == "bomb":
            _deliver_bomb(play)
        else:
            play.then(Step("drawn", power, subject=(kind,)))


def _deliver_bomb(play: Play) -> None:
    """The atomic bomb goes to Washington, or back to stock if Washington has fallen."""
    position = play.position
    if position.control.get(play.index.capitals[US]) == US:
        position.bomb = "ready"
        play.tell("bomb-ready", US)
    else:
        position.bomb = "available"
        play.tell("bomb-available", US)


@routine("between-draws")
def offer_interrupts(play: Play, step: Step) -> None:
    """Ends the turn if it is over. Otherwise each power with a reserve may interrupt, the most effective first."""
    position = play.position
    markers = markers_to_draw(position)
    if not markers:
        play.then(Step("end-of-turn"))
        return
    if markers == 1:
        powers.stop_waiting(position, POWERS, "last")
    ready = [power for power, card in position.cards.items() if card.reserve and not card.waiting_for]
    interrupts = [Step("interrupt", power) for power in reversed(powers.by_effectiveness(play.index, position, ready))]
    play.then(*interrupts, Step("draw"))


def counter_moves(index: Index, position: Position, power: str, kind: str) -> list[Move]:
    """The ways in which a power could play a counter of this kind."""
    if kind in counters.FLAGS:
        return politics.moves(index, position, power)
    if kind == "offensive":
        is_barred = power == SU and position.posture == "security"
        return [] if is_barred else ["launch"]
    if kind == "upgrade":
        return _upgrade_moves(index, position, power)
    return _placement_moves(index, position, power, kind)


def _upgrade_moves(index: Index, position: Position, power: str) -> list[Move]:
    supplied = supply.supplied_places(index, position, power)
    return [
        f"upgrade {place} {kind_of(unit)}"
        for place, unit in dict.fromkeys(forces.on_map(index, position, power))
        if place in supplied and kind_of(unit) in forces.UPGRADES
    ]


def _placement_moves(index: Index, position: Position, power: str, kind: str) -> list[Move]:
    """A fortress goes to any supplied place that the power controls, and any other unit to a home area."""
    unit = f"{power}-{kind}"
    allowed: Collection[str] = index.homes[power]
    if kind == "fortress":
        allowed = deployment.permitted_places(index, position, unit, supply.supplied_places(index, position, power))
    places = [place for place in territory.controlled_places(index, position, power) if place in allowed]
    return [f"place {place}" for place in forces.places_with_room(index, position, places, unit)]


def actions_from_offensive(position: Position, power: str) -> int:
    """How many military actions an offensive would give a power now. It is 0 if the offensive would be banked."""
    rate = powers.level(position, power).rate
    if rate.spent == 1 or position.cards[power].banked:
        return rate.gained
    return 0


def _launch_offensive(play: Play, power: str) -> None:
    actions = actions_from_offensive(play.position, power)
    play.position.update_card(power, banked=actions == 0)
    play.tell("launches" if actions else "banks", power, number=actions)
    play.then(Step("actions", power, actions))


def _upgrade_unit(play: Play, power: str, place: str, kind: str) -> None:
    upgraded = forces.UPGRADES[kind]
    forces.remove_unit(play.position, place, f"{power}-{kind}")
    forces.add_unit(play.position, place, f"{power}-{upgraded}")
    play.tell("upgrades", power, upgraded, place)


class PlayCounter(Decision, id="played"):
    """A power plays the counter that it has taken from its reserve. The subject is the counter's kind."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        kind = step.subject[0]
        moves = counter_moves(index, position, step.side, kind)
        if kind == "fortress":  # the only counter that the naval treaty restricts
            moves += specials.renounce_moves(position, step.side)
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        power = step.side
        kind = step.subject[0]
        if verb == "launch":
            _launch_offensive(play, power)
        elif verb == specials.RENOUNCE:
            specials.enact(play, verb)
            play.again(step)
        elif verb == "place":
            place = nouns[0]
            forces.add_unit(play.position, place, f"{power}-{kind}")
            play.tell("places", power, kind, place)
        elif verb == "upgrade":
            _upgrade_unit(play, power, *nouns)
        else:
            politics.attempt(play, power, kind, verb, *nouns)


class PlayDrawnCounter(PlayCounter, id="drawn"):
    """A power plays, reserves or rejects the counter that has just been drawn."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        moves = counter_moves(index, position, step.side, step.subject[0])
        return [*moves, "reserve", "reject", *specials.renounce_moves(position, step.side)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position = play.position
        power = step.side
        kind = step.subject[0]
        if verb == "reserve":
            displaced = position.cards[power].reserve
            if displaced:
                counters.add_to_cup(position, displaced)
            position.update_card(power, reserve=f"{power}-{kind}", waiting_for="")
            play.tell("reserves", power, kind)
        elif verb == "reject":
            play.tell("rejects", power, kind)
        else:
            super().make(play, step, verb, *nouns)


def can_play_reserve(index: Index, position: Position, power: str) -> bool:
    """Whether a power has a counter in reserve, and a way to play it."""
    if position.cards[power].reserve is None:
        return False
    kind = counters.reserve_kind(position, power)
    # A flag can always be played, and its moves are slow to list.
    return kind in counters.FLAGS or bool(counter_moves(index, position, power, kind))


class Interrupt(Decision, id="interrupt"):
    """A power may play its reserve before the next draw, or ask not to be asked for a while."""

    optional = True

    def waits(self, index: Index, position: Position, step: Step) -> bool:
        return can_play_reserve(index, position, step.side)

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        occasions = list(WAITS)
        if markers_to_draw(position) <= 1:
            occasions.remove("last")
        return ["interrupt", *(f"wait {occasion}" for occasion in occasions)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position = play.position
        power = step.side
        if verb == "wait":
            position.update_card(power, waiting_for=nouns[0])
            return
        kind = counters.reserve_kind(position, power)
        position.update_card(power, reserve=None)
        position.cancel_steps("interrupt")
        play.tell("interrupts", power, kind)
        play.then(Step("played", power, subject=(kind,)), Step("after-interrupt"))


@routine("after-interrupt")
def finish_interrupt(play: Play, step: Step) -> None:
    """Ends the turn if a surrender has taken the last Home Front out of the cup."""
    if not markers_to_draw(play.position):
        play.position.agenda = (Step("end-of-turn"),)


class FreePosture(Offer, id="free-posture"):
    """After their Home Front test, the Soviets may change posture without a flag."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return specials.posture_moves(position, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        specials.change_posture(play, nouns[0])

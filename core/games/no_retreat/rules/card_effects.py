"""What a card does once it is paid for, and the choices that it leads to."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.components import CardHalf
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import alternate_events, battles, boxes, cards, hands, losses, stance, units
from maproom.core.games.no_retreat.rules.steps import ChooseSeveral, Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ENEMY
from maproom.core.games.no_retreat.state import Position

_FIRST_TURN_FOR_ORDERS = 5
_LASTING_EFFECTS = ("prepared", "initiative", "unblock", "leopold")
"""Those that hold for the rest of the turn."""


@routine("take-effect")
def take_effect(play: Play, step: Step) -> None:
    """Carries out the card in the subject."""
    (card,) = step.subject
    half = play.index.halves[step.side][card]
    _apply_at_once(play, step.side, card, half)
    play.then(*_choices(step.side, half), *_draws(play.index, play.position, step.side, half))


def _apply_at_once(play: Play, side: Side, card: str, half: CardHalf) -> None:
    """The part of a card's effect that needs no choice and no draw."""
    position = play.position
    if position.battle and half.effect in cards.BATTLE_EFFECTS:
        position.battle = battles.with_card(position.battle, side, half)
    elif half.effect == "intercept":
        position.agenda = position.agenda[1:]  # the next step is the air card's own effect
    elif half.effect == "stance":
        stance.move_marker(play, half.amount)
    elif half.effect == "mobilize":
        boxes.bring_on(play, alternate_events.units_to_come(play.index, position, side)[: half.amount])
    elif half.effect == "stop-land" and half.nation and position.phase == "Setup":
        alternate_events.keep_neutral(play, side, half.nation)
    elif half.effect == "stop-land":
        position.no_actions |= set(cards.enemies_in_land(play.index, position, side, half.land))
    elif half.effect in _LASTING_EFFECTS:
        position.effects |= {half.nation or half.effect}
        if half.effect == "initiative":
            _bring_on_gqg_tank(play)
    elif half.effect in ("vive", "gelb"):  # these cards pass to the enemy
        position.discards -= {card}
        hands.add_card(position, ENEMY[side], card)


def _bring_on_gqg_tank(play: Play) -> None:
    waiting = [unit for unit in play.index.with_trait("gqg-tank") if not boxes.has_arrived(play.position, unit)]
    if waiting:
        boxes.bring_on(play, [min(waiting)])


def _choices(side: Side, half: CardHalf) -> list[Step]:
    """The steps of a card that leaves its player something to choose."""
    match half.effect:
        case "stop" | "stop-rear":
            return [Step("stop", side, half.amount, (half.effect,))]
        case "stop-mobile":
            return [Step("stop", side, half.amount, (half.effect,)), Step("halt", side)]
        case "strafe":
            return [Step("stop", side, half.amount, ("stop",)), Step("lose-marker", ENEMY[side])]
        case "restore" | "clear" | "staff" | "feint":  # each has a step of the same name
            return [Step(half.effect, side, half.amount)]
        case "leopold":
            return [Step("restore", side, half.amount, (half.nation,))]
        case "aufrollen":
            return [Step("aufrollen", side)]
        case "evacuate":
            return [Step("rescue", side, half.amount)]
    return []


def _draws(index: Index, position: Position, side: Side, half: CardHalf) -> list[Step]:
    """The steps of a card that makes either side draw."""
    match half.effect:
        case "stance" if half.must_play:
            return [*hands.draw_steps(side, cards=1), Step("must-plays", side)]
        case "draw-markers" | "vive":
            return hands.draw_steps(side, markers=half.amount)
        case "gelb":
            mobile = tuple(unit for unit in units.on_map(index, position, side) if unit in index.mobile)
            return [*hands.draw_steps(side, markers=half.amount), Step("lose", side, subject=mobile)]
        case "orders" if position.turn >= _FIRST_TURN_FOR_ORDERS:
            return [Step("lose-card", ENEMY[side], half.amount), *hands.replacement_steps(ENEMY[side])]
    return []


class Stop(ChooseSeveral, id="stop"):
    """A side gives No Actions to enemy hexes. The subject is the one of STOP_EFFECTS that says which it may choose."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"stop {place}" for place in cards.stoppable_hexes(index, position, step.side, step.subject[0])]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (place,) = nouns
        units.give_no_actions(play.position, place)
        play.tell("stops", step.side, place=place)
        play.again(step, less=1)


class Halt(Decision, id="halt"):
    """A side may spend a Halt! marker to stop one more hex of mobile units."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        if "halt" in position.markers[step.side] and cards.stoppable_hexes(index, position, step.side, "stop-mobile"):
            return ["use halt"]
        return []

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        hands.spend_marker(play.position, step.side, "halt")
        play.tell("uses", step.side, "halt")
        play.then(Step("stop", step.side, subject=("stop-mobile",)))


class Clear(ChooseSeveral, id="clear"):
    """A side clears No Actions from hexes of its own."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        places = {position.at[unit] for unit in index.army[step.side] if unit in position.no_actions}
        return [f"clear {place}" for place in sorted(places)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (place,) = nouns
        play.position.no_actions -= set(units.units_in(play.position, place))
        play.tell("clears", step.side, place=place)
        play.again(step, less=1)


class Restore(ChooseSeveral, id="restore"):
    """Reduced units regain a step. A subject limits them to the nations that it names."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"improve {unit}" for unit in cards.restorable_units(index, position, step.side, step.subject)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        losses.regain_step(play, nouns[0])
        play.again(step, less=1)


class Staff(Decision, id="staff"):
    """A side scores a Combat VP! marker or, by finishing, draws as many markers as the count."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return ["use vp"] if "vp" in position.markers[step.side] else []

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        cards.score_combat_vp(play, step.side)

    def finish(self, play: Play, step: Step) -> None:
        play.then(*hands.draw_steps(step.side, markers=step.count))

"""When a card can be played, and playing it. What it then does is in card_effects.py."""

from collections.abc import Sequence
from functools import lru_cache

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.components import CardHalf
from maproom.core.games.no_retreat.index import ARMOUR, Index
from maproom.core.games.no_retreat.rules import alternate_events, battles, evacuation, hands, mobility, units, victory
from maproom.core.games.no_retreat.rules.forces import forces_of
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

BATTLE_EFFECTS = ("attack", "defend", "either", "double", "ignore-terrain", "unblock")
STOP_EFFECTS = ("stop", "stop-mobile", "stop-rear")
"""Those that give No Actions to enemy hexes of the player's choice."""
PASSES_TO_END_STRATEGY = 2

_WINDOWS_KEPT = 64
_DEFENDERS_EFFECTS = ("defend", "double")
_STRATEGIC_EFFECTS = (
    *STOP_EFFECTS,
    "stop-land",
    "restore",
    "clear",
    "score",
    "staff",
    "draw-markers",
    "stance",
    "prepared",
    "initiative",
    "mobilize",
)
_EFFECTS_BY_STEP = {
    "alternate-events": ("stop-land", "mobilize", "draw-markers"),
    "strategy": _STRATEGIC_EFFECTS,
    "commit": BATTLE_EFFECTS,
    "intercept": ("intercept",),
    "movement": ("aufrollen", "evacuate"),
    "after-movement": ("feint",),
    "targets": ("unblock", "evacuate"),
    "deploy": ("evacuate",),
}


def is_event(index: Index, card: str) -> bool:
    """Whether a card can be played for its effect. In some setups, an Alternate Event is only a discard."""
    return index.special.alternate_events or not _is_alternate(index, card)


def _is_alternate(index: Index, card: str) -> bool:
    return int(card) in index.scenario.deck.alternate


def plays(index: Index, position: Position, step: Step) -> list[Move]:
    """The moves that play a card at this step."""
    hand = position.hands[step.side]
    if not hand:
        return []
    timely = _cards_for(index, step.side, step.name)
    return [f"play {card}" for card in hand if card in timely and _can_play(index, position, step, card)]


@lru_cache(_WINDOWS_KEPT)
def _cards_for(index: Index, side: Side, step_name: str) -> frozenset[str]:
    """The cards that a side could ever choose to play at a step."""
    cards = set()
    for card, half in index.halves[side].items():
        if half.effect not in _EFFECTS_BY_STEP[step_name] or half.must_play or not is_event(index, card):
            continue
        if step_name != "alternate-events" or _is_alternate(index, card):
            cards.add(card)
    return frozenset(cards)


def _can_play(index: Index, position: Position, step: Step, card: str) -> bool:
    half = index.halves[step.side][card]
    if len(position.markers[step.side]) < half.cost:
        return False
    if half.air and position.bad_weather:
        return False
    if position.battle and half.effect in BATTLE_EFFECTS:
        return _suits_battle(index, position, step.side, half)
    return _would_have_effect(index, position, step.side, half)


def _would_have_effect(index: Index, position: Position, side: Side, half: CardHalf) -> bool:
    match half.effect:
        case "restore":
            return bool(restorable_units(index, position, side))
        case "clear":
            return not position.no_actions.isdisjoint(index.army[side])
        case "score":
            return "vp" in position.markers[side] and len(position.markers[side]) > half.cost
        case "stance":
            return 0 <= position.stance + half.amount < len(index.scenario.stance.boxes)
        case "stop" | "stop-mobile" | "stop-rear":
            return bool(stoppable_hexes(index, position, side, half.effect))
        case "stop-land":
            return bool(enemies_in_land(index, position, side, half.land))
        case "mobilize":
            return bool(alternate_events.units_to_come(index, position, side))
        case "aufrollen":
            return any(mobility.aufrollen_destinations(index, position).values())
        case "evacuate":
            return bool(evacuation.evacuees(index, position))
        case "unblock":
            return bool(position.blitzing) and "unblock" not in position.effects
    return True


def _suits_battle(index: Index, position: Position, side: Side, half: CardHalf) -> bool:
    battle = battles.current(position)
    if half.effect in battle.used:
        return False
    if half.effect != "either":
        meant_for = ENEMY[battle.side] if half.effect in _DEFENDERS_EFFECTS else battle.side
        if side != meant_for:
            return False
    own_units = battle.units if side == battle.side else units.units_in(position, *battle.hexes)
    match half.needs:
        case "second-leader":
            return side in position.replaced
        case "rommel":
            return not index.with_trait("rommel").isdisjoint(own_units)
        case "tanks":
            return any(index.units[unit].kind in ARMOUR for unit in battle.units)
        case "main-nation":
            return any(units.is_main(index, unit) for unit in own_units)
        case "city":
            return any(place in position.cities for place in battle.hexes)
    return True


def restorable_units(index: Index, position: Position, side: Side, nations: Sequence[str] = ()) -> list[str]:
    """A side's reduced units on the map; only those of `nations`, if any are given."""
    reduced = [unit for unit in units.on_map(index, position, side) if unit in position.reduced]
    if nations:
        return [unit for unit in reduced if index.units[unit].nation in nations]
    return reduced


def stoppable_hexes(index: Index, position: Position, side: Side, effect: str) -> list[str]:
    """The enemy hexes to which one of STOP_EFFECTS lets a side give No Actions, sorted."""
    enemy = forces_of(index, position, ENEMY[side])
    enemies = set(enemy.at_war) - position.no_actions - index.forts
    if effect == "stop-mobile":
        enemies &= index.mobile
    hexes = units.hexes_of(index, position, enemies)
    if effect == "stop-rear":
        hexes &= ~units.zoc(index, position, side)
    return sorted(index.board.hexes(hexes))


def enemies_in_land(index: Index, position: Position, side: Side, letters: str) -> list[str]:
    """The units of a side's enemy in the lands that have these letters."""
    enemies = units.on_map(index, position, ENEMY[side])
    return [unit for unit in enemies if index.board.land_of[position.at[unit]] in letters]


def play_card(play: Play, side: Side, card: str) -> None:
    """Discards a card, and queues its cost, the Allies' chance to intercept it, and its effect."""
    half = play.index.halves[side][card]
    hands.discard(play.position, side, card)
    play.tell("plays", side, card)
    if half.effect == "score":  # at once, so that the marker can't be used to pay
        score_combat_vp(play, side)
    steps = []
    if not half.must_play:
        steps.append(Step("pay", side, half.cost))
    if half.air and side == GERMAN:
        steps.append(Step("intercept", ALLIED))
    play.then(*steps, Step("take-effect", side, subject=(card,)))


def score_combat_vp(play: Play, side: Side) -> None:
    """Spends a side's Combat VP! marker for a point."""
    hands.spend_marker(play.position, side, "vp")
    victory.award(play, side, 1, "scores")


@routine("must-plays")
def play_must_plays(play: Play, step: Step) -> None:
    """Plays each must-play card in a side's hand.

    A subject marks a draw after the turn's allowance. A stance card then waits for the next Strategic Phase.
    """
    drawn_late = bool(step.subject)
    if play.position.hands[step.side]:
        play.read_secret(step.side)
    for card in play.position.hands[step.side]:
        half = play.index.halves[step.side][card]
        if drawn_late and half.effect == "stance":
            continue
        if half.must_play and is_event(play.index, card):
            play.then(step)
            play_card(play, step.side, card)
            return


class CardWindow(Decision, id="window"):
    """A chance to play one card."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return plays(index, position, step)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play_card(play, step.side, nouns[0])

    def finish(self, play: Play, step: Step) -> None:
        """The phase goes on."""


class AlternateEvents(CardWindow, id="alternate-events"):
    """Before the armies are placed, a side may play the Alternate Events in its opening hand."""

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        play_card(play, step.side, nouns[0])


class Intercept(CardWindow, id="intercept"):
    """The Allies may cancel a German air card."""


class AfterMovement(CardWindow, id="after-movement"):
    """Germany may answer the Allies' movement with a card."""


class Strategy(CardWindow, id="strategy"):
    """The sides take turns to play cards until both pass. The count is of the passes that would end it."""

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.then(Step("strategy", ENEMY[step.side], PASSES_TO_END_STRATEGY))
        play_card(play, step.side, nouns[0])

    def finish(self, play: Play, step: Step) -> None:
        play.then(Step("strategy", ENEMY[step.side], step.count - 1))

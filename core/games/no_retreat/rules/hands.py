"""Cards and Initiative Markers as things to hold: drawing them, paying with them and giving them up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.rules.events import Drew
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED
from maproom.core.games.no_retreat.state import Position

_CUPS_KEPT = 256


def deck(index: Index, position: Position) -> list[str]:
    """The cards left to draw. They have no order to keep secret: each draw is made at random from them."""
    elsewhere = position.discards.union(*position.hands.values())
    return [card for card in index.deck if card not in elsewhere]


def cup(index: Index, position: Position, side: Side, *, staff: bool = False) -> Counter[str]:
    """The markers that a side has left to draw: all of them, or only its staff's."""
    return Counter(_markers_left(index, position, side, staff))


def _markers_left(index: Index, position: Position, side: Side, staff: bool) -> Mapping[str, int]:
    return _cup_without(index, side, staff, position.markers[side], surrender_markers_on_map(index, position, side))


@lru_cache(_CUPS_KEPT)
def _cup_without(index: Index, side: Side, staff: bool, held: tuple[str, ...], on_map: int) -> Mapping[str, int]:
    out_of_cup = Counter(held)
    out_of_cup["surrender"] += on_map
    full_cup = index.staff_cup[side] if staff else index.cup[side]
    return full_cup - out_of_cup


def surrender_markers_on_map(index: Index, position: Position, side: Side) -> int:
    """How many of a side's Surrender! markers are on cities. Only the Allies place them."""
    if side != ALLIED:
        return 0
    if index.special.markers_per_hex:
        return len(position.surrender)
    return len({index.board.city_at[place].id for place in position.surrender})


def add_card(position: Position, side: Side, card: str) -> None:
    """Puts a card in a side's hand, which is kept in order."""
    position.hands = {**position.hands, side: tuple(sorted((*position.hands[side], card), key=int))}


def remove_card(position: Position, side: Side, card: str) -> None:
    """Takes a card from a side's hand, which returns it to the deck."""
    position.hands = {**position.hands, side: tuple(held for held in position.hands[side] if held != card)}


def discard(position: Position, side: Side, card: str) -> None:
    remove_card(position, side, card)
    position.discards |= {card}


def spend_marker(position: Position, side: Side, kind: str) -> None:
    """Takes one marker of a kind from a side's hand, which returns it to the cup."""
    held = list(position.markers[side])
    held.remove(kind)
    position.markers = {**position.markers, side: tuple(held)}


def can_discard(index: Index, position: Position, side: Side, cost: int) -> bool:
    """Whether a side can pay a cost in discards."""
    return position.credit + sum(index.halves[side][card].discards for card in position.hands[side]) >= cost


def charge_discards(play: Play, side: Side, cost: int) -> None:
    """Takes a cost from any discards that were overpaid, and asks for cards to pay the rest."""
    from_credit = min(play.position.credit, cost)
    play.position.credit -= from_credit
    play.then(Step("discard", side, cost - from_credit))


def card_steps(side: Side) -> list[Step]:
    """The steps by which a side draws one card."""
    return [Step("shuffle-if-empty", side), Step("draw", side)]


def draw_steps(side: Side, cards: int = 0, markers: int = 0) -> list[Step]:
    """The steps by which a side draws so many cards, and then so many markers."""
    steps = []
    for _ in range(cards):
        steps += card_steps(side)
    return [*steps, Step("pull", side, markers)]


def replacement_steps(side: Side) -> list[Step]:
    """The steps by which a card is drawn outside the turn's allowance, and played at once if it must be."""
    return [*draw_steps(side, cards=1), Step("must-plays", side, subject=("late",))]


def _card_moves(verb: str, position: Position, side: Side) -> list[Move]:
    return [f"{verb} {card}" for card in position.hands[side]]


def _marker_moves(verb: str, position: Position, side: Side) -> list[Move]:
    return [f"{verb} {kind}" for kind in dict.fromkeys(position.markers[side])]


@routine("shuffle-if-empty")
def shuffle_if_empty(play: Play, step: Step) -> None:
    if not deck(play.index, play.position):
        play.position.discards = frozenset()
        play.tell("reshuffle")


class DrawCard(Decision, id="draw"):
    """Chance deals a side a card."""

    by_chance = True
    unseen = True

    def waits(self, index: Index, position: Position, step: Step) -> bool:
        return step.count >= self.least and bool(deck(index, position))

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        drawable = deck(index, position)
        if position.phase == "Setup":
            # A must-play other than a stance card would be replaced without effect, so it is never dealt.
            halves = index.halves[step.side]
            keepable = [card for card in drawable if not halves[card].must_play or halves[card].effect == "stance"]
            drawable = keepable or drawable
        return [f"draw {card}" for card in drawable]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (card,) = nouns
        add_card(play.position, step.side, card)
        play.tell(Drew("card", step.side, card))


class DrawMarker(Decision, id="pull"):
    """Chance deals a side as many markers as the count: from its cup or, with a subject, from its staff's alone."""

    by_chance = True
    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"pull {kind}" for kind in _markers_left(index, position, step.side, bool(step.subject))]

    def weights(self, index: Index, position: Position, step: Step) -> Sequence[int]:
        return list(_markers_left(index, position, step.side, bool(step.subject)).values())

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (kind,) = nouns
        held = sorted((*play.position.markers[step.side], kind))
        play.position.markers = {**play.position.markers, step.side: tuple(held)}
        play.tell(Drew("marker", step.side, kind))
        play.again(step, less=1)


class ChooseMarker(DrawMarker, id="choose-marker"):
    """A side picks its starting markers from its cup."""

    by_chance = False

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"take {kind}" for kind in cup(index, position, step.side)]


class Pay(Decision, id="pay"):
    """A side pays for a card with as many markers as the count."""

    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return _marker_moves("pay", position, step.side)

    def takes_all(self, index: Index, position: Position, step: Step) -> bool:
        return len(position.markers[step.side]) <= step.count

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        spend_marker(play.position, step.side, nouns[0])
        play.again(step, less=1)


class ReturnMarker(Pay, id="return-marker"):
    """A side returns the markers that are over its leader's limit."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return _marker_moves("return", position, step.side)


class LoseMarker(ReturnMarker, id="lose-marker"):
    """A side loses a marker at random."""

    by_chance = True

    def weights(self, index: Index, position: Position, step: Step) -> Sequence[int]:
        return list(Counter(position.markers[step.side]).values())


class Discard(Decision, id="discard"):
    """A side pays as many discards as the count. What it overpays is kept as credit."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return _card_moves("discard", position, step.side)

    def takes_all(self, index: Index, position: Position, step: Step) -> bool:
        return sum(self._counts_as(index, step.side, card) for card in position.hands[step.side]) <= step.count

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (card,) = nouns
        paid = self._counts_as(play.index, step.side, card)
        discard(play.position, step.side, card)
        play.tell("discards", step.side, card)
        play.position.credit += max(0, paid - step.count)
        play.again(step, less=paid)

    def _counts_as(self, index: Index, side: Side, card: str) -> int:
        return index.halves[side][card].discards


class DiscardToLimit(Discard, id="shed"):
    """A side discards the cards that are over its leader's limit."""

    def _counts_as(self, index: Index, side: Side, card: str) -> int:
        return 1


class LoseCard(DiscardToLimit, id="lose-card"):
    """A side loses cards at random."""

    by_chance = True


class PutBack(Decision, id="put-back"):
    """Cards of the opening draw go back into the deck."""

    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return _card_moves("discard", position, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        remove_card(play.position, step.side, nouns[0])
        play.again(step, less=1)


@routine("keep-to-limits")
def keep_to_limits(play: Play, step: Step) -> None:
    """Makes a side give up whatever is over its leader's limits. A step with a count below 1 is passed over."""
    position = play.position
    leader = units.leader(play.index, position, step.side)
    play.then(
        Step("shed", step.side, len(position.hands[step.side]) - leader.cards),
        Step("return-marker", step.side, len(position.markers[step.side]) - leader.markers),
    )


class SwapCard(Decision, id="swap-card"):
    """A side may discard a card and draw another."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return _card_moves("swap", position, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (card,) = nouns
        discard(play.position, step.side, card)
        play.tell("swaps", step.side, card)
        play.then(*replacement_steps(step.side))


class SwapMarker(Decision, id="swap-marker"):
    """A side may return a marker and draw another."""

    optional = True
    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return _marker_moves("return", position, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        spend_marker(play.position, step.side, nouns[0])
        play.then(*draw_steps(step.side, markers=1))

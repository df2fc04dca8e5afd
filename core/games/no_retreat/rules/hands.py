"""Cards and Initiative Markers as things to hold: drawing them, paying with them and giving them up."""

from collections import Counter
from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.rules.events import Drew
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED
from maproom.core.games.no_retreat.state import Position


def deck(index: Index, position: Position) -> list[str]:
    """It has no order to keep secret: each draw is made from what is left."""
    elsewhere = position.discards.union(*position.hands.values())
    return [card for card in index.deck if card not in elsewhere]


def cup(index: Index, position: Position, side: Side, *, staff: bool = False) -> Counter[str]:
    held = Counter(position.markers[side])
    held["surrender"] += surrender_markers(index, position) * (side == ALLIED)
    return (index.staff_cup if staff else index.cup)[side] - held


def surrender_markers(index: Index, position: Position) -> int:
    return len(
        position.surrender
        if index.special.markers_per_hex
        else {index.board.city_at[each].id for each in position.surrender}
    )


def give(position: Position, side: Side, card: str) -> None:
    position.hands[side] = tuple(sorted((*position.hands[side], card), key=int))


def give_up(position: Position, side: Side, card: str, *, discard: bool = True) -> None:
    position.hands[side] = tuple(each for each in position.hands[side] if each != card)
    position.discards |= {card} if discard else set()


def spend(position: Position, side: Side, kind: str) -> None:
    held = list(position.markers[side])
    held.remove(kind)
    position.markers[side] = tuple(held)


def each_card(verb: str, position: Position, side: Side) -> list[Move]:
    return [f"{verb} {card}" for card in position.hands[side]]


def each_marker(verb: str, position: Position, side: Side) -> list[Move]:
    return [f"{verb} {kind}" for kind in dict.fromkeys(position.markers[side])]


def can_discard(index: Index, position: Position, side: Side, cost: int) -> bool:
    return position.credit + sum(index.halves[side][card].discards for card in position.hands[side]) >= cost


def charge(play: Play, side: Side, cost: int) -> None:
    """In discards."""
    from_credit = min(play.position.credit, cost)
    play.position.credit -= from_credit
    play.then(Step("discard", side, cost - from_credit))


def draws(side: Side, cards: int = 0, markers: int = 0) -> list[Step]:
    return [*[Step("shuffle-if-empty", side), Step("draw", side)] * cards, Step("pull", side, markers)]


def replacement(side: Side) -> list[Step]:
    """A card drawn outside the turn's allowance, and played at once if it must be."""
    return [*draws(side, cards=1), Step("must-plays", side, subject=("late",))]


@routine("shuffle-if-empty")
def shuffle_if_empty(play: Play, step: Step) -> None:
    if not deck(play.index, play.position):
        play.position.discards = frozenset()
        play.tell("reshuffle")


class Draw(Decision, id="draw"):
    by_chance = unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        """At the start, a side's own must-plays are replaced without effect, which is never to draw them."""
        left, halves = deck(index, position), index.halves[step.side]
        wanted = [card for card in left if not halves[card].must_play or halves[card].effect == "stance"]
        return [f"draw {card}" for card in (wanted if position.phase == "Setup" and wanted else left)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        give(play.position, step.side, nouns[0])
        play.tell(Drew("card", step.side, nouns[0]))


class Pull(Decision, id="pull"):
    """A marker from the cup or, with a subject, from the staff's markers alone."""

    by_chance = unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"pull {kind}" for kind in cup(index, position, step.side, staff=bool(step.subject))]

    def weights(self, index: Index, position: Position, step: Step) -> Sequence[int]:
        return list(cup(index, position, step.side, staff=bool(step.subject)).values())

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.position.markers[step.side] = tuple(sorted((*play.position.markers[step.side], nouns[0])))
        play.tell(Drew("marker", step.side, nouns[0]))
        play.again(step, less=1)


class ChooseMarker(Pull, id="choose-marker"):
    by_chance = False

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"take {kind}" for kind in cup(index, position, step.side)]


class Pay(Decision, id="pay"):
    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return each_marker("pay", position, step.side)

    def takes_all(self, index: Index, position: Position, step: Step) -> bool:
        return len(position.markers[step.side]) <= step.count

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        spend(play.position, step.side, nouns[0])
        play.again(step, less=1)


class ReturnMarker(Pay, id="return-marker"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return each_marker("return", position, step.side)


class LoseMarker(ReturnMarker, id="lose-marker"):
    by_chance = True

    def weights(self, index: Index, position: Position, step: Step) -> Sequence[int]:
        return list(Counter(position.markers[step.side]).values())


class Discard(Decision, id="discard"):
    """As payment."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return each_card("discard", position, step.side)

    def takes_all(self, index: Index, position: Position, step: Step) -> bool:
        return sum(self._worth(index, step.side, card) for card in position.hands[step.side]) <= step.count

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        worth = self._worth(play.index, step.side, nouns[0])
        give_up(play.position, step.side, nouns[0])
        play.tell("discards", step.side, nouns[0])
        play.position.credit += max(0, worth - step.count)
        play.again(step, less=worth)

    def _worth(self, index: Index, side: Side, card: str) -> int:
        return index.halves[side][card].discards


class Shed(Discard, id="shed"):
    """Down to a leader's limit."""

    def _worth(self, index: Index, side: Side, card: str) -> int:
        return 1


class LoseCard(Shed, id="lose-card"):
    by_chance = True


class PutBack(Decision, id="put-back"):
    """A card of the opening draw goes back into the deck."""

    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return each_card("discard", position, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        give_up(play.position, step.side, nouns[0], discard=False)
        play.again(step, less=1)


@routine("keep-to-limits")
def keep_to_limits(play: Play, step: Step) -> None:
    position, side = play.position, step.side
    leader = units.leader(play.index, position, side)
    play.then(
        Step("shed", side, len(position.hands[side]) - leader.cards),
        Step("return-marker", side, len(position.markers[side]) - leader.markers),
    )


class SwapCard(Decision, id="swap-card"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return each_card("swap", position, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        give_up(play.position, step.side, nouns[0])
        play.tell("swaps", step.side, nouns[0])
        play.then(*replacement(step.side))


class SwapMarker(Decision, id="swap-marker"):
    optional = unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return each_marker("return", position, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        spend(play.position, step.side, nouns[0])
        play.then(*draws(step.side, markers=1))

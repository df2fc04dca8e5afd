"""Answers a side's recurring questions by its standing orders. An order only ever plays an ordinary legal move."""

import dataclasses
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from maproom.core.display.questions import ASK, AnyQuestions, Asking, Chore, Occasion, Order, Question, Subject
from maproom.core.engine.errors import IllegalMove
from maproom.core.engine.game import Move, Side
from maproom.core.engine.match import Match
from maproom.core.engine.plies import Manner

_MOST_MOVES_IN_A_ROW: Final = 500  # then the player is asked, in case an order makes no progress
_BROKE_IN: Final = "You asked to break in."
_CHOSEN: Final = "You chose this earlier, but play has moved on since."


class Pending(NamedTuple):
    """The recurring question that a match is waiting at."""

    side: Side
    question: Question
    asking: Asking
    order: Order
    move: Move | None
    """What the order gives here, if anything."""
    occasions: Sequence[Occasion]
    reasons: Sequence[str]
    """Why the player is asked, although the order gives a move."""

    @property
    def later(self) -> Sequence[Subject]:
        """The side's other parts that can be chosen here, since the order would otherwise answer for them."""
        return self.asking.later if self.move else ()


def orders_of(question: Question) -> list[Order]:
    return [*question.orders, ASK]


@dataclasses.dataclass(frozen=True)
class StandingOrders:
    """Carries out the orders of some of a match's sides. The orders themselves are in the match."""

    questions: AnyQuestions
    sides: Collection[Side]
    has_defaults: bool = True
    """If not, only orders that a player has given are carried out."""
    left_to_staff: tuple[Side, Chore] | None = None
    """A side's chore in which the staff answers every question, so that its plan is its own."""

    def order_for(self, match: Match, side: Side, question: Question) -> Order:
        """An id that this version doesn't know stands for ASK."""
        default = question.default if self.has_defaults else ASK.id
        given = match.orders_of(side).given.get(question.id, default)
        return next((order for order in question.orders if order.id == given), ASK)

    def listed(self, match: Match, side: Side) -> list[tuple[Question, Order]]:
        """Each of a side's questions, with the order that stands."""
        return [(question, self.order_for(match, side, question)) for question in self.questions.recurring(side)]

    def pending(self, match: Match) -> Pending | None:
        side = match.to_move
        if side is None or side not in self.sides:
            return None
        questions = {question.id: question for question in self.questions.recurring(side)}
        if not questions:
            return None
        view = match.view(side)
        if self.left_to_staff and self.left_to_staff == (side, self.questions.chore(view)):
            return None
        asking = self.questions.asking(view, match.moves)
        if asking is None or asking.question not in questions:
            return None
        question = questions[asking.question]
        order = self.order_for(match, side, question)
        move = self._answer(match, order)
        if move is None:
            return Pending(side, question, asking, order, None, (), ())
        occasions = self.questions.occasions(view, match.moves) if order.heeds_occasions else ()
        return Pending(side, question, asking, order, move, occasions, _reasons(match, side, asking, occasions))

    def _answer(self, match: Match, order: Order) -> Move | None:
        if order == ASK:
            return None
        move = self.questions.answer(match.view(match.to_move), match.moves, order.id)
        return move if move in match.moves else None

    def order_giving(self, match: Match, move: Move) -> Order | None:
        """An order, other than the one that stands, that would answer the pending question with this move."""
        pending = self.pending(match)
        if pending is None:
            return None
        for order in pending.question.orders:
            if order != pending.order and self._answer(match, order) == move:
                return order
        return None

    # Changing the match

    def carry_out(self, match: Match) -> Match:
        """The match after every move that orders give, up to the first that someone must choose."""
        for _ in range(_MOST_MOVES_IN_A_ROW):
            pending = self.pending(match)
            if pending is None or pending.move is None:
                break
            chosen = _move_chosen_earlier(match, pending)
            if chosen:
                # Undo can't cross another side's answer, so only an unbroken run is undone with the choice.
                last_decision = next(ply for ply in reversed(match.plies) if ply.decision)
                manner = Manner(joined=last_decision.mover == pending.side)
                match = _with_question_answered(match, pending).play(chosen, manner=manner)
            elif pending.reasons:
                break
            else:
                match = match.play(pending.move, manner=Manner(question=pending.question.id))
        return match

    def play(self, match: Match, move: Move, *, joined: bool = False) -> Match:
        """The match after a chosen move and the orders that follow it. If `joined`, it is undone with the last."""
        pending = dataclasses.replace(self, left_to_staff=None).pending(match)  # the staff's answer counts too
        if pending:
            match = _with_question_answered(match, pending)
        return self.carry_out(match.play(move, manner=Manner(joined=joined)))

    def play_together(self, match: Match, moves: Iterable[Move]) -> Match:
        """The match after several of one side's moves, which are undone as one."""
        side = match.to_move
        for number, move in enumerate(moves):
            match = self.play(match, match.check(move, side), joined=number > 0)
        return match

    def pass_to(self, match: Match, subject: str) -> Match:
        """Answers by the order until the question comes to another part of the side. Raises if it isn't offered."""
        pending = self.pending(match)
        if pending is None or pending.move is None or subject not in [later.id for later in pending.later]:
            raise IllegalMove("that is not on offer now")
        match = _with_question_answered(match, pending)
        awaiting = replace(match.orders_of(pending.side), awaits=(pending.question.id, subject))
        return self.carry_out(match.with_orders(pending.side, awaiting).play(pending.move))

    def give(self, match: Match, side: Side, given: Mapping[str, str]) -> Match:
        """The match with new orders, by question. One for the question that is waiting is carried out at once."""
        match = with_orders_given(match, side, given)
        pending = self.pending(match)
        if pending and pending.side == side and pending.question.id in given:
            return self.carry_out(match)
        return match


def with_orders_given(match: Match, side: Side, given: Mapping[str, str]) -> Match:
    orders = match.orders_of(side)
    return match.with_orders(side, replace(orders, given={**orders.given, **given}))


def with_break_in(match: Match, side: Side, *, is_wanted: bool) -> Match:
    return match.with_orders(side, replace(match.orders_of(side), breaks_in=is_wanted))


def _move_chosen_earlier(match: Match, pending: Pending) -> Move | None:
    """The move of a part that the player chose at another's question, if all have only passed since."""
    asking = pending.asking
    if match.orders_of(pending.side).awaits != (asking.question, asking.subject) or asking.if_chosen not in match.moves:
        return None
    for ply in reversed(match.plies):
        if ply.events:
            return None
        if ply.by_hand and ply.mover == pending.side:
            return asking.if_chosen if ply.move == pending.move else None
    return None


def _reasons(match: Match, side: Side, asking: Asking, occasions: Sequence[Occasion]) -> list[str]:
    orders = match.orders_of(side)
    if orders.awaits == (asking.question, asking.subject):
        return [_CHOSEN]
    if orders.breaks_in:
        return [_BROKE_IN]
    reasons = []
    for occasion in occasions:
        seen_at = orders.seen.get(_key_of(asking, occasion))
        if seen_at is None or seen_at >= match.length:  # an undo makes it new again
            reasons.append(occasion.reason)
    return list(dict.fromkeys(reasons))


def _with_question_answered(match: Match, pending: Pending) -> Match:
    """Notes that the player has seen the occasions, and has had the chance that they asked for."""
    if pending.move is None:
        return match
    orders = match.orders_of(pending.side)
    seen = dict(orders.seen)
    for occasion in pending.occasions:
        key = _key_of(pending.asking, occasion)
        seen[key] = min(seen.get(key, match.length), match.length)
    awaits = orders.awaits
    if awaits and awaits[0] == pending.question.id:
        awaits = None
    return match.with_orders(pending.side, replace(orders, seen=seen, breaks_in=False, awaits=awaits))


def _key_of(asking: Asking, occasion: Occasion) -> str:
    return f"{asking.question}/{occasion.key}"

"""The standing orders of the player at the keyboard: reading them, changing them, and breaking in."""

from collections.abc import Mapping

from maproom.core.display.questions import ASK, Order, Question
from maproom.core.display.scene import Card, Note
from maproom.core.display.standing_orders import with_break_in, with_orders_given
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Move, Side
from maproom.tui.session.session import Session

TITLE = "Standing orders"


def order_given(question: Question, label: str) -> str:
    return f"Standing order given. {question.name}: {label}."


class PlayerOrders:
    """Each change is stored with the game. It raises a MaproomError if it can't be made."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def _side(self) -> Side | None:
        session = self._session
        return session.viewer if session.viewer in session.humans and not session.match.result else None

    def listed(self) -> list[tuple[Question, Order]]:
        """The player's questions, each with its order. There are none for a spectator."""
        return self._session.standing_orders.listed(self._session.match, self._side) if self._side else []

    @property
    def any_stands(self) -> bool:
        """Whether some question is answered without asking."""
        return any(order != ASK for _, order in self.listed())

    @property
    def is_breaking_in(self) -> bool:
        return self._side is not None and self._session.match.orders_of(self._side).breaks_in

    def card(self) -> Card:
        """Those that answer without asking."""
        notes = [Note(f"{question.name}: {order.label}") for question, order in self.listed() if order != ASK]
        return Card(TITLE, tuple(notes))

    def checked_side(self) -> Side:
        """Whose orders they are. Raises if there can be none."""
        if self._side is None or not self.listed():
            raise MaproomError("there are no standing orders to give here")
        return self._side

    def give(self, given: Mapping[str, str]) -> None:
        """`given` has the ids of orders, by the ids of their questions."""
        side = self.checked_side()
        orders = self._session.standing_orders
        if self._session.report:  # no move is made behind a page that is still being read
            self._session.store_orders(lambda match: with_orders_given(match, side, given))
        else:
            self._session.store_orders(lambda match: orders.give(match, side, given))

    def always(self, text: str) -> str:
        """Makes a move, and gives the order that will make it from now on. Returns a sentence that says so."""
        session = self._session
        move = session.check(text)
        orders = session.standing_orders
        pending = orders.pending(session.match)
        order = orders.order_giving(session.match, move)
        if pending is None or order is None:
            raise MaproomError(f"no other standing order gives '{move}' here")
        given = {pending.question.id: order.id}
        session.store(lambda match: orders.play(with_orders_given(match, pending.side, given), move))
        return order_given(pending.question, order.label)

    def order_giving(self, move: Move) -> Order | None:
        return self._session.standing_orders.order_giving(self._session.match, move)

    def pass_to(self, subject: str) -> None:
        """Goes on to the same question for another part of the player's side."""
        orders = self._session.standing_orders
        self._session.store(lambda match: orders.pass_to(match, subject))

    def switch_break_in(self) -> str:
        """Asks to be asked at the next chance, or takes that back. Returns a sentence that says which."""
        side = self.checked_side()
        if not (self.any_stands or self.is_breaking_in):
            raise MaproomError("you have no standing order, so every question is asked already")
        is_wanted = not self.is_breaking_in
        self._session.store_orders(lambda match: with_break_in(match, side, is_wanted=is_wanted))
        return "You will be asked at the next chance." if is_wanted else "Your standing orders apply again."

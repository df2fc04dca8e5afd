"""The standing orders that are offered for play by turns, so that a game waits less often for an absent player."""

from maproom.core.display.questions import Order, Question
from maproom.core.engine.match import HUMAN
from maproom.tui.server.session.shared_session import SharedSession
from maproom.tui.session.orders import PlayerOrders

TITLE = "Playing by turns?"
ACCEPT = "Yes, give these orders"
DECLINE = "No, ask me each time"

_PURPOSE = "Let orders answer for you, and the game won't stop for each small question:"
_COST = "You give up these choices. An order is a rule of thumb, and you might choose better."


class TurnOrders:
    """The offer to one member in one game. Either answer is stored with the game, or raises a MaproomError."""

    def __init__(self, session: SharedSession) -> None:
        self._session = session
        self._orders = PlayerOrders(session)

    @property
    def is_on_offer(self) -> bool:
        """It is made in a game between people that has no live clock, to a player who has yet to give any order."""
        session = self._session
        if session.side is None or not session.is_playing or session.match.orders_of(session.side).given:
            return False
        clock = session.participants.clock
        if clock and clock.control.is_live:
            return False
        people = sum(player == HUMAN for player in session.match.seats.values())
        return people > 1 and bool(self.offered())

    def offered(self) -> list[tuple[Question, Order]]:
        offered = []
        for question, _ in self._orders.listed():
            offered += [(question, order) for order in question.orders if order.id == question.by_turns]
        return offered

    def text(self, how_to_change: str) -> str:
        """`how_to_change` is the key or command that lists a player's orders."""
        orders = "\n".join(f"{question.name}: {order.label}" for question, order in self.offered())
        return f"{_PURPOSE}\n\n{orders}\n\n{_COST} In the game, {how_to_change} changes them at any time."

    def accept(self) -> None:
        """A question that is waiting is answered at once, even if the member has reports to read."""
        session = self._session
        side = self._orders.checked_side()
        given = {question.id: order.id for question, order in self.offered()}
        session.store_orders(lambda match: session.standing_orders.give(match, side, given))

    def decline(self) -> None:
        """Gives the usual orders in so many words, which is what keeps the offer from being made again."""
        self._orders.give({question.id: question.default for question, _ in self.offered()})

"""The dialog that offers the standing orders for play by turns."""

from collections.abc import Callable
from functools import partial

from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.game.shortcuts.orders_screen import OrdersScreen
from maproom.tui.server.session import turn_orders
from maproom.tui.server.session.shared_session import SharedSession
from maproom.tui.server.session.turn_orders import TurnOrders
from maproom.tui.widgets.menu import Choice


async def offer_turn_orders(screen: OrdersScreen, session: SharedSession) -> None:
    """Opens the dialog over a game's screen, if the member is due the offer."""
    offer = TurnOrders(session)
    if offer.is_on_offer:
        await screen.navigator.show(_offer_dialog(screen, offer))


def _offer_dialog(screen: OrdersScreen, offer: TurnOrders) -> Dialog:
    """Neither answer is the default, as an order may play a move at once. Escape puts the offer off."""
    key = screen.user.display_options.keys.shown("n")

    def answer(store: Callable[[], None], notice: str | None) -> str | None:
        store()
        return notice

    accept = partial(answer, offer.accept, f"Your standing orders are given. {key} changes them.")
    decline = partial(answer, offer.decline, None)
    choices = [
        Choice("y", turn_orders.ACCEPT, partial(screen.change_session, accept)),
        Choice("n", turn_orders.DECLINE, partial(screen.change_session, decline)),
    ]
    return Dialog(turn_orders.TITLE, choices, offer.text(key), classes="wide", default=False)

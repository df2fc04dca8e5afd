"""The part of the game screen that takes the keys for standing orders."""

from collections.abc import Callable
from functools import partial

from maproom.core.display.standing_orders import orders_of
from maproom.core.engine.errors import MaproomError
from maproom.tui.render.cell_grid import Span
from maproom.tui.screens.game.turn.screen import TurnScreen
from maproom.tui.session.orders import TITLE, PlayerOrders


class OrdersScreen(TurnScreen):
    async def refresh_from_session(self, notice: Span | str | None = None) -> None:
        """Brings the screen up to date with the session."""
        raise NotImplementedError

    async def change_session(self, change: Callable[[], str | None]) -> None:
        """Makes a change, and shows the notice that it returns, or why it can't be made."""
        try:
            notice = change()
        except MaproomError as error:
            await self.refresh_from_session(self.error_notice(error))
        else:
            await self.refresh_from_session(notice)

    async def action_orders(self) -> None:
        from maproom.tui.screens.dialogs.form import Form, Row, Values  # here, so that the game opens sooner

        orders = PlayerOrders(self.session)
        try:
            orders.checked_side()
        except MaproomError as error:
            self.show(self.error_notice(error))
            return
        listed = orders.listed()
        standing = {question.id: order.id for question, order in listed}
        note = (
            "An order answers its question for you. Nobody else sees your orders. "
            f"In the game, {self._keymap.shown('f')} breaks in: you are asked at the next chance."
        )
        explanations = self.session.presenter.questions.explanations
        rows = []
        for question, _ in listed:
            labels = {order.id: order.label for order in orders_of(question)}
            row_note = f"{explanations.get(question.id, '')} {note}".strip()
            rows.append(Row(question.id, question.name, labels, note=row_note))

        async def give(values: Values) -> None:
            changed = {question: order for question, order in values.items() if order != standing[question]}
            if changed:
                await self.change_session(partial(orders.give, changed))

        pending = self.selection.pending
        row = list(standing).index(pending.question.id) if pending else 0
        form = Form(TITLE, rows, lambda values: partial(give, values), values=standing, at=row)
        await self.navigator.show(form)

    async def action_always(self) -> None:
        """Plays the move under the cursor, now and from now on. If no order gives it, shows those there are."""
        selection = self.selection
        if selection.pending is None or selection.mode != "pick":
            self.show(f"No standing order can answer this. {self._keymap.shown('n')} lists those that you can give.")
            return
        orders = PlayerOrders(self.session)
        move = selection.move_at_cursor
        if move and orders.order_giving(move):
            await self.change_session(lambda: f"{orders.always(move)} {self._keymap.shown('n')} changes it.")
        else:
            await self.action_orders()

    def action_break_in(self) -> None:
        """The cursor, and any report, stay as they are."""
        try:
            notice: Span | str = PlayerOrders(self.session).switch_break_in()
        except MaproomError as error:
            notice = self.error_notice(error)
        if self.selection.match.plies is self.session.match.plies:
            self.selection.match = self.session.match
            self.show(notice)
        else:  # the game has moved on elsewhere
            self.app.call_later(self.refresh_from_session, notice)

"""The part of the game screen that plays several moves at once: picks, a stack or the staff's plan."""

import asyncio
from functools import partial

from maproom.core.display.drafts import Draft
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Move
from maproom.tui.screens.game.shortcuts.draft_selection import DraftSelection
from maproom.tui.screens.game.shortcuts.orders_screen import OrdersScreen
from maproom.tui.screens.game.shortcuts.picks_selection import PicksSelection
from maproom.tui.session import staff

PLANNING = "The staff is planning… Esc stops them."


class PlansScreen(OrdersScreen):
    async def play_draft(self, draft: Draft) -> None:
        raise NotImplementedError

    @property
    def shown_draft(self) -> DraftSelection | None:
        """The plan that awaits Enter, if that is what the keys are for just now."""
        selection = self.selection
        return selection if isinstance(selection, DraftSelection) and not selection.browsing else None

    def decline_draft(self) -> None:
        if isinstance(self.selection, DraftSelection):
            self.renew_selection()
            self.selection.carry_on()

    def action_move(self, dx: int, dy: int) -> None:
        if self.shown_draft:
            self.action_step(dx + dy)
        else:
            super().action_move(dx, dy)

    def action_step(self, by: int) -> None:
        if self.shown_draft:
            self.shown_draft.step(by)
            self.show()
        else:
            super().action_step(by)

    # Picks

    def toggle_pick(self, selection: PicksSelection, move: Move) -> None:
        try:
            selection.picks.toggle(move)
        except MaproomError as error:
            self.show(self.error_notice(error))
            return
        selection.follow_picks()
        assert selection.picker
        while selection.picker.can_go_back:
            selection.picker.back()
        is_picked = move in selection.picks.picked
        self.show(self.session.presenter.caution(selection.view, move) if is_picked else None)

    async def accept_picks(self, selection: PicksSelection) -> None:
        try:
            draft = selection.picks.accepted()
        except MaproomError as error:
            self.show(self.error_notice(error))
            return
        caution = selection.caution_for_picks(draft.moves)
        if caution:
            selection.warned_of = draft.moves
            self.show(f"{caution} Press {self._keymap.shown('d')} again to finish anyway.")
        else:
            await self.play_draft(draft)

    # A stack

    async def action_stack(self) -> None:
        selection = self.selection
        draft = selection.stack_at_cursor
        if draft is None:
            self.show(self._why_no_stack())
            return
        move = draft.moves[0]
        caution = self.session.presenter.caution(selection.view, move)
        if caution and selection.proposed != move:
            selection.proposed = move
            self.show(f"{caution} Press {self._keymap.shown('g')} again to go ahead.")
        else:
            await self.play_draft(draft)

    def _why_no_stack(self) -> str:
        selection = self.selection
        if selection.mode != "pick":
            return "No stack can be moved now."
        if selection.move_at_cursor:
            return "No other unit can go along with this move."
        return "To move a stack, first pick one of its units, then point at where to go."

    # The staff

    async def action_staff(self) -> None:
        """Shows the staff's plan. Pressed again, it plays the plan, and leaves the rest of the chore to the staff."""
        shown = self.shown_draft
        if shown:
            await self.change_session(partial(self._hand_over, shown))
            return
        selection = self.selection
        if selection.mode != "pick" or selection.is_rolling:
            return
        self.show(PLANNING)
        try:
            proposal = await asyncio.to_thread(staff.proposal, self.session, selection.shown_hint)
        except MaproomError as error:
            self.show(self.error_notice(error))
            return
        warning = self._note_assistance() if staff.is_advice(staff.chore_at(self.session.draft())) else ""
        self._show_draft(DraftSelection(self.session, proposal), warning)

    def _hand_over(self, shown: DraftSelection) -> None:
        if shown.has_more_to_hand_over:
            staff.hand_over(self.session, shown.draft)
        else:
            self.session.play_draft(shown.draft)

    def _show_draft(self, selection: DraftSelection, warning: str) -> None:
        self.selection = selection
        title, instruction = selection.prompt()
        self.show(f"{title}: {instruction}{warning}" if warning else None)

    def _note_assistance(self) -> str:
        """Marks the game as hinted. Returns a sentence to add to the notice, if that costs it its rating."""
        was_unaided = "hinted" not in self.session.match.marks
        self.session.note_assistance()
        return " A hinted game is not rated." if was_unaided and self.session.is_recorded else ""

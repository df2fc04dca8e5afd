"""The part of the game screen that shows hints, and plays one after another."""

import asyncio

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import FINISH
from maproom.tui.screens.game.shortcuts.draft_selection import DraftSelection
from maproom.tui.screens.game.shortcuts.picks_selection import PicksSelection
from maproom.tui.screens.game.shortcuts.plans_screen import PLANNING, PlansScreen
from maproom.tui.session import advice, staff


class HintsScreen(PlansScreen):
    async def action_choose(self) -> None:
        raise NotImplementedError

    async def action_hint(self) -> None:
        """Shows a hint. If one is shown already, it is played first, just as Enter would play it; a report is read on.

        Later keys wait for it, so that an Enter typed ahead plays the hint.
        """
        if self._is_hint_shown:
            plies = self.session.match.plies
            await self.action_choose()
            if self.session.match.plies is plies:
                return  # a caution, the tutor or an error is to be read first
        elif self.turn_page and self.turn_page.leads_to_hint:
            await self.action_choose()
        await self._show_hint()

    @property
    def _is_hint_shown(self) -> bool:
        if self.shown_draft:
            return self.shown_draft.hint is not None
        return self.selection.mode == "pick" and self.selection.shown_hint is not None

    def keep_first_hinted_move(self) -> None:
        """Cuts a hinted run of moves down to its first."""
        hint = self.shown_draft.hint if self.shown_draft else None
        if hint:
            self.decline_draft()
            self._point_at_hint(hint, "")

    async def _show_hint(self) -> None:
        """The computer's move or, in a chore, its run of moves."""
        self.decline_draft()
        if self.selection.mode != "pick":
            return
        session = self.session
        if session.presenter.has_long_turns:
            self.show(PLANNING)
        try:
            hint = await asyncio.to_thread(advice.explained_hint, session)
            run = await asyncio.to_thread(staff.hinted_run, session, hint)
        except MaproomError as error:
            self.show(self.error_notice(error))
            return
        warning = self._note_assistance()
        if run:
            self._show_draft(DraftSelection(session, run, hint), warning)
        else:
            self._point_at_hint(hint, warning)

    def _point_at_hint(self, hint: advice.Hint, warning: str) -> None:
        selection = self.selection
        assert selection.picker
        move = hint.plan[0]
        selection.proposed = None
        if move == FINISH or isinstance(selection, PicksSelection):
            selection.proposed = move
        else:
            selection.picker.point_at(move)
        selection.hint = hint
        title = hint.card.title if self.session.presenter.has_long_turns else f"Hint: {move}"
        self.show(f"{title}. Enter plays it.{warning}")

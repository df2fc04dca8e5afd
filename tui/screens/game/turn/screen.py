"""The part of the game screen that shows a turn: it takes the keys of the turn's page, and opens the replay."""

from functools import partial

from textual import events

from maproom.tui.screens.game.map_screen import MapScreen
from maproom.tui.screens.game.selections import selection_for
from maproom.tui.screens.game.turn.selection import TurnSelection

SECONDS_TO_REVEAL = 1.2
"""For all of a turn's battles together."""
_MOST_SECONDS_A_BATTLE = 0.25
_KEYS_THAT_GO_ON = ("enter", "space", "h")


class TurnScreen(MapScreen):
    @property
    def turn_page(self) -> TurnSelection | None:
        """The page of a turn, if that is what the keys are for just now."""
        selection = self.selection
        return selection if isinstance(selection, TurnSelection) and not selection.browsing else None

    def renew_selection(self) -> None:
        """Puts the cursor on what the session has to show now. A new turn's battles come up one by one."""
        is_new_report = self.session.report != self.selection.report
        self.selection = selection_for(self.session)
        page = self.turn_page
        if page and is_new_report and self.is_animated:
            page.start_revealing()
            self._reveal_later(page)

    @property
    def is_animated(self) -> bool:
        """Never where there is no terminal to watch."""
        return self.user.display_options.pace == "steady" and not self.app.is_headless

    def _reveal_later(self, page: TurnSelection) -> None:
        if page.is_revealing and page.report:
            seconds = min(SECONDS_TO_REVEAL / len(page.report.battles), _MOST_SECONDS_A_BATTLE)
            self.set_timer(seconds, partial(self._reveal_next, page))

    def _reveal_next(self, page: TurnSelection) -> None:
        if page is self.selection and page.is_revealing:
            page.reveal_next()
            self._canvas.repaint()
            self._reveal_later(page)

    async def take_key(self, event: events.Key) -> None:
        """Any key shows all the battles. Enter does no more, so that it never passes results that are still unseen."""
        selection = self.selection
        if isinstance(selection, TurnSelection) and selection.is_revealing:
            selection.reveal_all()
            self.show()
            if event.key in _KEYS_THAT_GO_ON:
                return
        await super().take_key(event)

    def action_move(self, dx: int, dy: int) -> None:
        if self.turn_page:
            self.action_step(dx + dy)
        else:
            super().action_move(dx, dy)

    def action_step(self, by: int) -> None:
        if self.turn_page:
            self.turn_page.step(by)
            self.show()
        else:
            super().action_step(by)

    async def action_replay(self) -> None:
        from maproom.tui.screens.game.turn.replay import ReplayScreen  # here, so that the game opens sooner

        steps = self.session.replay_steps()
        if steps:
            await self.navigator.show(ReplayScreen(self.session, steps, self.game_layout, self.user.display_options))
        else:
            self.show("There is no turn to replay yet.")

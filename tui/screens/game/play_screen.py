"""The part of the game screen that changes the match: it plays moves past the tutor, and runs the computer's turns."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from textual import events, work

from maproom.core.display.drafts import Draft
from maproom.core.engine.errors import MaproomError
from maproom.tui.render.cell_grid import Span
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.game.shortcuts.hints_screen import HintsScreen
from maproom.tui.session import advice
from maproom.tui.session.session import Session
from maproom.tui.session.thinking import Thought

if TYPE_CHECKING:
    from maproom.core.analysis.review import Review
    from maproom.tui.session.background_judge import BackgroundJudge
    from maproom.tui.session.tutor import Blunder, Tutor

_SECONDS_BETWEEN_FRAMES = 0.25  # while the computer moves
_SECONDS_BETWEEN_TICKS = 1


class PlayScreen(HintsScreen):
    def __init__(self, session: Session, display_options: DisplayOptions) -> None:
        super().__init__(session, display_options)
        self._is_frame_due = False
        self._thought = Thought()

    def review(self) -> "Review":
        raise NotImplementedError

    @cached_property
    def _judging(self) -> "BackgroundJudge":
        from maproom.tui.session.background_judge import BackgroundJudge  # here, so that the game opens sooner

        return BackgroundJudge(self.session.match)

    @cached_property
    def _tutor(self) -> "Tutor":
        from maproom.tui.session.tutor import Tutor  # here, so that the game opens sooner

        return Tutor(self.session)

    def on_mount(self) -> None:
        self._start_computer()

    def on_unmount(self) -> None:
        self._judging.stop()

    async def take_key(self, event: events.Key) -> None:
        self._judging.give_way()
        self._thought.give_way()
        await super().take_key(event)

    def _judge_new_moves(self) -> None:
        if not self.review().campaign:  # an event's map has no dice, and no ending of its own
            self._judging.follow(self.session.match)

    # Changes to the match

    async def play(self, text: str) -> None:
        await self._play_unless_tutor_objects([text], partial(self._make_move, text))

    async def play_draft(self, draft: Draft) -> None:
        await self._play_unless_tutor_objects(draft.moves, partial(self.session.play_draft, draft))

    async def _play_unless_tutor_objects(self, moves: Sequence[str], make_moves: Callable[[], None]) -> None:
        play_on = partial(self.change_session, make_moves)
        blunder = await self._blunder_in(moves) if self.user.settings.tutor else None
        if blunder is None:
            await play_on()
            return
        from maproom.tui.screens.game.tutoring import warning_dialog  # here, so that the game opens sooner

        self.session.note_assistance()
        self._select_afresh()
        self.show()
        await self.navigator.show(warning_dialog(self.navigator, self.session.match, blunder, play_on))

    async def _blunder_in(self, moves: Sequence[str]) -> "Blunder | None":
        try:
            return await asyncio.to_thread(self._tutor.blunder, self.session.check(moves[0]), *moves[1:])
        except MaproomError:
            return None  # making the move says what is wrong

    def _make_move(self, text: str) -> None:
        self.session.play(text)

    async def refresh_from_session(self, notice: Span | str | None = None) -> None:
        """Brings the screen up to date with the session."""
        self._select_afresh()
        self.show(notice)
        self._start_computer()
        self._judge_new_moves()
        if self.selection.mode == "over" and self.is_active:
            await self.action_choose()

    def _select_afresh(self) -> None:
        self.session.finish_needless_steps()
        self.session.pass_brief_report()
        self.renew_selection()
        self.selection.carry_on()

    async def catch_up(self) -> None:
        """Takes in moves that were made elsewhere. A report that is being read stays as it is."""
        if not self.session.follow():
            return
        if self._is_still_reading():
            self._start_computer()
        else:
            await self.refresh_from_session()

    def _is_still_reading(self) -> bool:
        """Whether the screen shows a report, and that is still the one to be read."""
        return self.selection.report is not None and self.selection.report == self.session.report

    def _start_computer(self) -> None:
        """Sets it to make its own move or, as a tutor, to find the player's best."""
        if self.session.computer_to_move:
            self._play_computer_moves()
            return
        self._thought.stop()  # a move may have been undone while it thought
        if self.user.settings.tutor:
            self._tutor.prepare()

    @work(group="computer", exclusive=True)
    async def _play_computer_moves(self) -> None:
        await self.wait_for_first_frame()  # which its thinking and saving would hold up
        thought = self._thought = Thought()
        clock = self.set_interval(_SECONDS_BETWEEN_TICKS, partial(self._show_time_taken, thought))
        try:
            await self._move_until_players_turn(thought)
        finally:  # also when the screen is left, so that the thread doesn't hold up quitting
            thought.stop()
            clock.stop()
            self.session.seconds_thought = 0

    def _show_time_taken(self, thought: Thought) -> None:
        """Only the figure changes, so only that is sent to the terminal."""
        self.session.seconds_thought = round(thought.seconds)
        if self.is_active and not self.selection.report:
            self._canvas.repaint()

    async def _move_until_players_turn(self, thought: Thought) -> None:
        session = self.session
        while session.computer_to_move:
            match = session.match
            try:
                move = await asyncio.to_thread(advice.computer_move, match, session.computer_to_move, thought)
                if session.match.plies is not match.plies or not session.computer_to_move:
                    continue  # a move was undone or made elsewhere meanwhile, or the staff was stopped
                session.play_for_computer(move)
            except MaproomError as error:
                self._show_after_computer(self.error_notice(MaproomError(f"{error}. Press Enter to try again")))
                return
            if session.computer_to_move and session.humans:  # a spectator is shown every move
                self._show_progress_soon()
            else:
                self._show_after_computer()
        self._start_computer()
        self._judge_new_moves()
        if self.selection.mode == "over" and self.is_active:
            self.app.call_later(self.action_choose)

    def _show_progress_soon(self) -> None:
        """A frame takes longer than most of the computer's moves, so a run of them shares one."""
        if not self._is_frame_due:
            self._is_frame_due = True
            self.set_timer(_SECONDS_BETWEEN_FRAMES, self._show_progress)

    def _show_progress(self) -> None:
        self._is_frame_due = False
        if self.session.computer_to_move and self.selection.match is not self.session.match:
            self._show_after_computer()

    def _show_after_computer(self, notice: Span | None = None) -> None:
        if not self._is_still_reading():
            self._select_afresh()
        self.show(notice)

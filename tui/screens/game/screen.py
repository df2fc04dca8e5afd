"""The game screen: turns keys into moves, and runs the computer's turns."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar

import msgspec
from textual import events, work
from textual.binding import BindingType

from maproom.core.display.drafts import Draft
from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, FINISH, Move
from maproom.tui.render.cell_grid import Span
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens import navigation
from maproom.tui.screens.base import Key, bind_keys
from maproom.tui.screens.game.keys import GAME_KEYS
from maproom.tui.screens.game.shortcuts.hints_screen import HintsScreen
from maproom.tui.screens.game.shortcuts.picks_selection import PicksSelection
from maproom.tui.screens.game.shortcuts.question_selection import QuestionSelection
from maproom.tui.session import advice
from maproom.tui.session.orders import PlayerOrders
from maproom.tui.session.picker import Picker
from maproom.tui.session.session import Session
from maproom.tui.session.thinking import Thought

if TYPE_CHECKING:
    from maproom.core.analysis.estimates import AnyEstimate
    from maproom.core.analysis.review import Review
    from maproom.tui.session.background_judge import BackgroundJudge
    from maproom.tui.session.tutor import Blunder, Tutor

_SECONDS_BETWEEN_FRAMES = 0.25  # while the computer moves
_SECONDS_BETWEEN_TICKS = 1


class GameScreen(HintsScreen):
    """Plays a session. The sandbox, the club server and the organiser's map each have a subclass."""

    BINDINGS: ClassVar[list[BindingType]] = bind_keys(GAME_KEYS)
    KEYS: ClassVar[Sequence[Key]] = GAME_KEYS

    def __init__(self, session: Session, display_options: DisplayOptions) -> None:
        session.finish_needless_steps()
        super().__init__(session, display_options)
        self.live_session = session
        self.selection.carry_on()
        self._kept_estimates: dict[str, AnyEstimate] = {}
        self._is_frame_due = False
        self._thought = Thought()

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

    # Making a move

    def action_digit(self, digit: str) -> None:
        if self.shown_draft and digit == "1":
            self.keep_first_hinted_move()
            return
        picker = self.selection.picker
        number = "10" if digit == "0" and self.selection.is_rolling else digit
        if picker and number in picker.options:
            picker.cursor = number
        elif picker and self.session.match.to_move == CHANCE:
            picker.cursor = ""
            self._show_with_prompt(f"A die has no {number}")
            return
        self.show()

    async def action_choose(self) -> None:
        selection = self.selection
        if selection.browsing and selection.overview:
            selection.point_at(selection.browsing)
            self.show()
        elif selection.browsing:
            await self.action_back()
        elif self.session.next_player:
            self.session.take_keyboard()
            self._kept_estimates.clear()  # they would give away the last player's plans
            await self.refresh_from_session()
        elif self.shown_draft:
            await self.play_draft(self.shown_draft.draft)
        elif selection.report:
            await self._read_on()
        elif selection.picker:
            await self._pick(selection.picker)
        elif self.session.computer_to_move:
            self._start_computer()
        elif selection.mode == "over":
            await self._show_ending()

    async def _read_on(self) -> None:
        if self.scroll_report():
            return
        if self.turn_page and self.turn_page.choose():
            self.show()
        else:
            self.session.finish_report()
            await self.refresh_from_session()

    async def _pick(self, picker: Picker) -> None:
        selection = self.selection
        if selection.is_passing:
            await self.action_finish()
            return
        if not (picker.cursor or selection.proposed):
            self._show_with_prompt("Press its number first" if selection.is_rolling else "Pick with the arrows first")
            return
        if isinstance(selection, PicksSelection) and selection.pick_at_cursor:
            self.toggle_pick(selection, selection.pick_at_cursor)
            return
        move = selection.proposed or picker.choose()
        if isinstance(selection, QuestionSelection) and move in selection.later:
            await self.change_session(partial(PlayerOrders(self.session).pass_to, selection.later[move].id))
        elif move:
            await self._play_or_ask(move, "Go ahead?")
        else:
            selection.carry_on()
            self.show()

    async def _play_or_ask(self, move: Move, question: str) -> None:
        """Plays a move, unless it calls for a caution that the player has yet to see."""
        selection = self.selection
        caution = None if selection.proposed == move else selection.caution(move)
        if caution:
            selection.proposed = move
            self.show(f"{caution} {question}")
        else:
            await self.play(move)

    def _show_with_prompt(self, complaint: str) -> None:
        self.show(f"{complaint}: {self.selection.prompt().instruction}")

    async def action_back(self) -> None:
        selection = self.selection
        if selection.browsing or selection.proposed:
            selection.stop_browsing()
            selection.proposed = None
        elif self.shown_draft:
            self.decline_draft()
        elif self.session.delegation:
            await self.change_session(partial(self.session.delegate, None))
        elif selection.picker:
            selection.picker.back()
        elif self.turn_page:
            self.turn_page.back()
        self.show()

    async def action_finish(self) -> None:
        selection = self.selection
        if selection.mode != "pick" or selection.picker is None:
            self.show()
        elif isinstance(selection, PicksSelection) and (selection.picks.picked or not selection.picker.can_finish):
            await self.accept_picks(selection)
        elif not selection.picker.can_finish:
            self._show_with_prompt("This step can't be skipped")
        else:
            await self._play_or_ask(FINISH, "Finish anyway?")

    async def action_skip(self) -> None:
        if self.selection.report:
            self.session.skip_reports()
            await self.refresh_from_session()

    async def action_undo(self) -> None:
        if self.shown_draft:
            await self.action_back()
            return
        try:
            undone = self.session.undo()
            await self.refresh_from_session(f"Undone: {self._name_undone(undone)}")
            self._pick_again(self.session.undone)
        except MaproomError as error:
            if self.selection.match is self.session.match:
                self.show(self.error_notice(error))
            else:  # the game has moved on elsewhere
                await self.refresh_from_session(self.error_notice(error))

    def _name_undone(self, first: Move) -> str:
        """The long games' moves are written in codes, so they go by their previews' titles."""
        session = self.session
        if len(session.undone) > 1:
            return counted(len(session.undone), "move")
        if first == FINISH or not session.presenter.has_long_turns:
            return first
        return session.presenter.preview(session.match.view(session.viewer), first).title or first

    def _pick_again(self, undone: Sequence[Move]) -> None:
        """Picks that have been taken back are there to be changed, in place of the suggestion."""
        if isinstance(self.selection, PicksSelection):
            self.selection.picks.start_from(undone)
            self.selection.follow_picks()
            self._canvas.repaint()

    # Advice

    async def action_estimate(self) -> None:
        from maproom.tui.screens.game.estimate import EstimateScreen  # here, so that the game opens sooner

        session = self.session
        if session.advice_refusal:
            self.show(self.error_notice(MaproomError(session.advice_refusal)))
            return
        if not session.match.to_move or session.report or session.computer_to_move or session.next_player:
            return
        picker = self.selection.picker
        # Where a step has one move, as a stance has, there is no plan but the move under the cursor.
        next_moves = [picker.move] if picker and picker.move and not picker.can_finish else []
        await self.navigator.show(EstimateScreen(session, self._kept_estimates, next_moves))

    # Other screens

    async def action_type(self) -> None:
        from maproom.tui.screens.game.command_line import CommandLine  # here, so that the game opens sooner

        self.decline_draft()
        self.selection.stop_browsing()
        self._notice = None
        await self.navigator.show(CommandLine(self, self.play, self.action_skip))

    async def action_read(self, page: str) -> None:
        # Imported here so that the game opens sooner.
        from maproom.tui.screens.dialogs.reader import Reader
        from maproom.tui.screens.game.help_pages import help_pages

        pages = help_pages(self.selection, self.game_layout, self.user.display_options, self.KEYS)
        await self.navigator.show(Reader("Help", pages, page))

    def review(self) -> "Review":
        """The match so far, as far as the players at this keyboard may know it."""
        from maproom.core.analysis.review import Review  # here, so that the game opens sooner

        session = self.session
        review = Review.for_players(session.match, session.viewer, session.humans, session.advice_refusal)
        return replace(review, judge=self._judging.judge)

    async def action_review(self) -> None:
        await self.navigator.go(navigation.ReviewGame(self.review()))

    async def action_what_if(self) -> None:
        await self.navigator.go(navigation.WhatIf(self.review()))

    async def action_edit(self) -> None:
        await self.navigator.go(navigation.EditPosition(self.review()))

    async def action_rules(self) -> None:
        await self.navigator.go(navigation.Rules(self.session.match.game))

    async def action_save_as(self) -> None:
        from maproom.tui.screens.game.save_as import save_as  # here, so that the game opens sooner

        await save_as(self.navigator, self.session.match, lambda name: self.show(f"Saved as {name}."))

    async def action_menu(self) -> None:
        # Imported here so that the game opens sooner.
        from maproom.tui.screens.choices import link, ways_out, ways_to_study
        from maproom.tui.screens.dialogs.menus import Dialog
        from maproom.tui.widgets.menu import Choice

        navigator = self.navigator
        tutor_label = "Turn the tutor off" if self.user.settings.tutor else "Tutor: warn me before a blunder"
        tutor_choices = [Choice("u", tutor_label, self._switch_tutor)] if self._tutor.is_available else []
        choices = [
            Choice("b", "Back to the game"),
            Choice("s", "Save by name", self.action_save_as),
            link(navigator, "l", "Load a game", navigation.LoadGame()),
            *ways_to_study(navigator, self.review()),
            *tutor_choices,
            link(navigator, "t", "Settings", navigation.ChangeSettings()),
            *ways_out(navigator),
        ]
        await navigator.show(Dialog("Menu", choices, "Every move is saved, so you can leave at any time."))

    async def _switch_tutor(self) -> None:
        settings = self.user.settings
        try:
            self.user.change_settings(msgspec.structs.replace(settings, tutor=not settings.tutor))
        except MaproomError as error:
            self.show(self.error_notice(error))
            return
        self._start_computer()
        self.show(self._tutor.status(is_on=not settings.tutor))

    async def _show_ending(self) -> None:
        from maproom.tui.screens.game.ending import EndingScreen  # here, so that the game opens sooner

        await self.navigator.show(EndingScreen(self.navigator, self.session, self.review(), self._judging))

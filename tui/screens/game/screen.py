"""The game screen: turns keys into moves, and leads to the other screens."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

import msgspec
from textual.binding import BindingType

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, FINISH, Move
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens import navigation
from maproom.tui.screens.base import Key, bind_keys
from maproom.tui.screens.game.keys import GAME_KEYS
from maproom.tui.screens.game.play_screen import PlayScreen
from maproom.tui.screens.game.shortcuts.picks_selection import PicksSelection
from maproom.tui.screens.game.shortcuts.question_selection import QuestionSelection
from maproom.tui.session.orders import PlayerOrders
from maproom.tui.session.picker import Picker
from maproom.tui.session.session import Session

if TYPE_CHECKING:
    from maproom.core.analysis.estimates import AnyEstimate
    from maproom.core.analysis.review import Review


class GameScreen(PlayScreen):
    """Plays a session. The sandbox, the club server and the organiser's map each have a subclass."""

    BINDINGS: ClassVar[list[BindingType]] = bind_keys(GAME_KEYS)
    KEYS: ClassVar[Sequence[Key]] = GAME_KEYS

    def __init__(self, session: Session, display_options: DisplayOptions) -> None:
        session.finish_needless_steps()
        super().__init__(session, display_options)
        self.live_session = session
        self.selection.carry_on()
        self._kept_estimates: dict[str, AnyEstimate] = {}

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
            if selection.is_rolling:
                self._show_with_prompt("Press its number first")
            else:
                self.show("Nothing is picked yet: use the arrows, and then press Enter.")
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

"""The game screen: turns keys into moves, and runs the computer's turns."""

import asyncio
from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.binding import BindingType

from maproom.core.analysis.estimate import Estimate
from maproom.core.analysis.review import Review
from maproom.core.display.scene import Card
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, FINISH, Move
from maproom.tui.render.cell_grid import Span
from maproom.tui.render.look import Look
from maproom.tui.screens import navigation
from maproom.tui.screens.base import Key, bind_keys
from maproom.tui.screens.choices import link, review_choice, ways_out, ways_to_study
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.game import help_pages
from maproom.tui.screens.game.keys import GAME_KEYS
from maproom.tui.screens.game.map_screen import MapScreen
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session import advice
from maproom.tui.session.picker import Picker
from maproom.tui.session.session import Session
from maproom.tui.widgets.menu import Choice


class GameScreen(MapScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind_keys(GAME_KEYS)
    KEYS: ClassVar[Sequence[Key]] = GAME_KEYS

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look)
        self._kept_estimates: dict[str, Estimate] = {}

    def on_mount(self) -> None:
        self._think()

    # The match moves on

    async def play(self, text: str) -> None:
        try:
            move = self.session.play(text)
        except MaproomError as error:
            await self._moved_on(self.alarm(error))
        else:
            await self._moved_on(after=move)

    async def _moved_on(self, notice: Span | str | None = None, after: Move | None = None) -> None:
        self.selection = Selection(self.session)
        if after:
            self.selection.carry_on_from(after)
        self.show(notice)
        self._think()
        if self.selection.mode == "over" and self.is_active:
            await self.action_choose()

    async def catch_up(self) -> None:
        """With moves made elsewhere. A report that is being read stays as it is."""
        if self.session.follow():
            if self.selection.report and self.selection.report == self.session.report:
                self._think()
            else:
                await self._moved_on()

    def _think(self) -> None:
        if self.session.computer:
            self._computer_plays()

    @work(group="computer", exclusive=True)
    async def _computer_plays(self) -> None:
        session = self.session
        while level := session.computer:
            match, notice = session.match, None
            try:
                move = await asyncio.to_thread(advice.computer_move, match, level)
                if session.match is not match:
                    continue  # a move was undone, or made elsewhere, meanwhile
                session.play_for_computer(move)
            except MaproomError as error:
                notice = self.alarm(MaproomError(f"{error}. Press Enter to try again"))
            # A report that is being read stays as it is.
            if self.selection.report is None or self.selection.report != session.report:
                self.selection = Selection(session)
            self.show(notice)
            if notice:
                return
        if self.selection.mode == "over" and self.is_active:
            self.app.call_later(self.action_choose)

    # Keys

    def action_digit(self, digit: str) -> None:
        picker = self.selection.picker
        digit = "10" if digit == "0" and self.selection.rolling else digit
        if picker and digit in picker.options:
            picker.cursor = digit
        elif picker and self.session.match.to_move == CHANCE:
            picker.cursor = ""
            self.show(f"A die has no {digit}: {self.selection.prompt()[1]}")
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
            self._kept_estimates.clear()
            await self._moved_on()
        elif selection.report and self.game_layout.lines_shown:
            selection.read_lines += self.game_layout.lines_shown
            self.game_layout.lines_shown = 0
            self.show()
        elif selection.report:
            self.session.finish_report()
            await self._moved_on()
        elif selection.picker:
            await self._pick(selection.picker)
        elif self.session.computer:
            self._think()
        elif selection.mode == "over":
            await self._show_ending()

    async def _pick(self, picker: Picker) -> None:
        selection = self.selection
        if selection.passing:
            await self.action_finish()
        elif not (picker.cursor or selection.proposed):
            self.show(
                f"{'Press its number' if selection.rolling else 'Pick with the arrows'} first: {selection.prompt()[1]}"
            )
        elif move := selection.proposed or picker.choose():
            await self._play_or_ask(move, "Go ahead?")
        else:
            self.show()

    async def _play_or_ask(self, move: Move, question: str) -> None:
        selection = self.selection
        if selection.proposed != move and (doubt := self.session.presenter.caution(selection.view, move)):
            selection.proposed = move
            self.show(f"{doubt} {question}")
        else:
            await self.play(move)

    async def action_back(self) -> None:
        selection = self.selection
        if selection.browsing or selection.proposed:
            selection.browsing = selection.proposed = None
            selection.overview = False
        elif selection.picker:
            selection.picker.back()
        self.show()

    async def action_finish(self) -> None:
        selection = self.selection
        if selection.mode != "pick" or selection.picker is None:
            self.show()
        elif not selection.picker.can_finish:
            self.show("This step can't be skipped: " + selection.prompt()[1])
        else:
            await self._play_or_ask(FINISH, "Finish anyway?")

    async def action_skip(self) -> None:
        if self.selection.report:
            self.session.skip_reports()
            await self._moved_on()

    async def action_undo(self) -> None:
        try:
            await self._moved_on(f"Undone: {self.session.undo()}")
        except MaproomError as error:
            if self.selection.match is self.session.match:
                self.show(self.alarm(error))
            else:
                await self._moved_on(self.alarm(error))

    async def action_hint(self) -> None:
        """Later keys wait for it, so that an Enter typed ahead plays the hint."""
        selection = self.selection
        if selection.mode != "pick" or selection.picker is None:
            return
        try:
            plan = await asyncio.to_thread(advice.hint, self.session)
        except MaproomError as error:
            self.show(self.alarm(error))
            return
        move = plan[0]
        selection.proposed = FINISH if move == FINISH else None
        if move != FINISH:
            selection.picker.point_at(move)
        selection.advice = (
            move,
            Card(
                "Suggested plan" if plan[2:] else f"Hint: {move}",
                tuple(self.session.presenter.reasons(selection.view, plan)),
            ),
        )
        self.show(f"Hint: {move}. Enter plays it.")

    async def action_estimate(self) -> None:
        from maproom.tui.screens.game.estimate import EstimateScreen

        if refusal := self.session.advice_refusal:
            self.show(self.alarm(MaproomError(refusal)))
        elif self.session.match.to_move and not (
            self.session.report or self.session.computer or self.session.next_player
        ):
            picker = self.selection.picker
            # Where a step has one move, as a stance has, there is no plan but the move under the cursor.
            in_hand = [picker.move] if picker and picker.move and not picker.can_finish else []
            await self.navigator.show(EstimateScreen(self.session, self._kept_estimates, in_hand))

    # Other screens

    async def action_type(self) -> None:
        from maproom.tui.screens.game.command_line import CommandLine

        self.selection.browsing = self._notice = None
        self.selection.overview = False
        await self.navigator.show(CommandLine(self, self.play))

    async def action_read(self, page: str) -> None:
        from maproom.tui.screens.dialogs.reader import Reader

        pages = help_pages.help_pages(self.selection, self.game_layout.panels, self.user.look, self.KEYS)
        await self.navigator.show(Reader("Help", pages, page))

    def review(self) -> Review:
        session = self.session
        return Review.for_players(session.match, session.viewer, session.humans, session.advice_refusal)

    async def action_review(self) -> None:
        await self.navigator.go(navigation.ReviewGame(self.review()))

    async def action_what_if(self) -> None:
        await self.navigator.go(navigation.WhatIf(self.review()))

    async def action_edit(self) -> None:
        await self.navigator.go(navigation.EditPosition(self.review()))

    async def action_rules(self) -> None:
        await self.navigator.go(navigation.Rules(self.session.match.game))

    async def action_save_as(self) -> None:
        from maproom.tui.screens.game.save_as import save_as

        await save_as(self.navigator, self.session.match, lambda name: self.show(f"Saved as {name}."))

    async def action_menu(self) -> None:
        navigator = self.navigator
        choices = [
            Choice("b", "Back to the game"),
            Choice("s", "Save by name", self.action_save_as),
            link(navigator, "l", "Load a game", navigation.LoadGame()),
            *ways_to_study(navigator, self.review()),
            link(navigator, "t", "Settings", navigation.ChangeSettings()),
            *ways_out(navigator),
        ]
        await navigator.show(Dialog("Menu", choices, "Every move is saved, so you can leave at any time."))

    async def _show_ending(self) -> None:
        from maproom.tui.screens.game.ending import ending

        navigator = self.navigator
        choices = [Choice("b", "Back to the map"), review_choice(navigator, self.review()), *ways_out(navigator)]
        await navigator.show(ending(self.session, choices))

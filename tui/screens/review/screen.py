"""The review screen: steps through a match on its map, while the computer analyses it."""

import asyncio
from datetime import datetime
from operator import attrgetter
from typing import ClassVar

from textual.binding import BindingType

from maproom.core.analysis.game_analysis import analysis_of
from maproom.core.analysis.performance import JudgedPlan
from maproom.core.analysis.review import Review
from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.errors import SaveError
from maproom.scenarios.textfile import error_clause
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens import navigation
from maproom.tui.screens.base import Key, bind_keys
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.game.compared_plans import ComparedPlans
from maproom.tui.screens.game.read_only_screen import ReadOnlyScreen
from maproom.tui.screens.review import findings
from maproom.tui.screens.review.pages import AnalysisScreen
from maproom.tui.screens.review.replay import Replay, ReplaySelection
from maproom.tui.screens.review.report import battle_report, battle_report_html
from maproom.tui.session.thinking import search_deadline, think
from maproom.tui.widgets.key_line import Keys
from maproom.tui.widgets.menu import Choice

_SLICE_SECONDS = 0.25  # of analysis between redraws
_REST_SECONDS = 0.5

REVIEW_KEYS = (
    Key("left, right", "A move back or on", {"left": "step(-1)", "right": "step(1)"}),
    Key("enter, space", "Read on", {"enter,space": "read_on"}),
    Key("up, down", "A turn back or on", {"up,pageup": "previous_turn", "down,pagedown": "next_turn"}),
    Key("home, end", "The first or the last position", {"home": "first", "end": "last"}),
    Key("a", "Analysis: the chart of chances, the decisions and the dice", {"a,tab": "analysis('Chart')"}),
    Key("d", "The costliest decisions", {"d": "analysis('Decisions')"}),
    Key("b", "Draw the better plan, or the one played, at a costly decision", {"b": "better"}),
    Key("n", "The next costly decision", {"n": "next_mistake"}),
    Key("w", "What if: play on from here, in a sandbox", {"w": "what_if"}),
    Key("p", "Edit this position, and play from it", {"p": "edit"}),
    Key("x", "Export a battle report", {"x": "export"}),
    Key("t", "Every troop", {"t": "read('Troops')"}),
    Key("l", "The log so far", {"l": "read('Log')"}),
    Key("?", "These keys", {"question_mark": "read('Keys')"}),
    Key("esc", "Put a costly decision's plans away, or else leave the review", {"escape,backspace": "back"}),
    Key("q", "Leave the review", {"q": "close"}),
)


class ReviewScreen(ReadOnlyScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind_keys(REVIEW_KEYS)
    KEYS = REVIEW_KEYS

    def __init__(self, review: Review, display_options: DisplayOptions) -> None:
        self.review = review
        self.replay = Replay(review)
        self.analysis = analysis_of(review)
        super().__init__(ReplaySelection(self.replay), display_options)
        self._analysis_work = self.analysis.work(search_deadline)
        self._analysis_task: asyncio.Task[None] | None = None
        self._analysis_screen: AnalysisScreen | None = None

    def key_hints(self) -> Keys:
        keys = [("←→", "move"), ("↑↓", "turn"), ("a", "analysis")]
        if isinstance(self.selection, ComparedPlans):
            keys = [("b", self.selection.other_plan), ("n", "next"), ("d", "list"), ("←→", "move")]
        elif not self.review.refusal:
            keys.append(("b", "better"))
        if not self.review.refusal:
            keys.append(("w", "what if"))
        if not self.user.login:
            keys.append(("x", "export"))
        return [*keys, ("?", "help"), ("q", "back")]

    # The analysis

    def on_mount(self) -> None:
        if not self.review.refusal:
            self._analysis_task = asyncio.create_task(self._analyse())
            self._analysis_task.add_done_callback(self._raise_any_failure)

    def on_unmount(self) -> None:
        if self._analysis_task:
            self._analysis_task.cancel()

    def _raise_any_failure(self, task: asyncio.Task[None]) -> None:
        """Raises it in the app, so that it is not lost with the task."""
        if not task.cancelled():
            self.call_later(task.result)

    async def _analyse(self) -> None:
        """Runs the analysis to its end. It rests under any other screen, where a computer player may need the time."""
        has_more = True
        while has_more:
            if self.app.screen not in (self, self._analysis_screen):
                await asyncio.sleep(_REST_SECONDS)
                continue
            try:
                has_more = await asyncio.to_thread(think, self._analyse_for_a_slice)
            except MaproomError:  # a server's share of thinking is used up for now
                await asyncio.sleep(_REST_SECONDS)
            if self._analysis_screen and self._analysis_screen.is_attached:
                self._analysis_screen.canvas.repaint()

    def _analyse_for_a_slice(self) -> bool:
        """Returns whether there is more to do."""
        is_time_up = search_deadline(_SLICE_SECONDS)
        for _ in self._analysis_work:  # noqa: SIM110 (the loop is what does the work)
            if is_time_up():
                return True
        return False

    # Stepping through the match

    def _show_step(self) -> None:
        self.selection = ReplaySelection(self.replay)
        self.show()

    def _go_to_mistake(self, mistake: JudgedPlan) -> None:
        self.replay.go_to_position(mistake.ply)
        reasons = self.analysis.reasons(mistake)
        is_by_own_order = mistake.by_order and mistake.side in self.analysis.review.mine
        self.selection = ComparedPlans(self.replay, mistake, reasons, is_played=True, is_by_own_order=is_by_own_order)
        self.show()

    def action_better(self) -> None:
        """Switches between a costly decision's two plans. Anywhere else, goes to the next such decision."""
        if isinstance(self.selection, ComparedPlans):
            self.selection.switch()
            self.show()
        else:
            self._go_to_mistake_from(self.replay.plies)

    async def action_back(self) -> None:
        if isinstance(self.selection, ComparedPlans):
            self._show_step()
        else:
            await self.action_close()

    def action_next_mistake(self) -> None:
        shown = self.selection
        self._go_to_mistake_from(shown.plan.end if isinstance(shown, ComparedPlans) else self.replay.plies)

    def _go_to_mistake_from(self, plies: int) -> None:
        """The first that is made from there on or, after the last, the first of the game."""
        in_order = sorted(self.analysis.mistakes, key=attrgetter("ply"))
        if in_order:
            self._go_to_mistake(next((mistake for mistake in in_order if mistake.end > plies), in_order[0]))
        elif self.review.refusal:
            self.show(self.error_notice(MaproomError(self.review.refusal)))
        else:
            self.show("The staff found no costly decision." if self.analysis.done else "No costly decision so far.")

    def action_step(self, by: int) -> None:
        self.replay.go_to(self.replay.step_number + by)
        self._show_step()

    def action_read_on(self) -> None:
        if not self.scroll_report():
            self.action_step(1)

    def action_next_turn(self) -> None:
        self.replay.go_to_next_turn()
        self._show_step()

    def action_previous_turn(self) -> None:
        self.replay.go_back_a_turn()
        self._show_step()

    def action_first(self) -> None:
        self.replay.go_to(0)
        self._show_step()

    def action_last(self) -> None:
        self.replay.go_to(len(self.replay.steps) - 1)
        self._show_step()

    # Other screens

    async def action_analysis(self, page: str) -> None:
        lucks = findings.luck_of_sides(self.review.game.scenario, self.replay.journal)
        self._analysis_screen = AnalysisScreen(self.analysis, lucks, self._go_to_mistake, page)
        await self.navigator.show(self._analysis_screen)

    async def action_what_if(self) -> None:
        await self.navigator.go(navigation.WhatIf(self.review, self.replay.plies))

    async def action_edit(self) -> None:
        await self.navigator.go(navigation.EditPosition(self.review, self.replay.plies))

    async def action_export(self) -> None:
        if self.user.login:
            self.show("A club server writes no reports.")
            return
        path = self.user.library.home / "reports" / f"{datetime.now():%Y%m%d-%H%M%S}-{self.review.game.scenario.id}.md"
        page = path.with_suffix(".html")
        message = f"It is in {path}\n\nFor a browser, with maps in colour: {page.name}, beside it."
        if not self.analysis.done:
            message += "\n\nThe analysis is not finished: export again later for the rest."
        self.show("Drawing the report's maps…")
        markdown = await asyncio.to_thread(battle_report, self.analysis)
        html = await asyncio.to_thread(battle_report_html, self.analysis)
        self.show()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(markdown, encoding="utf-8")
            page.write_text(html, encoding="utf-8")
        except OSError as error:
            await self.navigator.show(error_dialog(SaveError("write", path, error_clause(error))))
        else:
            await self.navigator.show(Dialog("Battle report", [Choice("b", "Back")], message, "wide"))

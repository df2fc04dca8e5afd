"""The review screen: steps through a match on its map, while the staff analyses it."""

import asyncio
from datetime import datetime
from typing import ClassVar

from textual.binding import BindingType

from maproom.core.analysis.game_analysis import Analysis, Mistake
from maproom.core.analysis.review import Review
from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.save_file import SaveError
from maproom.scenarios.textfile import reason
from maproom.tui.render.look import Look
from maproom.tui.screens import navigation
from maproom.tui.screens.base import Key, bind_keys
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.game.read_only_screen import ReadOnlyScreen
from maproom.tui.screens.review import findings
from maproom.tui.screens.review.pages import Pages
from maproom.tui.screens.review.replay import Hindsight, Replay
from maproom.tui.screens.review.report import battle_report
from maproom.tui.session.thinking import think, within
from maproom.tui.widgets.key_line import Keys
from maproom.tui.widgets.menu import Choice

_STINT = 0.25  # seconds of analysis between redraws
_REST = 0.5

REVIEW_KEYS = (
    Key("left, right", "A move back or on", {"left": "step(-1)", "right": "step(1)"}),
    Key("enter, space", "Read on", {"enter,space": "read_on"}),
    Key("up, down", "A turn back or on", {"up,pageup": "turn(-1)", "down,pagedown": "turn(1)"}),
    Key("home, end", "The first or the last position", {"home": "go(0)", "end": "go(-1)"}),
    Key("a", "Analysis: the chart of score and chances, then the dice", {"a,tab": "pages('Chart')"}),
    Key("d", "The costliest decisions", {"d": "pages('Decisions')"}),
    Key("w", "What if: play on from here, in a sandbox", {"w": "what_if"}),
    Key("p", "Edit this position, and play from it", {"p": "edit"}),
    Key("x", "Export a battle report", {"x": "export"}),
    Key("t", "Every troop", {"t": "read('Troops')"}),
    Key("l", "The log so far", {"l": "read('Log')"}),
    Key("?", "These keys", {"question_mark": "read('Keys')"}),
    Key("esc, q", "Leave the review", {"escape,backspace,q": "close"}),
)


class ReviewScreen(ReadOnlyScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind_keys(REVIEW_KEYS)
    KEYS = REVIEW_KEYS

    def __init__(self, review: Review, look: Look) -> None:
        self.review, self.replay, self.analysis = review, Replay(review), Analysis(review)
        super().__init__(Hindsight(self.replay), look)
        self._work = self.analysis.work(lambda: within())
        self._analyst: asyncio.Task[None] | None = None
        self._pages: Pages | None = None

    def on_mount(self) -> None:
        if not self.review.refusal:
            self._analyst = asyncio.create_task(self._analyse())
            # A failure is raised in the app, and not lost with the task.
            self._analyst.add_done_callback(lambda task: task.cancelled() or self.call_later(task.result))

    def on_unmount(self) -> None:
        if self._analyst:
            self._analyst.cancel()

    def key_hints(self) -> Keys:
        fork = [("w", "what if")] * (not self.review.refusal)
        export = [("x", "export")] * (not self.user.login)
        return [("←→", "move"), ("↑↓", "turn"), ("a", "analysis"), *fork, *export, ("?", "help"), ("q", "back")]

    async def _analyse(self) -> None:
        """It rests under any other screen, where a computer player may need the time."""
        more = True
        while more:
            if self.app.screen not in (self, self._pages):
                await asyncio.sleep(_REST)
                continue
            try:
                more = await asyncio.to_thread(think, self._stint)
            except MaproomError:  # a server's share of thinking is used up for now
                await asyncio.sleep(_REST)
            if self._pages and self._pages.is_attached:
                self._pages.canvas.repaint()

    def _stint(self) -> bool:
        """Whether there is more to do."""
        expired = within(_STINT)
        return any(expired() for _ in self._work)

    def _moved(self) -> None:
        self.selection = Hindsight(self.replay)
        self.show()

    def _jump(self, mistake: Mistake) -> None:
        self.replay.go_before(mistake)
        self._moved()

    def action_step(self, by: int) -> None:
        self.replay.go_to(self.replay.at + by)
        self._moved()

    def action_read_on(self) -> None:
        if self.game_layout.lines_shown:
            self.selection.read_lines += self.game_layout.lines_shown
            self.show()
        else:
            self.action_step(1)

    def action_turn(self, by: int) -> None:
        self.replay.turn(by)
        self._moved()

    def action_go(self, step: int) -> None:
        self.replay.go_to(step % len(self.replay.steps))
        self._moved()

    async def action_pages(self, first: str) -> None:
        lucks = findings.lucks(self.review.game.scenario, self.replay.journal)
        self._pages = Pages(self.analysis, lucks, self._jump, first)
        await self.navigator.show(self._pages)

    async def action_what_if(self) -> None:
        await self.navigator.go(navigation.WhatIf(self.review, self.replay.plies))

    async def action_edit(self) -> None:
        await self.navigator.go(navigation.EditPosition(self.review, self.replay.plies))

    async def action_export(self) -> None:
        if self.user.login:
            self.show("A club server writes no reports.")
            return
        path = self.user.library.home / "reports" / f"{datetime.now():%Y%m%d-%H%M%S}-{self.review.game.scenario.id}.md"
        early = "\n\nThe analysis is not finished: export again later for the rest." * (not self.analysis.done)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(battle_report(self.analysis), encoding="utf-8")
        except OSError as error:
            await self.navigator.show(error_dialog(SaveError("write", path, reason(error))))
        else:
            await self.navigator.show(Dialog("Battle report", [Choice("b", "Back")], f"It is in {path}{early}", "wide"))

"""The page of staff estimates. They refine between keys, for as long as it is open."""

import asyncio
import time
from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.analysis.estimate import Estimate
from maproom.core.analysis.estimate_table import estimate_table
from maproom.core.display.scene import Block, Note
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Move
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line
from maproom.tui.render.plain_text import sentence
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.session import advice
from maproom.tui.session.session import Session
from maproom.tui.session.thinking import after, rest_after
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.page import Page
from maproom.tui.widgets.tab_bar import tab_bar

NOW, KEPT, HINTED = "This plan", "Kept", "Hint"

_SLICE_SECONDS = 0.008
_REDRAW_SECONDS = 0.3
_WIDEST = 72
_METHOD = "Each trial plays the plan as it stands, then the rest of the game by rules of thumb. ± is the 95% margin."


class EstimateScreen(MaproomScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [("escape,backspace,enter,q,e", "close"), ("k", "keep"), ("h", "hint")]
    )

    def __init__(self, session: Session, kept: dict[str, Estimate], in_hand: Sequence[Move]) -> None:
        """The plan takes in the move that is `in_hand`. `kept` outlasts the page, to be set beside a later plan."""
        super().__init__()
        self._session, self._kept, self._notice = session, kept, ""
        now = Estimate(session.match, session.viewer, in_hand)
        self._estimates = {NOW: now} | {name: each for name, each in kept.items() if each.moment == now.moment}
        self._type = Typesetter(session.match.game.scenario)

    def compose(self) -> ComposeResult:
        yield Canvas(self._title, id="tabs")
        yield Page(self._page)
        yield KeyLine([("k", "keep, to compare"), ("h", "the computer's plan"), ("↑↓", "scroll"), ("esc", "back")])

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Page))
        self._refine()

    @work(exclusive=True)
    async def _refine(self) -> None:
        drawn = 0.0
        while unfinished := [each for each in self._estimates.values() if not each.done]:
            min(unfinished, key=lambda each: each.results.games).refine(after(_SLICE_SECONDS))
            if time.monotonic() - drawn > _REDRAW_SECONDS:
                drawn = time.monotonic()
                self._redraw()
            await asyncio.sleep(0.002 + rest_after(_SLICE_SECONDS))
        self._redraw()

    def action_keep(self) -> None:
        self._kept[KEPT] = self._estimates[NOW]
        self._notice = "Kept. Go back, change the plan, and press e again to see the two side by side."
        self._redraw()

    async def action_hint(self) -> None:
        session = self._session
        try:
            plan = await asyncio.to_thread(advice.hint, session)
        except MaproomError as error:
            self._notice = sentence(str(error))
        else:
            self._estimates[HINTED] = Estimate(session.match, session.viewer, plan)
            self._refine()
        self._redraw()

    def _redraw(self) -> None:
        self.query_one(Page).on_resize()
        self.query_one("#tabs", Canvas).repaint()

    def _title(self, width: int, height: int) -> CellGrid:
        return tab_bar(
            "Staff estimate",
            (),
            "",
            width,
            [(f"Columns: {', '.join(self._estimates)} ", palette.QUIET.on(palette.BAR))],
        )

    def _page(self, width: int) -> list[Line]:
        notice: list[Block] = [Note(self._notice, "strong")] * bool(self._notice)
        return self._type.blocks(
            [*notice, *estimate_table(self._estimates, self._session.match.game.scenario), Note(_METHOD, "quiet")],
            min(width, _WIDEST),
        )

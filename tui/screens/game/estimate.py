"""The page of staff estimates. They refine between keys, for as long as it is open."""

import asyncio
import time
from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.analysis.estimate import before_plan
from maproom.core.analysis.estimates import AnyEstimate, estimate_of, table_of
from maproom.core.display.scene import Block, Note
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Move
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line
from maproom.tui.render.plain_text import sentence
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.game.shortcuts.plans_screen import PLANNING
from maproom.tui.session import advice
from maproom.tui.session.session import Session
from maproom.tui.session.thinking import deadline_in, rest_after
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.page import Page
from maproom.tui.widgets.tab_bar import tab_bar

# The titles of the columns.
_THIS_PLAN = "This plan"
_KEPT_PLAN = "Kept"
_HINTED_PLAN = "Hint"

_SLICE_SECONDS = 0.008  # of trials at a stretch, which a key may have to wait for
_PAUSE_SECONDS = 0.002  # between slices, for keys to be taken
_REDRAW_SECONDS = 0.3
_WIDEST_TEXT = 72


class EstimateScreen(MaproomScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [("escape,backspace,enter,q,e", "close"), ("k", "keep"), ("h", "hint")]
    )

    def __init__(self, session: Session, kept: dict[str, AnyEstimate], next_moves: Sequence[Move]) -> None:
        """The plan is this step's moves so far, then `next_moves`. `kept` outlasts the page, for later comparison."""
        super().__init__()
        self._session = session
        self._kept = kept
        self._notice = ""
        self._typesetter = Typesetter(session.match.game.scenario)
        this_plan = estimate_of(session.match, session.viewer, next_moves)
        comparable = {title: estimate for title, estimate in kept.items() if estimate.moment == this_plan.moment}
        self._estimates = {_THIS_PLAN: this_plan} | comparable

    def compose(self) -> ComposeResult:
        yield Canvas(self._paint_title, id="tabs")
        yield Page(self._page_lines)
        yield KeyLine([("k", "keep, to compare"), ("h", "the computer's plan"), ("↑↓", "scroll"), ("esc", "back")])

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Page))
        self._session.note_assistance()
        self._refine()

    @work(exclusive=True)
    async def _refine(self) -> None:
        """Runs trials until every estimate is done, always for the one that has had fewest."""
        last_redraw = 0.0
        while not all(estimate.done for estimate in self._estimates.values()):
            unfinished = [estimate for estimate in self._estimates.values() if not estimate.done]
            least_tried = min(unfinished, key=lambda estimate: estimate.trials)
            least_tried.refine(deadline_in(_SLICE_SECONDS))
            if time.monotonic() - last_redraw > _REDRAW_SECONDS:
                last_redraw = time.monotonic()
                self._redraw()
            await asyncio.sleep(_PAUSE_SECONDS + rest_after(_SLICE_SECONDS))
        self._redraw()

    def action_keep(self) -> None:
        self._kept[_KEPT_PLAN] = self._estimates[_THIS_PLAN]
        self._notice = "Kept. Go back, change the plan, and press e again to see the two side by side."
        self._redraw()

    async def action_hint(self) -> None:
        session = self._session
        start = before_plan(session.match, session.viewer)
        self._notice = PLANNING
        self._redraw()
        try:
            plan = await asyncio.to_thread(advice.hint, session, start)
        except MaproomError as error:
            self._notice = sentence(str(error))
        else:
            self._notice = ""
            self._estimates[_HINTED_PLAN] = estimate_of(start, session.viewer, plan)
            self._refine()
        self._redraw()

    def _redraw(self) -> None:
        self.query_one(Page).on_resize()
        self.query_one("#tabs", Canvas).repaint()

    def _paint_title(self, width: int, height: int) -> CellGrid:
        columns = f"Columns: {', '.join(self._estimates)} "
        return tab_bar("Staff estimate", (), "", width, [(columns, palette.QUIET.on(palette.BAR))])

    def _page_lines(self, width: int) -> list[Line]:
        blocks: list[Block] = []
        if self._notice:
            blocks.append(Note(self._notice, "strong"))
        blocks += table_of(self._estimates, self._session.match.game.scenario)
        return self._typesetter.blocks(blocks, min(width, _WIDEST_TEXT))

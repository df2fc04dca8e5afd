"""The screen that replays the last turn, a step at a time."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from maproom.core.display.journal import Report
from maproom.core.display.last_turn import Tracer
from maproom.core.display.scene import Card
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, clipped
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.base import Key, bind_keys
from maproom.tui.screens.game.panels.layout import GameLayout
from maproom.tui.screens.game.prompt import Prompt
from maproom.tui.screens.game.read_only_screen import ReadOnlyScreen
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.session import Session
from maproom.tui.widgets.key_line import Keys

_FRAME_ROWS = 3  # the title, and a blank row above and below the step

REPLAY_KEYS = (
    Key("left, right", "A step back or on", {"left,up,shift+tab": "step(-1)", "right,down,tab": "step(1)"}),
    Key("enter, space", "A step on; after the last, back to the game", {"enter,space": "read_on"}),
    Key("home, end", "The first or the last step", {"home": "first", "end": "last"}),
    Key("?", "These keys", {"question_mark": "read('Keys')"}),
    Key("esc, q", "Back to the game", {"escape,backspace,q,b": "close"}),
)


class _StepSelection(Selection):
    def __init__(self, session: Session, steps: Sequence[Report], number: int, tracer: Tracer) -> None:
        super().__init__(session)
        step = steps[number]
        self.report = step
        self.picker = None
        self.show_position(step.plies)
        self.trace = tracer.trace(range(step.plies if step.first_ply is None else step.first_ply, step.plies))
        self._step = step
        self._earlier = steps[:number]
        self._later = steps[number + 1 :]
        self._title = f"Step {number + 1} of {len(steps)}"

    def card(self) -> Card:
        return Card(self._title, self._step.card.blocks)

    def page(self, typesetter: Typesetter, width: int, height: int) -> list[Line] | None:
        """This step in full, among the others in brief. A battle, or a step too long for that, has only its card."""
        title, *own = typesetter.card(self.card(), width)
        spare_rows = height - len(own) - _FRAME_ROWS
        if self._step.stories[0].card or spare_rows < 0:
            return None
        rows_above = min(len(self._earlier), max(spare_rows // 2, spare_rows - len(self._later)))
        above = [_in_brief(step, width) for step in self._earlier[len(self._earlier) - rows_above :]]
        below = [_in_brief(step, width) for step in self._later[: spare_rows - rows_above]]
        return [title, *above, [], *own, [], *below]

    def prompt(self) -> Prompt:
        return Prompt("Replay", f"{self._step.stories[0].brief}.")


def _in_brief(step: Report, width: int) -> Line:
    return [(clipped(f" {step.stories[0].brief}", width), palette.QUIET)]


class ReplayScreen(ReadOnlyScreen):
    """It draws with the game screen's own `layout`, so that the map keeps its place and its scale."""

    BINDINGS: ClassVar[list[BindingType]] = bind_keys(REPLAY_KEYS)
    KEYS = REPLAY_KEYS

    def __init__(
        self, session: Session, steps: Sequence[Report], layout: GameLayout, display_options: DisplayOptions
    ) -> None:
        # The computer or another player may move meanwhile, or undo.
        self._session = session.snapshot()
        self._steps = steps
        self._number = 0
        self._tracer = Tracer(session.presenter, session.match, session.viewer)
        super().__init__(_StepSelection(self._session, steps, 0, self._tracer), display_options)
        self.game_layout = layout
        self._keymap = display_options.keys

    def key_hints(self) -> Keys:
        is_at_end = self._number == len(self._steps) - 1
        return [("←→", "step"), ("enter", "leave" if is_at_end else "next"), ("?", "help"), ("esc", "back to play")]

    def bound_key(self, event: events.Key) -> str:
        return self._keymap.default_for(event.character) or event.key

    def action_step(self, by: int) -> None:
        self._go_to(self._number + by)

    def action_first(self) -> None:
        self._go_to(0)

    def action_last(self) -> None:
        self._go_to(len(self._steps) - 1)

    async def action_read_on(self) -> None:
        if self.scroll_report():
            return
        if self._number == len(self._steps) - 1:
            await self.action_close()
        else:
            self.action_step(1)

    def _go_to(self, number: int) -> None:
        self._number = max(0, min(number, len(self._steps) - 1))
        self.selection = _StepSelection(self._session, self._steps, self._number, self._tracer)
        self.show()

"""The form that sets up a game, here or on a club server."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from textual.widget import Widget

from maproom.core.engine.errors import MaproomError
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.menu import Action
from maproom.tui.widgets.page import paragraph


class SetupForm(Form):
    """It keeps one size whatever is chosen, and its last lines always say what to expect of the game."""

    def __init__(
        self,
        rows: Callable[[Values], Sequence[Row]],
        start: Callable[[Values], Action | None],
        *,
        values: Mapping[str, str],
        note: Callable[[Values], str],
        outlook: Callable[[Values], str],
    ) -> None:
        """`outlook` raises a MaproomError if the choices make no game."""
        super().__init__("New game", rows, start, values=values, note=note, verb="start")
        self._outlook = outlook

    def compose_below_note(self) -> Iterator[Widget]:
        yield Canvas(self._paint_outlook, id="outlook")

    def on_input_changed(self) -> None:
        """What is typed may change the rows and the outlook."""
        self.follow_typed_text()

    def action_step(self, by: int) -> None:
        self.follow_typed_text()  # a key that was typed ahead comes before the field's own message
        super().action_step(by)

    async def action_submit(self) -> None:
        self.follow_typed_text()
        await super().action_submit()

    def _paint_outlook(self, width: int, height: int) -> CellGrid:
        try:
            content = paragraph(self._outlook(self._values), palette.KEY)
        except MaproomError as error:
            content = paragraph(sentence(str(error)), palette.TONES["warning"])
        lines = list(content(width))
        if len(lines) > height:  # only a refusal is so long, and Enter puts it in the note
            lines[height - 1 :] = [[("Press Enter to read the rest.", palette.KEY)]]
        return CellGrid.of(lines, width, height)

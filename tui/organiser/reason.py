"""The last step of every overrule: its preview, with a line for the organiser's reason."""

from collections.abc import Callable, Sequence

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.render.cell_grid import Line
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.widgets.menu import Action
from maproom.tui.widgets.page import paragraph

REASON_ROW = Row("reason", "Reason")
PREVIEW_REASON = "preview"
"""Stands in for the reason, in a change that is made only to be described."""


class ReasonForm(Form):
    """Its note is a preview, so it has more room, is not dimmed, and follows what is typed."""

    def on_input_changed(self) -> None:
        self.follow_typed_text()

    def _note_lines(self, width: int) -> list[Line]:
        return list(paragraph(self._present_note())(width))


async def confirm_with_reason(
    opened: OpenTournament,
    title: str,
    preview: Callable[[Tournament], Sequence[str]],
    change: Callable[[Tournament, str], Tournament],
    then: Action | None = None,
) -> None:
    """Shows what a change would do, and makes it once it has a reason, unless it would by then do something else."""
    shown = preview(opened.tournament)

    def submit(values: Values) -> Action | None:
        def change_as_shown(tournament: Tournament) -> Tournament:
            if preview(tournament) != shown:
                raise MaproomError("the event has just moved on elsewhere: press Esc, and look again")
            return change(tournament, values[REASON_ROW.id])

        opened.apply(change_as_shown)
        return then

    await opened.show(ReasonForm(title, [REASON_ROW], submit, note="\n".join(shown), verb="do it"))

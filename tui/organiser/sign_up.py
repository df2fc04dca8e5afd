"""The dialogs that add many players at once, from a sign-up sheet or a pasted list."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import folded
from maproom.core.tournament import players
from maproom.core.tournament.entrant import Entrant
from maproom.saves import roster
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.typed_path import dropped_file, typed_path
from maproom.tui.render import palette
from maproom.tui.screens.dialogs.document import Document
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.widgets.listing import Item, tabulated
from maproom.tui.widgets.menu import Action, Choice

_FILE_ROW = Row("file", "File", limit=1024)
_SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_MOST_FILES_SUGGESTED = 6
_PREVIEW_HEADINGS = ("#", "Name", "Side", "Club", "")


async def import_sheet(opened: OpenTournament) -> None:
    """Asks for a file, and previews its players. Raises MaproomError on a club server."""
    if opened.user.login:
        raise MaproomError("the server can't reach your files: copy the sheet's cells, and paste them here")

    def submit(values: Values) -> Action:
        if not values[_FILE_ROW.id].strip():
            raise MaproomError("type the name of a file")
        path = typed_path(values[_FILE_ROW.id])
        return partial(_preview, opened, roster.read_file(path, opened.tournament.scenario.sides))

    note = "CSV, TSV, xlsx, or one name a line."
    # macOS puts ._NAME beside a file on a memory stick, and Excel puts ~$NAME beside one that is open.
    sheets_here = [path.name for path in sorted(Path().glob("[!.~]*")) if path.suffix.lower() in _SHEET_SUFFIXES]
    if sheets_here:
        note += f" In this folder: {series(sheets_here[:_MOST_FILES_SUGGESTED])}."
    await opened.show(Form("Import a sign-up sheet", [_FILE_ROW], submit, note=note, verb="preview"))


async def preview_pasted(opened: OpenTournament, text: str) -> None:
    """Previews the players in a pasted list, or a dropped file. Raises MaproomError if it can't be read."""
    sides = opened.tournament.scenario.sides
    # A club's member must not reach the server's files.
    path = None if opened.user.login else dropped_file(text)
    if path:
        await _preview(opened, roster.read_file(path, sides))
    else:
        await _preview(opened, roster.read_pasted(text, sides))


async def _preview(opened: OpenTournament, entrants: Sequence[Entrant]) -> None:
    """A sheet is often imported again as it grows, so those who are already in are left out unless asked for."""
    tournament = opened.tournament
    unmatched_names = Counter(folded(player.name) for player in tournament.book.players)
    newcomers = []
    items = []
    for number, entrant in enumerate(entrants, 1):
        cells = (number, entrant.name, tournament.side_name(entrant.side), entrant.club or "")
        name = folded(entrant.name)
        if unmatched_names[name] > 0:
            unmatched_names[name] -= 1
            items.append(Item((*cells, "already in"), style=palette.QUIET))
        else:
            newcomers.append(entrant)
            items.append(Item((*cells, "")))

    def enrol(chosen: Sequence[Entrant]) -> Action:
        return opened.action_for(lambda tournament: players.enrol(tournament, chosen))

    choices = [Choice("enter", f"add {counted(len(newcomers), 'player')}", enrol(newcomers))]
    if len(newcomers) < len(entrants):
        choices.append(Choice("a", f"add all {len(entrants)}, as namesakes", enrol(entrants)))
    page = partial(tabulated, _PREVIEW_HEADINGS, items)
    await opened.show(Document(f"Preview: {counted(len(entrants), 'player')}", page, choices))

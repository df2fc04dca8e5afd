"""The dialogs that add many players at once, from a sign-up sheet or a pasted list."""

from functools import partial
from pathlib import Path

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.saves.roster.sheet import open_sheet, pasted_sheet
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.sheet_import import ENCODINGS, SheetImport
from maproom.tui.organiser.sheet_preview import SheetPreview
from maproom.tui.organiser.typed_path import dropped_file, typed_path
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.widgets.menu import Action

_FILE_ROW = Row("file", "File", limit=1024)
_ENCODING_ROW = Row("encoding", "Encoding", ENCODINGS)
_SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_MOST_FILES_SUGGESTED = 6


async def import_sheet(opened: OpenTournament) -> None:
    """Asks for a file, and previews its players. Raises MaproomError on a club server."""
    if opened.user.login:
        raise MaproomError("the server can't reach your files: copy the sheet's cells, and paste them here")

    def submit(values: Values) -> Action:
        if not values[_FILE_ROW.id].strip():
            raise MaproomError("type the name of a file")
        path = typed_path(values[_FILE_ROW.id])
        encoding = values[_ENCODING_ROW.id]
        sheet = open_sheet(path, encoding or None)
        return partial(_preview, opened, SheetImport(opened.tournament.scenario, sheet, path, encoding))

    note = "CSV, TSV, xlsx, xls, ODS, or one name a line."
    # macOS puts ._NAME beside a file on a memory stick, and Excel puts ~$NAME beside one that is open.
    sheets_here = [path.name for path in sorted(Path().glob("[!.~]*")) if path.suffix.lower() in _SHEET_SUFFIXES]
    if sheets_here:
        note += f" In this folder: {series(sheets_here[:_MOST_FILES_SUGGESTED])}."
    await opened.show(Form("Import a sign-up sheet", [_FILE_ROW, _ENCODING_ROW], submit, note=note, verb="preview"))


async def preview_pasted(opened: OpenTournament, text: str) -> None:
    """Previews the players in a pasted list, or a dropped file. Raises MaproomError if it can't be read."""
    # A club's member must not reach the server's files.
    path = None if opened.user.login else dropped_file(text)
    sheet = open_sheet(path) if path else pasted_sheet(text)
    await _preview(opened, SheetImport(opened.tournament.scenario, sheet, path))


async def _preview(opened: OpenTournament, sheet_import: SheetImport) -> None:
    await opened.show(SheetPreview(opened, sheet_import))
    if sheet_import.reading.doubts:
        await opened.show(sheet_import.form_for_doubt())

"""Reads the cells of an xlsx file as text."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from io import BytesIO
from typing import Final
from zipfile import ZipFile

from maproom.core.engine.user_text import quoted
from maproom.saves.roster.sheet import Sheet, SheetError, row_of, wrong_format

UNPACKED_LIMIT: Final = 8 * 2**20
CELL_LIMIT: Final = 2_000_000
"""In the whole workbook, with the empty cells and rows that must be passed on the way to a far-off one."""

_OTHER_FORMATS = {
    "content.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Numbers file",
    "Index.zip": "a Numbers file",
    "word/document.xml": "a Word document",
    "xl/workbook.bin": "an .xlsb file",
}

Values = Sequence[object]


def worksheets(data: bytes) -> dict[str, Sheet]:
    """The visible worksheets, by title."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which don't matter here
            return _sheets(_values(data))
    except SheetError:
        raise
    except Exception:  # zipfile, zlib, the XML parser and openpyxl each fail in many ways of their own
        raise SheetError("it is a damaged workbook: save it again as xlsx or CSV") from None


def _check_archive(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as archive:
        names = set(archive.namelist())
        for name, kind in _OTHER_FORMATS.items():
            if name in names:
                raise wrong_format(kind)
        if "[Content_Types].xml" not in names:
            raise wrong_format("a zip archive and not a workbook")
        # zipfile unpacks no more than the size that is declared.
        if sum(part.file_size for part in archive.infolist()) > UNPACKED_LIMIT:
            raise SheetError(f"it unpacks to more than the limit of {UNPACKED_LIMIT // 2**20} MiB")
        if any(b"<!ENTITY" in archive.read(name) for name in names):
            raise wrong_format("a workbook with XML entities, which could unpack to any size")


def _values(data: bytes) -> Iterator[tuple[str, Iterable[Values]]]:
    from openpyxl import load_workbook  # slow to import

    with closing(load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)) as workbook:
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs state them wrongly
                yield sheet.title, sheet.iter_rows(values_only=True)


def _sheets(values: Iterable[tuple[str, Iterable[Values]]]) -> dict[str, Sheet]:
    sheets = {}
    scanned = 0
    for title, rows in values:
        sheet = sheets[title] = Sheet([])
        for number, cells in enumerate(rows, 1):
            scanned += len(cells) or 1
            if scanned > CELL_LIMIT:
                raise SheetError(f"worksheet {quoted(title)} goes past the limit of {CELL_LIMIT:,} cells")
            if cells.count(None) < len(cells) and (row := row_of(number, [_text(cell) for cell in cells])).filled:
                sheet.rows.append(row)
    return sheets


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as Excel shows it
    return "" if value is None else str(value).replace("_x000D_", "")  # how Excel stores a carriage return

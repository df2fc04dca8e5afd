"""Reads the cells of an xlsx, xls or ODS file, and prints them as JSON. It runs as a program of its own.

A few kilobytes can describe billions of cells, and when calamine can't have the memory for them, it ends the process.
So this one limits its own time and memory. It imports nothing of Maproom's, in order to start quickly.
"""

import json
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_CPU_SECONDS = 1.2
_MEMORY_BYTES = 512 * 2**20
_UNPACKED_MIB = 8
_LONGEST_CELL = 1000
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of its first cell, and of its last."""


class Refusal(Exception):
    """The message is a clause about the file."""


def _worksheets(data: bytes, row_limit: int, column_limit: int, cell_limit: int) -> dict[str, object]:
    """Returns each visible worksheet's rows: each with the first four fields of a `Row`."""
    ods_merges = _check_archive(data) if is_zipfile(BytesIO(data)) else {}
    is_ods = bool(ods_merges)
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    worksheets: dict[str, object] = {}
    cell_count = 0
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
        last_row, last_column = sheet.end or (0, 0)
        if last_row >= row_limit or last_column >= column_limit:
            raise Refusal(f"worksheet {about.name!r} goes past the limit of {row_limit} rows or {column_limit} columns")
        grid = sheet.to_python(skip_empty_area=False)
        merged: list[list[int]] = [[] for _ in grid]
        reach: dict[int, int] = {}
        merges = ods_merges.get(about.name) if is_ods else sheet.merged_cell_ranges
        for (top, column), (bottom, right) in merges or []:
            if right > column:
                reach[top] = right
            if column <= last_column:
                for row in range(top + 1, min(bottom + 1, len(grid))):
                    grid[row][column] = grid[top][column]
                    merged[row].append(column)
        rows = []
        for row, values in enumerate(grid):
            while values and values[-1] == "":
                values.pop()
            cell_count += len(values)
            if cell_count > cell_limit:
                raise Refusal(f"it goes past the limit of {cell_limit:,} cells")
            rows.append((row + 1, [_text(value) for value in values], merged[row], reach.get(row, 0)))
        worksheets[about.name] = rows
    return worksheets


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as Excel shows it
    return str(value)[:_LONGEST_CELL]


def _check_archive(data: bytes) -> dict[str, list[Merge]]:
    """Refuses what unpacks too far. Returns each ODS worksheet's merged cells, which calamine doesn't report."""
    with ZipFile(BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _UNPACKED_MIB * 2**20:
            raise Refusal(f"it unpacks to more than the limit of {_UNPACKED_MIB} MiB")
        if "content.xml" not in archive.namelist():
            return {}
        tables = ElementTree.fromstring(archive.read("content.xml")).iter(f"{_ODS_TABLE}table")
    return {table.get(f"{_ODS_TABLE}name", ""): list(_ods_merges(table)) for table in tables}


def _ods_merges(table: ElementTree.Element) -> Iterator[Merge]:
    top = 0
    for row in table.iter(f"{_ODS_TABLE}table-row"):
        column = 0
        for cell in row:
            height = int(cell.get(f"{_ODS_TABLE}number-rows-spanned", 1))
            width = int(cell.get(f"{_ODS_TABLE}number-columns-spanned", 1))
            if height > 1 or width > 1:
                yield (top, column), (top + height - 1, column + width - 1)
            column += int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
        top += int(row.get(f"{_ODS_TABLE}number-rows-repeated", 1))


def _limit_this_process() -> None:
    if sys.platform != "win32":  # there, the parent's timeout is the only limit
        import resource

        signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))


def main() -> None:
    """Takes the file on standard input, and the limits as arguments. Prints the worksheets, or why there are none."""
    _limit_this_process()
    try:
        print(json.dumps(_worksheets(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))))
    except Refusal as refusal:
        print(json.dumps(str(refusal)))
    except PasswordError:
        print(json.dumps("it has a password: save it without one"))
    except Exception as error:  # zipfile, zlib, the XML parser and calamine each fail in many ways of their own
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise
        print(json.dumps("it is a damaged workbook, or not a workbook: save it as xlsx, ODS or CSV"))


if __name__ == "__main__":
    main()

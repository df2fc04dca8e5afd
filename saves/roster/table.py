"""Finds the table of players in a sheet: the rows that are not titles or totals."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from maproom.saves.roster.columns import SAMPLE_ROWS, mostly
from maproom.saves.roster.delimited import guess_separator, split
from maproom.saves.roster.headings import NAME_ROLES, find_header, heading
from maproom.saves.roster.rows import Row, filled_columns
from maproom.saves.roster.sides import Sides
from maproom.saves.roster.vocabulary import NO, PLAYER, TITLE, TOTAL, is_nothing, is_text, words

_SHARE_OF_FULL_NAMES = 0.75
_BULLET = re.compile(r"\A(?:\(?\d{1,3}[.)](?!\d)|[-*–—](?=\s)|[•◦▪‣·●])\s*")
_COUNT = re.compile(r"\d+ players?\b")
_ADDED_TO_NAME = re.compile(r"( #\d+)?( \(dropped\))?$")  # by Maproom's own sheets


def split_again(rows: list[Row], sides: Sides) -> list[Row]:
    """A CSV file that was opened with the wrong separator, and saved, has each whole line in column A."""
    if not rows or any(any(row.cells[1:]) or "\n" in row.cell(0) for row in rows):
        return rows
    lines = {row.number: row.cell(0) for row in rows}
    text = "\n".join(lines.get(number, "") for number in range(1, rows[-1].number + 1))
    divided = list(split(text, guess_separator(text, sides)))
    header = find_header(divided, sides)
    return divided if header and len(header.filled) > 1 else rows


def starts_with_headings(rows: Sequence[Row], sides: Sides) -> bool:
    """Whether the first row is unlike the rest: words above sides, figures or addresses, or one above full names."""
    first, others = rows[0], rows[1:SAMPLE_ROWS]
    if any(sides.is_answer(cell) or not is_text(cell) for cell in first.filled):
        return False
    if len(first.filled) == 1 and " " not in first.filled[0]:
        return mostly(others, first.cells.index(first.filled[0]), lambda cell: " " in cell, _SHARE_OF_FULL_NAMES)
    no_sides = [column for column, cell in enumerate(first.cells) if not (is_nothing(cell) or sides.is_mentioned(cell))]
    is_above_figures = any(mostly(others, each, lambda cell: not is_text(cell)) for each in filled_columns([first]))
    return is_above_figures or any(mostly(others, column, sides.is_answer, share=1) for column in no_sides)


def rows_under(header: Row, rows: Sequence[Row]) -> list[Row]:
    """Leaves out totals, and titles and headings that come again, as when two sheets have been joined."""
    above = {_wording(row) for row in rows if row.number <= header.number}
    return plain_list([row for row in rows if _wording(row) not in above])


def without_titles(rows: Sequence[Row]) -> list[Row]:
    return [*dropwhile(_is_title, rows[:-1]), *rows[-1:]]


def plain_list(rows: Sequence[Row]) -> list[Row]:
    """Returns the rows without their bullets and totals."""
    body = [row._replace(cells=[_BULLET.sub("", row.cell(0)), *row.cells[1:]]) for row in rows if not _is_total(row)]
    return [row for row in body if row.filled]


def as_roster(rows: list[Row], sides: Sides) -> list[Row]:
    """Turns a column of names under each side, as in results.csv, into a row for each player.

    Takes from the names in standings.csv what Maproom added to them. Returns any other sheet as it is.
    """
    first = rows[0]
    if first.cells[:4] == ["Place", "Commander", "Side", "Club"]:
        names = {row.number: _ADDED_TO_NAME.sub("", row.cell(1)).removesuffix(f" ({row.cell(3)})") for row in rows}
        return [row._replace(cells=[row.cell(0), names[row.number], *row.cells[2:]]) for row in rows]
    columns = [column for column, cell in enumerate(first.cells) if sides.is_mentioned(cell) and sides.is_answer(cell)]
    below = [row.cell(column) for row in rows[1:] for column in columns if row.cell(column)]
    has_names = below and all(is_text(cell) and not sides.is_answer(cell) for cell in below)
    if len(columns) < 2 or not has_names or any(heading(cell) in NAME_ROLES for cell in first.cells):
        return rows
    side_of: dict[str, str] = {}
    for row in rows[1:]:
        for column in columns:
            name, side = row.cell(column), first.cell(column)
            if name and side_of.setdefault(name, side) != side:
                side_of[name] = "either"
    return [Row(number, cells) for number, cells in enumerate([("Name", "Side"), *side_of.items()], 1)]


def with_ticks_as_sides(rows: list[Row], sides: Sides) -> list[Row]:
    """Where each side heads a column of ticks, writes the sides that are ticked in the first of those columns."""
    header = find_header(rows, sides)
    columns = [column for column, cell in enumerate(header.cells) if sides.is_answer(cell)] if header else []
    if header is None or len(columns) < 2 or "side" in map(heading, header.cells):
        return rows
    result = rows[: rows.index(header)]
    for row in rows[len(result) :]:
        ticked = [each for each in columns if not is_nothing(row.cell(each)) and row.cell(each).casefold() not in NO]
        side = "Side" if row.cells == header.cells else ", ".join(map(header.cell, ticked))
        result.append(row._replace(cells=[*map(row.cell, range(columns[0])), side, *row.cells[columns[0] + 1 :]]))
    return result


def _wording(row: Row) -> str:
    return "\t".join(row.filled).casefold()


def _is_title(row: Row) -> bool:
    text, *rest = row.filled
    said = words(re.sub(r"(?i)\bsign[- ]up", "signup", text))
    return not rest and (text.endswith(":") or not TITLE.isdisjoint(said))


def _is_total(row: Row) -> bool:
    first, *rest = row.filled
    said = {word for word in words(first) if not word.isdigit()} - PLAYER - TITLE
    return bool((said and said <= TOTAL) or _COUNT.match(first)) and not any(map(is_text, rest))

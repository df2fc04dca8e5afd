"""Tells the rows that are players from titles, headings and totals."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from maproom.core.tournament.entrant import PLAYER_LIMIT
from maproom.saves.roster import lexicon
from maproom.saves.roster.columns import is_text, side_columns
from maproom.saves.roster.headings import Fit, Role, find_header, heading
from maproom.saves.roster.layout import Layout, from_cells, from_headings
from maproom.saves.roster.sheet import Row, SheetError, words
from maproom.saves.roster.sides import Sides

_MARKER = re.compile(r"\A(?:\(?\d{1,3}[.)](?!\d)|[-*–—](?=\s)|[•◦▪‣·●])\s*")


def body_of(rows: Sequence[Row], sides: Sides) -> tuple[Layout, list[Row]]:
    """The rows that may be players, and how to read them."""
    header = find_header(rows, sides)
    if header is None:
        return _list([*dropwhile(_is_title, rows[:-1]), *rows[-1:]], sides)
    start = rows.index(header) + 1
    above = rows[:start]
    repeats = {_wording(row) for row in above}  # as when two sheets have been joined
    body = [row for row in rows[start:] if _wording(row) not in repeats and not _is_total(row)]
    if len(header.filled) == 1:
        body = list(dropwhile(_is_lone_heading, body))
        if len(header.cells) == 1 or side_columns(body[:PLAYER_LIMIT], sides):
            return _list(body, sides)  # "Players" may as well be a title as a heading
    layout = from_headings(header, body[:PLAYER_LIMIT], sides)
    for row in above[:-1]:
        if row.cell(layout.name[0]) and sides.is_answer(row.cell(layout.side)):
            raise SheetError(f"row {row.number} looks like a player, but is above the headings in row {header.number}")
    return layout, body


def _list(rows: Sequence[Row], sides: Sides) -> tuple[Layout, list[Row]]:
    body = [Row(row.number, (_MARKER.sub("", row.cell(0)), *row.cells[1:])) for row in rows if not _is_total(row)]
    body = [row for row in body if row.filled]
    if all(len(row.filled) == 1 for row in body):  # however they are indented
        body = [Row(row.number, tuple(row.filled)) for row in body]
    return (from_cells(body[:PLAYER_LIMIT], sides) if body else Layout((0,))), body


def _wording(row: Row) -> str:
    return "\t".join(row.filled).casefold()


def _is_title(row: Row) -> bool:
    """Where there are no headings, only its words give a title away."""
    text, *rest = row.filled
    said = words(re.sub(r"(?i)\bsign[- ]up", "signup", text))
    return not rest and (text.endswith(":") or not lexicon.TITLE.isdisjoint(said))


def _is_lone_heading(row: Row) -> bool:
    return [heading(cell) for cell in row.filled] == [(Role.NAME, Fit.EXACT)]


def _is_total(row: Row) -> bool:
    first, *rest = row.filled
    said = {word for word in words(first) if not word.isdigit()} - lexicon.PLAYER
    return bool(said) and said <= lexicon.TOTAL and not any(map(is_text, rest))

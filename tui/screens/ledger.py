"""Draws how a result came about: a bar for par, a step for each thing that changed it, and a bar for the result."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from maproom.core.display.scene import Note
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, Span
from maproom.tui.render.palette import CellStyle
from maproom.tui.render.typeset import Typesetter, heading
from maproom.tui.session.performance_text import LedgerRow, PerformanceText

_FIGURE_WIDTH = len(" +100%")
_SHORTEST_AXIS = 8
_GAP = "  "
_CERTAIN = 100


def performance_lines(text: PerformanceText, typesetter: Typesetter, width: int, *, is_whole: bool) -> list[Line]:
    """The ledger and, once all of the match has been judged, its turning point."""
    title = text.title if is_whole else f"{text.title}: still working them out"
    lines = [heading(title, width, palette.TITLE), *_ledger_lines(text.ledger(), width)]
    if is_whole:
        notes = [Note(text.summary(), "strong"), Note(text.turning_point())]
        lesson = text.costliest_plan()
        if lesson:
            notes.append(Note(lesson))
        lines += [[], *typesetter.blocks(notes, width)]
    return lines


def _ledger_lines(rows: Sequence[LedgerRow], width: int) -> list[Line]:
    label_width = max(cell_len(row.label) for row in rows)
    meaning_width = max(cell_len(row.meaning) for row in rows)
    axis_width = max(width - label_width - _FIGURE_WIDTH - meaning_width - 2 * len(_GAP), _SHORTEST_AXIS)
    totals = _running_totals(rows)
    lowest = min(0, *totals)
    highest = max(_CERTAIN, *totals)

    def column(per_cent: int) -> int:
        return round((per_cent - lowest) * axis_width / (highest - lowest))

    # The dots run from no chance to certainty. A running total may stray beyond them.
    axis = (" " * column(0)).ljust(column(_CERTAIN), "·").ljust(axis_width)
    lines: list[Line] = []
    for row, total in zip(rows, totals, strict=True):
        start = total - row.per_cent
        style = palette.TEXT if row.is_change else palette.TONES["strong"]
        words = set_cell_size(row.label, label_width) + row.figure.rjust(_FIGURE_WIDTH) + _GAP
        bar = _bar(row, column(start), column(total), axis)
        lines.append([(words, style), *bar, (_GAP + row.meaning, palette.QUIET)])
    return lines


def _running_totals(rows: Sequence[LedgerRow]) -> list[int]:
    totals: list[int] = []
    for row in rows:
        totals.append(totals[-1] + row.per_cent if row.is_change else row.per_cent)
    return totals


def _bar(row: LedgerRow, start: int, end: int, axis: str) -> list[Span]:
    """A stretch of the axis. A change is an arrow, so that its direction shows without colour."""
    length = abs(end - start)
    shaft = "━" * (length - 1)
    drawn: tuple[str, CellStyle] = ("█" * length, palette.TITLE)
    if row.is_change and row.per_cent > 0:
        drawn = (f"{shaft}►", palette.GAIN)
    elif row.is_change and row.per_cent < 0:
        drawn = (f"◄{shaft}", palette.LOSS)
    cells = len(drawn[0])
    left = min(start, end, len(axis) - cells)
    return [(axis[:left], palette.FAINT), drawn, (axis[left + cells :], palette.FAINT)]

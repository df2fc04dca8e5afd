"""Reads sign-up sheets as people really save them.

A file or a paste becomes rows of cells (`sheet`, `delimited`, `workbook`). The columns get their meaning (`headings`,
`columns`), and each row becomes a player (`sides`, `reading`). What is in doubt is listed for the organiser, whose
`Answers` overrule any guess.
"""

from collections.abc import Sequence
from pathlib import Path

from maproom.core.engine.scenario import SideInfo
from maproom.core.tournament.entrant import Entrant
from maproom.saves.roster.reading import read
from maproom.saves.roster.sheet import open_sheet, pasted_sheet


def read_file(path: Path, sides: Sequence[SideInfo]) -> list[Entrant]:
    """Returns the players in a file. Raises MaproomError if it can't be read, or if anything in it is in doubt."""
    return read(open_sheet(path), sides).certain_entrants()


def read_pasted(text: str, sides: Sequence[SideInfo]) -> list[Entrant]:
    """As `read_file`, for a list of names, cells copied from a spreadsheet, or lines of name, side and club."""
    return read(pasted_sheet(text), sides).certain_entrants()

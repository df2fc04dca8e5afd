"""What the templates need to know to lay out a grid's columns and a card's blocks."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from maproom.core.display.scene import Block, Dice, Figure, Gauge, HandItem, Heading, Note, Rule, Throw
from maproom.core.engine.english import percent
from maproom.core.tournament.listings import CellValue, TextTable

_LONG_TEXT = 24
"""A column with more characters than this in a cell is held to a set width, or it would squeeze all the others."""


class Run(NamedTuple):
    """Blocks of one kind that follow one another. A run of figures shares a table, so that its columns line up."""

    kind: str
    """The name of their class, such as "Figure"."""
    blocks: list[Block]


def runs(blocks: Iterable[Block]) -> list[Run]:
    """Returns the blocks in order, grouped by kind."""
    return [Run(kind.__name__, list(group)) for kind, group in groupby(blocks, key=type)]


def block_text(block: Block) -> str:
    """Returns a block as one line of text."""
    match block:
        case Heading() | Note() | Rule() | HandItem():
            return block.text
        case Figure():
            return f"{block.label}: {', '.join(block.values)}"
        case Gauge():
            return f"{block.label}: {percent(block.chance)}"
        case Dice():
            return f"{block.label}: {block.score}"
        case Throw():
            return f"{block.label}: {block.total}"


def column_classes(grid: TextTable) -> list[str]:
    """Returns the CSS class of each column: "number", "long" or "text"."""
    return [_column_class([row[column] for row in grid.rows]) for column in range(len(grid.headings))]


def _column_class(cells: Sequence[CellValue]) -> str:
    if any(isinstance(cell, int) for cell in cells):
        return "number"
    if any(len(str(cell)) > _LONG_TEXT for cell in cells):
        return "long"
    return "text"

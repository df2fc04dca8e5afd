"""The combat tables, and the odds of a battle. The calculator uses these too."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Final

from msgspec import Struct

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.components import Table
from maproom.core.games.no_retreat.scenario import ALLIED

COLUMNS: Final = ("1:3", "1:2", "1:1", "3:2", "2:1", "3:1", "4:1", "5:1", "6:1")
RESULTS: Final = {
    "A1": "the attacker loses a step",
    "CA": "the defender may counterattack",
    "-": "no effect",
    "CB": "a Counterblow on the active side's units",
    "CR": "the defender must counterattack",
    "EX": "each side loses a step",
    "D": "the defender retreats two hexes",
    "DR": "the defender retreats two, with No Actions",
    "D1": "the defender loses a step",
    "DS": "the defender retreats three, with No Actions",
    "DE": "the defender is eliminated",
}
"""From the attacker's worst to the best."""
RETREATS: Final = {"D": 2, "DR": 2, "DS": 3}
"""The results that make the defender retreat, and by how many hexes."""
SUCCESSES: Final = (*RETREATS, "D1", "DE")
"""The results that count as a win for the attacker."""

_ANSWERS_KEPT = 1024
_RATIOS = [Fraction(column.replace(":", "/")).as_integer_ratio() for column in COLUMNS]

ColumnShift = tuple[str, int]
"""A reason, and the columns that it is worth to the attacker."""


class Odds(Struct, frozen=True):
    """How a battle stands before its die is rolled."""

    table: str
    attack: int
    defence: int
    base: int
    """The column before any shift, as an index into COLUMNS."""
    shifts: tuple[ColumnShift, ...]
    column: int
    """The column in which the die is read."""
    results: tuple[str, ...]
    """For each face of the die."""

    def chance(self, *results: str) -> float:
        """The probability of rolling any of these results."""
        return sum(result in results for result in self.results) / len(self.results)

    def result_of(self, die: int) -> str:
        return self.results[die - 1]


@lru_cache(_ANSWERS_KEPT)
def base_column(attack: int, defence: int) -> int:
    """The best column whose ratio the strengths reach, or the first if they reach none."""
    columns_reached = sum(attack * defenders >= defence * attackers for attackers, defenders in _RATIOS)
    return max(0, columns_reached - 1)


def row_results(row: str) -> list[str]:
    """The result in each column of a table's row, without the * that marks a printed one."""
    return [word.rstrip("*") for word in row.split()]


@lru_cache(_ANSWERS_KEPT)
def column_results(table: Table, side: Side, column: int) -> tuple[str, ...]:
    """The result for each face of the die. The Allies read the Mobile table's DS as DR."""
    results = [row.split()[column].rstrip("*") for row in table.rows]
    if table.id == "mobile" and side == ALLIED:
        return tuple("DR" if result == "DS" else result for result in results)
    return tuple(results)


def compute_odds(table: Table, side: Side, attack: int, defence: int, shifts: Sequence[ColumnShift]) -> Odds:
    """The odds of an attack by `side`. Shifts of 0 are left out, and the rest stop at the table's edges."""
    base = base_column(attack, defence)
    nonzero = tuple([(reason, columns) for reason, columns in shifts if columns])
    shifted = base + sum([columns for _, columns in nonzero])
    column = max(0, min(shifted, len(COLUMNS) - 1))
    return Odds(table.id, attack, defence, base, nonzero, column, column_results(table, side, column))

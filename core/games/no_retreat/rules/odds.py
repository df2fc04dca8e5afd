"""The combat tables, and the odds of a battle. The calculator uses these too."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Final

from msgspec import Struct

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.scenario import ALLIED, Table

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

_RATIOS = [Fraction(column.replace(":", "/")).as_integer_ratio() for column in COLUMNS]

Shifts = tuple[tuple[str, int], ...]


class Odds(Struct, frozen=True):
    table: str
    attack: int
    defence: int
    base: int
    shifts: Shifts
    column: int
    results: tuple[str, ...]
    """For each face of the die."""

    def chance(self, *results: str) -> float:
        return sum(result in results for result in self.results) / len(self.results)


def base_column(attack: int, defence: int) -> int:
    return max(0, sum(attack * under >= defence * over for over, under in _RATIOS) - 1)


def column_of(table: Table, side: Side, column: int) -> tuple[str, ...]:
    results = (row.split()[column].rstrip("*") for row in table.rows)
    return tuple("DR" if (table.id, side, result) == ("mobile", ALLIED, "DS") else result for result in results)


def reckon(table: Table, side: Side, attack: int, defence: int, shifts: Sequence[tuple[str, int]]) -> Odds:
    base, counted = base_column(attack, defence), tuple((why, int(amount)) for why, amount in shifts if amount)
    column = max(0, min(base + sum(amount for _, amount in counted), len(COLUMNS) - 1))
    return Odds(table.id, attack, defence, base, counted, column, column_of(table, side, column))

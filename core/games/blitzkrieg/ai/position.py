"""A batch of positions, as the search holds them.

Every array has a column for each position. One about areas has a row for each area, in the scenario's order, and a
last row for `AreaArrays.nowhere`. One about troops has a row for each troop, the Germans first.
"""

from enum import Enum
from typing import NamedTuple

import numpy as np

from maproom.core.ai.batches import Array

Army = slice
"""The rows of one side's troops: `FastModel.germans` or `FastModel.allies`."""


class Stage(Enum):
    """The points between one turn's battles and the next turn's arrows at which a position can be evaluated."""

    BEFORE_MARCHES = 0
    AFTER_GERMAN_MARCHES = 1
    AFTER_MARCHES = 2


class Positions(NamedTuple):
    """The parts of some states of one turn that the search needs. The arrays are shared, so copy one to change it."""

    turn: int

    # By area
    german: Array
    breached: Array
    supplied: Array
    """For each nation, the areas from which it can trace supply."""

    # By troop
    at: Array
    came_from: Array
    """Nowhere, for a troop with no arrow."""
    fortified: Array
    out_of_supply: Array
    spent: Array
    captured: Array

    # One for each position
    schwerpunkt: Array
    manstein_lifted: Array
    dunkirk_turns: Array
    evacuated: Array

    @property
    def size(self) -> int:
        return len(self.evacuated)

    def take(self, columns: Array) -> "Positions":
        """The positions in these columns, which may repeat."""
        _, *arrays = self
        return Positions(self.turn, *[np.take(array, columns, axis=-1) for array in arrays])

    def with_spent(self, army: Army) -> "Positions":
        """The positions with none of an army's troops free to march."""
        spent = self.spent.copy()
        spent[army] = True
        return self._replace(spent=spent)

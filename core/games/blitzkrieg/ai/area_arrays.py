"""The map as arrays, for questions about its areas in many positions at once."""

from collections.abc import Iterable

import numpy as np

from maproom.core.ai.batches import Array, count_by_row, greatest_by_row
from maproom.core.games.blitzkrieg.index import Index


class AreaArrays:
    """Areas are numbered in the scenario's order. A table has a row for each, and a last row of zeros."""

    def __init__(self, index: Index) -> None:
        self.names = list(index.areas)
        self.number = {name: number for number, name in enumerate(self.names)}
        self.nowhere = len(self.names)
        """In place of an area: for a troop that is off the map, or an arrow or a Schwerpunkt that is not placed."""
        self.rows = self.nowhere + 1
        self.everywhere = self.column(self.names)
        self.vp = np.array([*(area.vp for area in index.areas.values()), 0], np.int32)[:, None]

        self.borders = np.hstack([*(self.column(index.borders[name]) for name in self.names), self.column([])])
        most_neighbours = max(1, self.borders.sum(axis=0).max())
        self.neighbours = np.full((most_neighbours, self.rows), self.nowhere)
        """A column for each area, filled out with `nowhere`."""
        for area in range(self.nowhere):
            beside = np.flatnonzero(self.borders[area])
            self.neighbours[: len(beside), area] = beside

    def column(self, names: Iterable[str]) -> Array:
        """A table of one column, which is true for these areas."""
        column = np.zeros((self.rows, 1), bool)
        column[[self.number[name] for name in names]] = True
        return column

    def points(self, amounts: Array) -> Array:
        """The sum of the areas' VP, each times its amount, which is a truth or a whole number."""
        points: Array = self.vp[:, 0].astype(np.float64) @ amounts.astype(np.float64)
        return points

    def greatest(self, at: Array, values: Array) -> Array:
        """The greatest value of the troops in each area, or 0."""
        table = greatest_by_row(at, values, self.rows)
        table[self.nowhere] = 0
        return table

    def count(self, at: Array) -> Array:
        """How many of the troops are in each area."""
        table = count_by_row(at, self.rows)
        table[self.nowhere] = 0
        return table

    def greatest_beside(self, table: Array) -> Array:
        """The greatest entry among each area's neighbours."""
        greatest: Array = table.take(self.neighbours, axis=0).max(axis=0)
        return greatest

    def beside(self, areas: Array) -> Array:
        """The areas that border any of these. Entries are truths, or whole numbers with a truth in each bit."""
        beside: Array = np.bitwise_or.reduce(areas.take(self.neighbours, axis=0), axis=0)
        return beside

    def reach(self, sources: Array, allowed: Array) -> Array:
        """The allowed areas that are joined to an allowed source through others. Entries are as for `beside`."""
        reached: Array = allowed * sources
        while True:
            further = self.beside(reached)
            further &= allowed
            further |= reached
            if np.array_equal(further, reached):
                return reached
            reached = further

"""Working on many positions at once. The last axis of every array has a column for each position."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def look_up(table: Array, rows: Array) -> Array:
    """For each entry of `rows`, the table's entry in that row and in the same column."""
    return table.ravel().take(_flat_indices(rows))


def greatest_by_row(rows: Array, values: Array, height: int) -> Array:
    """A table of the greatest of the values that go to each row, column by column. It has 0 where none goes."""
    table = np.zeros((height, rows.shape[-1]), values.dtype)
    np.maximum.at(table.ravel(), _flat_indices(rows).ravel(), values.ravel())
    return table


def count_by_row(rows: Array, height: int) -> Array:
    """A table of how often each row is named, column by column."""
    width = rows.shape[-1]
    return np.bincount(_flat_indices(rows).ravel(), minlength=height * width).reshape(height, width)


def ranks_in_groups(groups: Array, merits: Array) -> Array:
    """Each entry's place among those of its group, from 0 for the greatest merit. Of equals, the earlier leads."""
    order = np.lexsort((-merits, groups))
    ordered_groups = groups[order]
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(ordered_groups, ordered_groups)
    return ranks


def best_in_groups(groups: Array, merits: Array, count: int = 1) -> Array:
    """The indices of the best few entries of each group, in order of group and then of merit."""
    ranks = ranks_in_groups(groups, merits)
    chosen = np.flatnonzero(ranks < count)
    return chosen.take(np.lexsort((ranks[chosen], groups[chosen])))


def distinct_columns(*tables: Array) -> Array:
    """The index of the first of each set of columns that are alike in all the tables, in their order."""
    columns = np.ascontiguousarray(np.vstack(tables).T, np.int32)
    as_bytes = columns.view(f"V{columns.itemsize * columns.shape[1]}").ravel()
    _, firsts = np.unique(as_bytes, return_index=True)
    return np.sort(firsts)


def _flat_indices(rows: Array) -> Array:
    width = rows.shape[-1]
    indices: Array = rows * width
    indices += np.arange(width)
    return indices

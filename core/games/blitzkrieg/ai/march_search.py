"""Finds a side's marches by a beam search over their order, since one march may make room for the next."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from maproom.core.ai.batches import Array, best_in_groups, distinct_columns
from maproom.core.ai.budget import BudgetSpent
from maproom.core.games.blitzkrieg.ai.planner import Planner, merit
from maproom.core.games.blitzkrieg.ai.position import Army, Positions, Stage

_MARCH_COST = 2e-4  # what a march must gain, in merit, to be worth making

March = tuple[int, int]
"""A troop, and the area that it marches to."""


class MarchPlans(NamedTuple):
    """A plan for each position."""

    values: Array
    marches: list[list[March]]


def best_marches(planner: Planner, positions: Positions, army: Army) -> MarchPlans:
    """An army's best marches in each position, of the sequences that there is time to try."""
    best = MarchPlans(np.zeros((2, positions.size)), [[] for _ in range(positions.size)])
    with suppress(BudgetSpent):
        _improve(best, planner, positions, army)
    return best


def _improve(best: MarchPlans, planner: Planner, positions: Positions, army: Army) -> None:
    """Puts each better plan in `best` as it is found."""
    model = planner.model
    beam_width = planner.limits.beam_width
    sign = 1 if army is model.germans else -1
    stage = Stage.AFTER_GERMAN_MARCHES if army is model.germans else Stage.AFTER_MARCHES
    # A wide beam looks one march further than its best plan, in case the next march is the one that pays.
    patience = 1 if beam_width > 1 else 0

    # Troops that stay put are marked as spent too, so that only where they stand makes a difference.
    best.values[:] = planner.values(positions.with_spent(army), stage)
    best_merits = sign * merit(best.values)
    beam = positions
    roots = np.arange(positions.size)
    paths = list(best.marches)
    while True:
        columns, troops, areas = model.marches(beam, army)
        if not len(columns):
            return
        extended = model.after_marches(beam, columns, troops, areas)
        distinct = distinct_columns(roots[columns], extended.at)
        values = planner.values(extended.take(distinct).with_spent(army), stage)
        merits = sign * merit(values) - _MARCH_COST * (len(paths[0]) + 1)

        kept = []
        longer_paths = []
        for rank in best_in_groups(roots[columns[distinct]], merits, beam_width):
            march = distinct[rank]
            root = roots[columns[march]]
            path = [*paths[columns[march]], (int(troops[march]), int(areas[march]))]
            if merits[rank] > best_merits[root]:
                best_merits[root] = merits[rank]
                best.values[:, root] = values[:, rank]
                best.marches[root] = path
            if len(path) <= len(best.marches[root]) + patience:
                kept.append(march)
                longer_paths.append(path)
        if not kept:
            return
        beam = extended.take(np.array(kept))
        roots = roots[columns[kept]]
        paths = longer_paths

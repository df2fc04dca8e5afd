"""Values plans: their battles by the odds, and the positions that follow by the value network.

Values are the Germans', from -1 to 1, in two rows: RESULT and MARGIN.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from maproom.core.ai.batch_network import BatchNetwork
from maproom.core.ai.batches import Array, best_in_groups
from maproom.core.ai.budget import Budget
from maproom.core.games.blitzkrieg.ai import battles, heuristics
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.features import features
from maproom.core.games.blitzkrieg.ai.limits import EVERY_REPLY, Effort, SearchLimits
from maproom.core.games.blitzkrieg.ai.position import Positions, Stage

RESULT = 0
"""The row of the chance of a win less the chance of a loss."""
MARGIN = 1
"""The row of the level of victory to expect."""

_MARGIN_WEIGHT = 0.04  # small, so that it decides only between plans that are about as likely to win
_MERIT_DECIMALS = 9  # plans that are as good must tie, in whatever order their outcomes were added up
_LEAD_SHARE = 0.2  # of a final margin comes from the lead itself, so that points count within a level
_GREATEST_LEAD = 600  # any more counts for nothing
_CODE_POWER = 7
_CELLS_AT_ONCE = 600_000  # bounds the size of the arrays, and the wait between looks at the clock


def merit(values: Array) -> Array:
    """What the Germans make as great as they can, and the Allies as small."""
    merits: Array = values[RESULT] + _MARGIN_WEIGHT * values[MARGIN]
    return merits.round(_MERIT_DECIMALS)


class BestReplies(NamedTuple):
    values: Array
    positions: Positions
    codes: Array
    """They name the same replies to other plans."""


class Planner:
    """What the searches for one decision share. Its methods raise BudgetSpent when the budget runs out."""

    def __init__(self, model: FastModel, network: BatchNetwork, limits: SearchLimits, budget: Budget) -> None:
        self.model = model
        self.limits = limits
        self._network = network
        self._budget = budget
        self._work_in_hand = 0

    def values(self, positions: Positions, stage: Stage) -> Array:
        """By the network until the last turn, and then by the result."""
        return np.hstack([self._evaluate(positions.take(part), stage) for part in self._parts(positions.size)])

    def battle_values(self, positions: Positions, effort: Effort) -> Array:
        """The expected values after the battles, with the best Schwerpunkt if it is not placed."""
        committed, throws = heuristics.battle_throws(self.model, positions, effort.schwerpunkts)
        return self.expected_values(committed, battles.outcomes(self.model, committed, throws, effort.samples))

    def expected_values(self, positions: Positions, outcomes: battles.Outcomes) -> Array:
        parts = []
        for part in self._parts(len(outcomes.columns)):
            before = positions.take(outcomes.columns[part])
            after = battles.after_battles(self.model, before, outcomes.won.take(part, axis=1))
            parts.append(self._evaluate(after, Stage.BEFORE_MARCHES))
        values = np.hstack(parts)
        by_schwerpunkt = np.empty((len(values), len(outcomes.chances), positions.size))
        for row, schwerpunkt in np.ndindex(len(values), len(outcomes.chances)):
            by_schwerpunkt[row, schwerpunkt] = np.bincount(
                outcomes.columns, values[row] * outcomes.chances[schwerpunkt]
            )
        return by_schwerpunkt[:, merit(by_schwerpunkt).argmax(axis=0), np.arange(positions.size)]

    def best_replies(
        self, positions: Positions, effort: Effort, *, also_tried: Array | None = None, has_arrived: bool = False
    ) -> BestReplies:
        """The Allies' best arrival and arrow against the German arrows of each position.

        The likeliest replies are tried, and those whose codes are in a position's column of `also_tried`.
        """
        count = effort.replies if also_tried is None else EVERY_REPLY
        replies, columns, ranks = heuristics.replies(self.model, positions, count, has_arrived=has_arrived)
        if also_tried is not None:
            is_named = (self._codes(replies) == also_tried[:, columns]).any(axis=0)
            kept = np.flatnonzero(is_named | (ranks <= effort.replies))
            replies, columns = replies.take(kept), columns[kept]
        if replies.size > effort.replies_in_full * positions.size:
            quick_values = self.battle_values(replies, self.limits.screening)
            kept = best_in_groups(columns, -merit(quick_values), effort.replies_in_full)
            replies, columns = replies.take(kept), columns[kept]
        values = self.battle_values(replies, effort)
        best = best_in_groups(columns, -merit(values))
        replies = replies.take(best)
        return BestReplies(values[:, best], replies, self._codes(replies))

    def _codes(self, replies: Positions) -> Array:
        """A number for each reply, from where it leaves the Allied troops. Two rarely share one, which does no harm."""
        at = replies.at[self.model.allies]
        codes: Array = (at * np.arange(2, len(at) + 2)[:, None] ** _CODE_POWER).sum(axis=0)
        return codes

    def _parts(self, size: int) -> Iterator[Array]:
        """Splits the columns of a batch evenly. Each part is charged before the next, so the first is always done."""
        model = self.model
        cells = len(model.areas.neighbours) * (model.areas.rows + 2 * len(model.troop_names))
        for part in np.array_split(np.arange(size), min(size, 1 + size * cells // _CELLS_AT_ONCE)):
            if self._work_in_hand:
                self._budget.spend(self._work_in_hand)
            self._work_in_hand = len(part)
            yield part

    def _evaluate(self, positions: Positions, stage: Stage) -> Array:
        model = self.model
        if positions.turn < model.scenario.turns:
            return self._network(features(model, positions, stage))
        ended = model.next_turn(positions, may_leave_port=stage != Stage.AFTER_MARCHES)
        levels = model.victory_levels(ended)
        lead = (model.german_lead(ended) / _GREATEST_LEAD).clip(-1, 1)
        margin = (1 - _LEAD_SHARE) * levels / len(model.scenario.victory.levels) + _LEAD_SHARE * lead
        return np.stack([np.sign(levels), margin])

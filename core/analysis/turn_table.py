"""Estimates of a turn set side by side, as a table with a column for each."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, sqrt
from statistics import fmean, stdev

from maproom.core.ai.statistics import Proportion
from maproom.core.analysis.estimate_table import NOT_YET, frequency_cell, table_row
from maproom.core.analysis.turn_changes import BREAKTHROUGHS, LOSSES, PLACES, Row
from maproom.core.analysis.turn_estimate import MOVES_AHEAD, TurnEstimate
from maproom.core.display.scene import Block, Heading, Note
from maproom.core.engine.english import counted, percent
from maproom.core.engine.game import FINISH
from maproom.core.engine.scenario import Scenario

_FEWEST_TRIALS = 5  # for any figure to be shown
_MOST_FACTS = 8
_MOST_MOVES_NAMED = 3
_METHOD = (
    "Each trial plays the plan as it stands, then every side by rules of thumb. ± is the trials' 95% margin. "
    "The chances of winning are the staff's estimate, and rougher than that."
)


def turn_table(estimates: Mapping[str, TurnEstimate], scenario: Scenario) -> Iterator[Block]:
    """The estimates are keyed by their column's title."""
    columns = list(estimates.values())
    for title, estimate in estimates.items():
        yield Note(f"{title}: {_plan_text(estimate)}.", "quiet")
    yield table_row("", estimates, "strong")
    yield table_row("Trials", [str(estimate.trials) for estimate in columns], "quiet")

    horizon = f"now to {MOVES_AHEAD} moves and dice on"
    if columns[0].is_to_end_of_turn:
        horizon = "the start of this turn to its end"
    yield Heading(f"Chances of winning, from {horizon}")
    for side in scenario.sides:
        label = f"{side.name}, from {percent(columns[0].chances_before[side.id])}"
        yield table_row(label, [_chance_cell(estimate.chances[side.id]) for estimate in columns], "strong", side.id)
    if any(estimate.trials >= _FEWEST_TRIALS for estimate in columns):
        yield from _amount_rows(columns)
        yield from _fact_rows(BREAKTHROUGHS, columns)
        yield from _fact_rows(PLACES, columns)
    yield Note(_METHOD, "quiet")


def _plan_text(estimate: TurnEstimate) -> str:
    moves = [move for move in estimate.plan if move != FINISH]
    if not estimate.plan:
        return "no move as yet, so the staff plays for you by rules of thumb"
    if len(moves) > _MOST_MOVES_NAMED:
        return counted(len(moves), "move")
    return ", ".join(estimate.plan)


def _amount_rows(columns: Sequence[TurnEstimate]) -> Iterator[Block]:
    yield Heading(LOSSES)
    for row in dict.fromkeys(row for estimate in columns for row in estimate.amounts):
        yield table_row(row.label, [_mean_cell(estimate.amounts.get(row, ())) for estimate in columns], side=row.side)


def _fact_rows(heading: str, columns: Sequence[TurnEstimate]) -> Iterator[Block]:
    def likelihood(row: Row) -> float:
        return max(Proportion(estimate.facts[row], estimate.trials).chance for estimate in columns)

    yield Heading(heading)
    rows = sorted({row for estimate in columns for row in estimate.facts if row.heading == heading})
    rows.sort(key=likelihood, reverse=True)
    for row in rows[:_MOST_FACTS]:
        yield table_row(row.label, [_fact_cell(estimate, row) for estimate in columns], side=row.side)
    if len(rows) > _MOST_FACTS:
        yield Note(f"And {len(rows) - _MOST_FACTS} more, none of them likelier.", "quiet")
    if not rows:
        yield Note("None in any trial.", "quiet")


def _fact_cell(estimate: TurnEstimate, row: Row) -> str:
    if estimate.trials < _FEWEST_TRIALS:
        return NOT_YET
    times = estimate.facts[row]
    if times == 0:
        return "none"
    if times == estimate.trials:
        return f"all {times}"
    return frequency_cell(Proportion(times, estimate.trials))


def _chance_cell(chances: Sequence[float]) -> str:
    if len(chances) < _FEWEST_TRIALS:
        return NOT_YET
    return f"{percent(fmean(chances)):>4} ±{max(1, ceil(100 * _margin(chances))):<2}"


def _mean_cell(amounts: Sequence[float]) -> str:
    if len(amounts) < _FEWEST_TRIALS:
        return NOT_YET
    if min(amounts) == max(amounts):
        return f"always {amounts[0]}"
    return f"{fmean(amounts):z.1f} ±{max(_margin(amounts), 0.1):.1f}"


def _margin(values: Sequence[float]) -> float:
    """The 95% margin of their mean. From five values up, the first factor is within 3% of Student's t."""
    return (1.96 + 3 / (len(values) - 1)) * stdev(values) / sqrt(len(values))

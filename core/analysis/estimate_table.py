"""Staff estimates set side by side, as a table with a column for each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from maproom.core.ai.statistics import Proportion
from maproom.core.analysis.estimate import Estimate, Fact
from maproom.core.display.scene import Block, Figure, Heading, Note, Tone
from maproom.core.engine.english import percent
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import Scenario

_COLUMN_WIDTH = 10
_LEAST_CHANCE_SHOWN = 0.005


def estimate_table(estimates: Mapping[str, Estimate], scenario: Scenario) -> Iterator[Block]:
    """The estimates are keyed by their column's title."""
    columns = list(estimates.values())
    for title, estimate in estimates.items():
        plan = ", ".join(estimate.plan) or "no move as yet"
        yield Note(f"{title}: {plan}.", "quiet")
    yield _row("", estimates, "strong")
    yield _row("Trials", [str(estimate.results.games) for estimate in columns], "quiet")
    for side in scenario.sides:
        cells = [_cell(estimate.results.wins(side.id)) for estimate in columns]
        yield _row(f"{side.name} victory", cells, "strong", side.id)
    yield from _fact_rows(columns)
    yield from _outcome_rows(columns)


def _fact_rows(columns: Sequence[Estimate]) -> Iterator[Block]:
    likely: set[Fact] = set()
    for estimate in columns:
        likely.update(fact for fact in estimate.facts if estimate.frequency(fact).chance >= _LEAST_CHANCE_SHOWN)
    if likely:
        yield Heading("This turn")
    for fact in sorted(likely, key=_captures_first):
        yield _row(" ".join(fact), [_cell(estimate.frequency(fact)) for estimate in columns])


def _captures_first(fact: Fact) -> tuple[bool, Fact]:
    heading, _ = fact
    return "take" not in heading, fact


def _outcome_rows(columns: Sequence[Estimate]) -> Iterator[Block]:
    yield Heading("The outcome")
    first, *others = [estimate.results for estimate in columns]
    for winner, level in first.outcomes(*others):
        cells = [_cell(estimate.results.share(winner, level)) for estimate in columns]
        yield _row(first.label(winner, level), cells, side=winner)


def _cell(proportion: Proportion) -> str:
    if not proportion.games:
        return "…"
    margin = max(1, round(100 * proportion.error))
    return f"{percent(proportion.chance):>4} ±{margin:<2}"


def _row(label: str, cells: Iterable[str], tone: Tone = "plain", side: Side | None = None) -> Figure:
    return Figure(label, tuple(cell.rjust(_COLUMN_WIDTH) for cell in cells), tone, side)

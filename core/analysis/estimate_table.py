"""Staff estimates set side by side, as a table with a column for each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from maproom.core.ai.statistics import Proportion
from maproom.core.analysis.estimate import Estimate, Fact
from maproom.core.display.scene import Block, Figure, Heading, Note, Tone
from maproom.core.engine.english import percent
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import Scenario

NOT_YET = "…"

_COLUMN_WIDTH = 10
_FEWEST_FOR_A_PERCENTAGE = 40  # trials
_LEAST_CHANCE_SHOWN = 0.005
_METHOD = "Each trial plays the plan as it stands, then the rest of the game by rules of thumb. ± is the 95% margin."


def estimate_table(estimates: Mapping[str, Estimate], scenario: Scenario) -> Iterator[Block]:
    """The estimates are keyed by their column's title."""
    columns = list(estimates.values())
    for title, estimate in estimates.items():
        plan = ", ".join(estimate.plan) or "no move as yet"
        yield Note(f"{title}: {plan}.", "quiet")
    yield table_row("", estimates, "strong")
    yield table_row("Trials", [str(estimate.trials) for estimate in columns], "quiet")
    for side in scenario.sides:
        cells = [frequency_cell(estimate.results.wins(side.id)) for estimate in columns]
        yield table_row(f"{side.name} victory", cells, "strong", side.id)
    yield from _fact_rows(columns)
    yield from _outcome_rows(columns)
    yield Note(_METHOD, "quiet")


def _fact_rows(columns: Sequence[Estimate]) -> Iterator[Block]:
    likely: set[Fact] = set()
    for estimate in columns:
        likely.update(fact for fact in estimate.facts if estimate.frequency(fact).chance >= _LEAST_CHANCE_SHOWN)
    if likely:
        yield Heading("This turn")
    for fact in sorted(likely, key=_captures_first):
        yield table_row(" ".join(fact), [frequency_cell(estimate.frequency(fact)) for estimate in columns])


def _captures_first(fact: Fact) -> tuple[bool, Fact]:
    heading, _ = fact
    return "take" not in heading, fact


def _outcome_rows(columns: Sequence[Estimate]) -> Iterator[Block]:
    yield Heading("The outcome")
    first, *others = [estimate.results for estimate in columns]
    for winner, level in first.outcomes(*others):
        cells = [frequency_cell(estimate.results.share(winner, level)) for estimate in columns]
        yield table_row(first.label(winner, level), cells, side=winner)


def frequency_cell(proportion: Proportion) -> str:
    """A percentage with its margin or, while the margin would swamp it, the bare count."""
    if not proportion.games:
        return NOT_YET
    if proportion.games < _FEWEST_FOR_A_PERCENTAGE:
        return f"{proportion.times} of {proportion.games}"
    margin = max(1, round(100 * proportion.error))
    return f"{percent(proportion.chance):>4} ±{margin:<2}"


def table_row(label: str, cells: Iterable[str], tone: Tone = "plain", side: Side | None = None) -> Figure:
    return Figure(label, tuple(cell.rjust(_COLUMN_WIDTH) for cell in cells), tone, side)

"""A plan against a better one, in words, for the review, the report and the tutor alike."""

from collections.abc import Sequence

from maproom.core.analysis.performance import JudgedPlan
from maproom.core.display.scene import Note
from maproom.core.engine.english import percent
from maproom.tui.session.performance_text import plan_text

_REASONS_GIVEN = 2


def main_reasons(reasons: Sequence[str]) -> str:
    return " ".join(reasons[:_REASONS_GIVEN])


def why_better(reasons: Sequence[str]) -> str:
    """The main reasons, for a reader who has yet to hear of a better plan."""
    text = main_reasons(reasons)
    return f"The better plan: {text[:1].lower()}{text[1:]}"


def comparison_notes(plan: JudgedPlan, reasons: Sequence[str], played_label: str = "Played") -> list[Note]:
    """Why the better plan is better, both plans in full, and the cost."""
    notes = []
    if reasons:
        notes.append(Note(main_reasons(reasons), "strong"))
    notes.append(Note(f"Better: {plan_text(plan.better)}", side=plan.side))
    notes.append(Note(f"{played_label}: {plan_text(plan.played)}", side=plan.side))
    notes.append(Note(f"Cost: {percent(plan.cost)} in chances of winning."))
    return notes
